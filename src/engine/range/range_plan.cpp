#include <algorithm>
#include <array>
#include <functional>
#include <limits>
#include <string_view>

#include "engine/range/range_engine.hpp"

namespace lifelab {
namespace {

/// The combinations of running sums to try, with one character for each direction. At any range
/// they need only a few taps for the square, the diamond, the hexagon, the stars and the Gaussian,
/// and two taps per run for any other shape.
constexpr auto choices_of_sums =
    std::to_array<std::string_view>({"", "|", "-", "\\", "-|", "\\/", "-|\\", "-|\\/", "--||"});
constexpr int most_sums = 4;
/// The cost of a running sum, in taps.
constexpr std::size_t cost_of_sum = 4;

constexpr int slant_of(char direction) { return direction == '|' ? 0 : direction == '/' ? -1 : 1; }

/// A weight for each offset from a cell, with a margin for the taps that the sums add at the edges.
class Stencil {
 public:
  explicit Stencil(const RangeRule& rule)
      : radius_(rule.range + most_sums + 1),
        weights_(static_cast<std::size_t>(side()) * static_cast<std::size_t>(side())) {
    for (int y = 0; y < rule.side(); ++y) {
      std::copy_n(&rule.weights[y * rule.side()], rule.side(),
                  &weights_[index_of(-rule.range, y - rule.range)]);
    }
    weights_[index_of(0, 0)] = rule.filling;
  }

  /// The weights that give the same count when applied to running sums. A cell equals its sum minus
  /// the previous sum, so each sum gets its own cell's weight minus the next cell's weight.
  [[nodiscard]] Stencil for_sums(std::string_view directions) const {
    Stencil result = *this;
    for (const char direction : directions) {
      const int step = direction == '-' ? 1 : side() + slant_of(direction);
      std::vector<int>& weights = result.weights_;
      std::transform(weights.begin(), weights.end() - step, weights.begin() + step, weights.begin(),
                     std::minus{});
    }
    return result;
  }

  [[nodiscard]] std::size_t taps() const {
    return weights_.size() - static_cast<std::size_t>(std::ranges::count(weights_, 0));
  }
  [[nodiscard]] int at(int dx, int dy) const { return weights_[index_of(dx, dy)]; }

 private:
  [[nodiscard]] int side() const { return 2 * radius_ + 1; }
  [[nodiscard]] int index_of(int dx, int dy) const {
    return (dy + radius_) * side() + dx + radius_;
  }

