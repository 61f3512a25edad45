#include "search/sat/annealer.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

namespace lifelab {
namespace {

template <typename Lanes, typename Operation>
Lanes lanewise(const Lanes& a, const Lanes& b, Operation operation) {
  Lanes result;
  for (std::size_t i = 0; i < a.size(); ++i) result[i] = operation(a[i], b[i]);
  return result;
}

constexpr auto lanes_but_not = [](std::uint64_t a, std::uint64_t b) { return a & ~b; };
constexpr std::array<std::array<std::uint64_t, 8>, 2> uniform_lanes{
    {{}, {~0ULL, ~0ULL, ~0ULL, ~0ULL, ~0ULL, ~0ULL, ~0ULL, ~0ULL}}};

template <typename Lanes>
bool lanes_differ(const Lanes& a, const Lanes& b) {
  std::uint64_t difference = 0;
  for (std::size_t i = 0; i < a.size(); ++i) difference |= a[i] ^ b[i];
  return difference != 0;
}

template <typename Lanes>
Lanes gate_lanes(std::uint8_t table, const Lanes& a, const Lanes& b) {
  if (table == Gate::a_xor_b) return lanewise(a, b, std::bit_xor{});
  if (table == Gate::a_and_b) return lanewise(a, b, std::bit_and{});
  if (table == Gate::a_or_b) return lanewise(a, b, std::bit_or{});
  return table == Gate::a_not_b ? lanewise(a, b, lanes_but_not) : uniform_lanes[1];
}

}  // namespace

Annealer::Annealer(const CellRegion& region, int free_cells, int generations,
                   const std::array<RuleTable, 2>& tables, const World& target)
    : region_(region),
      free_cells_(free_cells),
      blocks_(region.size()),
      // One more cell stands for all those outside.
      lanes_(generations + 1, std::vector<Lanes>(region.size() + 1)),
      states_(generations + 1, std::vector<std::uint8_t>(region.size())),
      changed_(generations + 1),
      visits_(region.size()),
      best_(states_.front()) {
  constexpr int effort = 50;
  circuits_[1] = circuits_[0] = circuit_for(tables[0], GateSet::two_inputs, effort);
  if (tables[1] != tables[0]) circuits_[1] = circuit_for(tables[1], GateSet::two_inputs, effort);
  signals_.resize(block_cells + std::max(circuits_[0].gates.size(), circuits_[1].gates.size()));
  for (int cell = 0; cell < region.size(); ++cell) {
    for (int bit = 0; bit < 9; ++bit) blocks_[cell][bit] = region.neighbor(cell, bit);
    target_.push_back(target.contains(region.cell(cell)));
  }
  for (unsigned lane = 0; lane < 512; ++lane) {
    for (int bit = 0; bit < 9; ++bit)
      fillings_[bit][lane / 64] |= std::uint64_t{lane >> bit & 1} << lane % 64;
  }
  best_score_ = score_ = {static_cast<int>(std::ranges::count(target_, true)), 0};
}

void Annealer::walk(int moves, const Odds& odds) {
  for (int move = 0; move < moves; ++move) {
    const std::array<int, 9>& patch = blocks_[random_() % free_cells_];
    changed_[0].clear();
    for (int bit = 0; bit < 9; ++bit) {
      if (patch[bit] >= free_cells_ || std::ranges::count(changed_[0], patch[bit]) != 0) continue;
      changed_[0].push_back(patch[bit]);
      lanes_[0][patch[bit]] = fillings_[bit];
    }
    spread();
    keep_lane(choose_lane(odds));
  }
}

void Annealer::jump_to(const std::vector<Cell>& cells) {
  changed_[0].clear();
  for (int cell = 0; cell < free_cells_; ++cell) {
    changed_[0].push_back(cell);
    lanes_[0][cell] = {};
  }
  for (const Cell& cell : cells) lanes_[0][region_.number_of(cell)] = uniform_lanes[1];
  spread();
  keep_lane(0);
}

std::vector<Cell> Annealer::best() const {
  std::vector<Cell> cells;
  for (int cell = 0; cell < free_cells_; ++cell) {
    if (best_[cell] != 0) cells.push_back(region_.cell(cell));
  }
  return cells;
}

/// Recomputes the cells that the changes in the first generation can reach.
void Annealer::spread() {
  for (std::size_t now = 0; now + 1 < lanes_.size(); ++now) {
    const Circuit& circuit = circuits_[now % 2];
    changed_[now + 1].clear();
    ++visit_;
    for (const int source : changed_[now]) {
      for (const int cell : blocks_[source]) {
        if (cell == region_.size() || std::exchange(visits_[cell], visit_) == visit_) continue;
        Lanes* signal = signals_.data();
        for (const int input : blocks_[cell]) *signal++ = lanes_[now][input];
        for (const Gate& gate : circuit.gates)
          *signal++ = gate_lanes(gate.table, signals_[gate.inputs[0]], signals_[gate.inputs[1]]);
        if (!lanes_differ(signals_[circuit.result], lanes_[now + 1][cell])) continue;
        lanes_[now + 1][cell] = signals_[circuit.result];
        changed_[now + 1].push_back(cell);
      }
    }
  }
}

unsigned Annealer::choose_lane(const Odds& odds) {
  // The binary digits of each lane's count of wrong cells, among those that changed.
  std::vector<Lanes> digits(std::bit_width(changed_.back().size()));
  for (const int cell : changed_.back()) {
    Lanes carry =
        lanewise(lanes_.back()[cell], uniform_lanes[target_[cell] ? 1 : 0], std::bit_xor{});
    for (Lanes& digit : digits) {
      digit = lanewise(digit, carry, std::bit_xor{});
      carry = lanewise(carry, digit, lanes_but_not);
    }
  }
  std::array<double, 10> live_odds{1};
  for (std::size_t i = 1; i < live_odds.size(); ++i) live_odds[i] = live_odds[i - 1] / odds.live;

  std::array<std::pair<double, unsigned>, 512> choices;  // with running totals of the odds
  auto last = choices.begin();
  double total = 0;
  double wrong_odds = 1;
  constexpr double negligible = 1e-3;
  for (std::size_t wrong = 0; wrong <= changed_.back().size(); ++wrong) {
    Lanes level = uniform_lanes[1];  // the lanes with this many wrong cells
    for (std::size_t i = 0; i < digits.size(); ++i) {
      const Lanes other = lanewise(digits[i], uniform_lanes[wrong >> i & 1], std::bit_xor{});
      level = lanewise(level, other, lanes_but_not);
    }
    for (unsigned word = 0; word < level.size(); ++word) {
      for (std::uint64_t bits = level[word]; bits != 0; bits &= bits - 1) {
        const unsigned lane = 64 * word + std::countr_zero(bits);
        *last++ = {total += wrong_odds * live_odds[std::popcount(lane)], lane};
      }
    }
    if (total > 0) wrong_odds /= odds.wrong;
    if (wrong_odds < total * negligible) break;
  }
  const double draw = static_cast<double>(random_() >> 11) * 0x1p-53 * total;
  return std::lower_bound(choices.begin(), last, std::pair{draw, 0U})->second;
}

void Annealer::keep_lane(unsigned lane) {
  for (std::size_t now = 0; now < lanes_.size(); ++now) {
    for (const int cell : changed_[now]) {
      const auto state = static_cast<std::uint8_t>(lanes_[now][cell][lane / 64] >> lane % 64 & 1);
      lanes_[now][cell] = uniform_lanes[state];
      const int gain = state - std::exchange(states_[now][cell], state);
      if (now == 0) score_.population += gain;
      if (now + 1 == lanes_.size()) score_.wrong += target_[cell] ? -gain : gain;
    }
  }
  if (score_ >= best_score_) return;
  best_score_ = score_;
  best_ = states_.front();
}

}  // namespace lifelab
