// Shrinks a circuit by a random walk. A gate matters only for some blocks, so it can often be made
// from other signals. Most such changes cost the same, but now and then one leaves a gate unread.
#include <algorithm>
#include <cmath>

#include "kernel/circuit/network.hpp"

namespace lifelab {
namespace {

/// How readily a change for the worse is taken, in the units of the cost.
constexpr double temperature = 2;
/// Unused gates offer more choice, but slow each try down.
constexpr int unused_gates_kept = 20;
constexpr int random_pairs_tried = 2;

}  // namespace

void Network::rewire() {
  Signal signal = 0;
  while (signal < first_movable_ || nodes_[signal].readers == 0)
    signal = order_[random(order_.size())];
  const Gate old = nodes_[signal].gate;
  const Goal goal = take_out(signal);
  Offer best;
  offer(old, best);
  const auto kept = [&](int i) { return old.reads(i) ? old.inputs[i] : random_input(old); };
  for (int i = 0; i < 3; ++i) {
    const Signal first = kept(i);
    offer_all(cases_of(goal, first, kept((i + 1) % 3)), best);
  }
  for (int i = 0; i < random_pairs_tried; ++i) {
    const Signal first = i == 0 ? random_input(old) : order_[random(order_.size())];
    offer_all(cases_of(goal, first, random_input(old)), best);
  }
  put_back(signal, best.gate);
}

/// Removes a gate and its dependents from the order, and returns what a replacement must compute.
Goal Network::take_out(Signal signal) {
  const auto is_unused = [&](Signal s) { return s >= first_movable_ && nodes_[s].readers == 0; };
  const bool has_too_many = std::ranges::count_if(order_, is_unused) > unused_gates_kept;
  depends_.assign(nodes_.size(), 0);
  if_inverted_.resize(nodes_.size());
  dependents_.clear();
  const auto changed = [&](Signal s) -> const Truth& {
    return depends_[s] != 0 ? if_inverted_[s] : nodes_[s].value;
  };
  std::size_t kept = 0;
  for (const Signal other : order_) {
    const auto [table, in] = nodes_[other].gate;
    const bool stays = (depends_[in[0]] | depends_[in[1]] | depends_[in[2]]) == 0;
    if (other == signal) {
      if_inverted_[other] = ~nodes_[other].value;
    } else if (is_unused(other) && (!stays || (has_too_many && random(32) == 0))) {
      free_.push_back(other);
    } else if (!stays) {
      dependents_.push_back(other);
      if_inverted_[other] = Truth::of_gate(table, changed(in[0]), changed(in[1]), changed(in[2]));
    } else {
      order_[kept++] = other;
      continue;
    }
    depends_[other] = 1;
  }
  order_.resize(kept);
  cost_ -= count_readers(nodes_[signal].gate, -1);
  Truth matters = if_inverted_[result_] ^ nodes_[result_].value;
  matters.words[0] |= 1;  // the empty block, so that the replacement cannot be the inverse
  return {nodes_[signal].value, matters};
}

/// One of a gate's inputs, or an input of theirs.
Signal Network::random_input(const Gate& gate) {
  int i = static_cast<int>(random(3));
  while (gate.table != 0 && !gate.reads(i)) i = static_cast<int>(random(3));
  const Signal input = gate.inputs[i];
  return input < block_cells || random(2) == 0 ? input : random_input(nodes_[input].gate);
}

/// With this noise, each offer wins with a probability in proportion to exp(-cost / temperature).
void Network::offer(const Gate& gate, Offer& best) {
  count_readers(gate, 1);
  const double uniform = (static_cast<double>(random(1 << 20)) + 0.5) / (1 << 20);
  const double score = count_readers(gate, -1) + temperature * std::log(-std::log(uniform));
  if (score < best.score) best = {gate, score};
}

/// Offers a gate for each third input that settles the cases that the first two leave open.
void Network::offer_all(const Cases& cases, Offer& best) {
  std::array<Goal, 4> open;
  const auto end = std::ranges::remove_copy_if(cases.goals, open.begin(), &Goal::is_constant).out;
  if (end == open.begin()) return offer(gate_for(cases, order_[random(order_.size())]), best);
  for (const Signal third : order_) {
    const auto is_met = [&](const Goal& goal) { return goal.is_met_by(nodes_[third].value); };
    if (std::all_of(open.begin(), end, is_met)) offer(gate_for(cases, third), best);
  }
}

void Network::put_back(Signal signal, const Gate& gate) {
  Node& node = nodes_[signal];
  node.gate = gate;
  cost_ += count_readers(gate, 1);
  const Truth before = std::exchange(node.value, value_of(gate));
  const bool is_same = node.value == before;
  if (costs_[gate.table] == 0) {  // a mere copy, so its readers take the original
    const Signal original = std::ranges::max(gate.inputs);
    for (const Signal other : dependents_)
      std::ranges::replace(nodes_[other].gate.inputs, signal, original);
    if (result_ == signal) result_ = original;
    nodes_[original].readers += node.readers - 1;
    free_.push_back(signal);
  } else {
    order_.push_back(signal);
  }
  for (const Signal other : dependents_) {
    if (!is_same) nodes_[other].value = value_of(nodes_[other].gate);
    order_.push_back(other);
  }
}

}  // namespace lifelab