  int radius_;
  std::vector<int> weights_;
};

std::string_view best_sums(const Stencil& stencil) {
  std::string_view best;
  std::size_t least_cost = std::numeric_limits<std::size_t>::max();
  for (const std::string_view sums : choices_of_sums) {
    const std::size_t cost = stencil.for_sums(sums).taps() + cost_of_sum * sums.size();
    if (cost < least_cost) best = sums;
    least_cost = std::min(least_cost, cost);
  }
  return best;
}

/// `added` is what the cell itself adds to the kernel's count.
std::vector<CountTest> tests_for(const CountSet& counts, int added) {
  std::vector<CountTest> tests;
  for (const auto& [first, last] : counts) {
    tests.push_back(
        {static_cast<std::uint32_t>(first + added), static_cast<std::uint32_t>(last - first)});
  }
  return tests;
}

/// Fills in everything except the taps and the sizes that depend on the largest patch.
RangeProgram program_for(const RangeRule& rule, int count_span) {
  RangeProgram program{.range = rule.range,
                       .phases = count_span <= 0xFF     ? 1
                                 : count_span <= 0xFFFF ? 2
                                                        : 4,
                       .births = tests_for(rule.births, 0),
                       .survivals = tests_for(rule.survivals, rule.filling * rule.state_weights[1]),
                       .last_state = static_cast<std::uint8_t>(rule.state_weights.size() - 1)};
  for (std::size_t state = 0; state < rule.state_weights.size(); ++state) {
    if (const int weight = rule.state_weights[state]) {
      program.state_weights.push_back(
          {static_cast<std::uint8_t>(state), static_cast<std::uint8_t>(weight)});
    }
  }
  program.is_square = program.state_weights.size() == 1 && rule.state_weights[1] == 1 &&
                      rule.filling == 1 &&
                      std::ranges::count(rule.weights, 1) + 1 == std::ssize(rule.weights);
  return program;
}

void add_tap(RangeProgram& program, int dx, int dy, int weight) {
  RangeTap tap{(program.range - dy) * program.row_bytes(), weight, {}};
  for (int phase = 0; phase < program.phases; ++phase)
    tap.starts[phase] = program.start_of(program.reach + dx + phase);
  program.taps[weight == 1 ? 0 : weight == -1 ? 1 : 2].push_back(tap);
  program.depth = std::max(program.depth, program.range - dy + 2);
}

}  // namespace

RangePlan::RangePlan(const RangeRule& rule, const Grid& grid)
    : rule_(rule),
      possible_(rule.possible_counts(rule.filling)),
      program_(program_for(rule, possible_.last - possible_.first)),
      // A finite grid tends to be full, and long rows are quicker.
      block_side_(grid.is_finite() ? 512 : 256) {
  const int range = rule.range;
  if (program_.is_square) {
    program_.slants = {0};
    program_.reach = range + 1;
    taps_ = 2;
    choose_block_side();
    add_tap(program_, range, range, 1);
    add_tap(program_, -range - 1, range, -1);
    return;
  }
  const Stencil of_cells{rule};
  const std::string_view sums = best_sums(of_cells);
  const Stencil stencil = of_cells.for_sums(sums);
  for (const char direction : sums)
    direction == '-' ? void(++program_.sums_across)
                     : program_.slants.push_back(slant_of(direction));
  const int reach = program_.reach = range + static_cast<int>(sums.size());
  taps_ = stencil.taps();
  choose_block_side();
  for (int dy = -reach; dy <= range; ++dy) {
    for (int dx = -reach; dx <= reach; ++dx) {
      if (const int weight = stencil.at(dx, dy)) add_tap(program_, dx, dy, weight);
    }
  }
}

void RangePlan::choose_block_side() {
  constexpr int largest = 2048;
  constexpr double longest_nanoseconds = 5e7;  // a run cannot stop within a patch
  constexpr double worthwhile_gain = 1.1;
  const auto time = [this](int side) { return nanoseconds(side, side); };
  int& side = block_side_;
  while (side > range_tile_side && time(side) > longest_nanoseconds) side /= 2;
  while (side < largest && time(2 * side) < longest_nanoseconds &&
         4 * time(side) > worthwhile_gain * time(2 * side))
    side *= 2;
  // Rows are read and summed in whole tiles and vectors, which overrun their ends.
  program_.stride = ((side + 2 * program_.reach) / range_tile_side + 3) * range_tile_side;
}

double RangePlan::nanoseconds(double width, double height) const {
  constexpr double per_patch = 200;
  constexpr double per_byte_and_tap = 0.012;
  const std::size_t sums = program_.slants.size() + static_cast<std::size_t>(program_.sums_across);
  const auto reading = static_cast<double>(cost_of_sum * sums + program_.state_weights.size() + 2);
  const auto counting =
      static_cast<double>(taps_ + 2 * (program_.births.size() + program_.survivals.size()));
  const double margin = 2 * program_.reach;
  return per_patch +
         per_byte_and_tap * program_.phases *
             ((width + margin) * (height + margin) * reading + width * height * counting);
}

double RangePlan::bytes() const { return static_cast<double>(taps_ * sizeof(RangeTap)); }

int RangePlan::count_of(std::uint32_t sum, int state) const {
  const std::uint32_t mask = ~std::uint32_t{0} >> 8 * (most_phases - program_.phases);
  const std::uint32_t above_least = (sum - static_cast<std::uint32_t>(possible_.first)) & mask;
  return possible_.first + static_cast<int>(above_least) -
         rule_.filling * rule_.state_weights[state];
}

}  // namespace lifelab
