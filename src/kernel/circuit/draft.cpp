// The first circuit for a rule is a decision tree. Its questions are features that rules tend to
// depend on, such as the digits of the live count, so most rules need only a few.
#include <cmath>

#include "kernel/circuit/network.hpp"

namespace lifelab {

Network::Network(const Truth& rule, GateSet gates, bool knows_shapes) : gates_(gates) {
  for (std::size_t table = 0; table < costs_.size(); table += 2) {
    const int parts = recipe_for(static_cast<std::uint8_t>(table)).gates;
    // A gate of two inputs is slightly better, since it leaves room to absorb another.
    costs_[table] = gates == GateSet::two_inputs || parts == 0 ? 10 * parts : 9 + (parts > 1);
  }
  for (Signal cell = 0; cell < block_cells; ++cell) {
    nodes_.push_back({.value = Truth::of_cell(cell)});
    order_.push_back(cell);
  }
  add_features(knows_shapes);
  result_ = rule.any() ? draft({rule, ~Truth{}}) : add({});
  cost_ = count_readers({Gate::copies[0], {result_}}, 1);
}

/// The two binary digits of a + b + c.
std::pair<Signal, Signal> Network::add_up(Signal a, Signal b, Signal c) {
  if (gates_ == GateSet::three_inputs) return {add({0x96, {a, b, c}}), add({0xE8, {a, b, c}})};
  const Signal one = add({Gate::a_xor_b, {a, b}});
  return {add({Gate::a_xor_b, {one, c}}),
          add({Gate::a_or_b, {add({Gate::a_and_b, {a, b}}), add({Gate::a_and_b, {one, c}})}})};
}

void Network::add_features(bool knows_shapes) {
  enum : Signal { se, s, sw, e, centre, w, ne, n, nw };
  const auto odd = [&](Signal a, Signal b) { return add({Gate::a_xor_b, {a, b}}); };
  const auto both = [&](Signal a, Signal b) { return add({Gate::a_and_b, {a, b}}); };
  const auto either = [&](Signal a, Signal b) { return add({Gate::a_or_b, {a, b}}); };

  const auto [east_ones, east_twos] = add_up(se, ne, e);
  const auto [middle_ones, middle_twos] = add_up(s, n, centre);
  const auto [west_ones, west_twos] = add_up(sw, nw, w);
  first_movable_ = static_cast<Signal>(nodes_.size());

  // The digits of the count, with and without the centre.
  const auto [ones, carry] = add_up(east_ones, west_ones, middle_ones);
  const auto [twos, fours] = add_up(east_twos, west_twos, middle_twos);
  const Signal second_carry = both(carry, twos);
  odd(carry, twos);
  odd(fours, second_carry);
  both(fours, second_carry);
  odd(ones, centre);
  const Signal one_upright = odd(n, s);
  const Signal two_upright = both(n, s);
  odd(add_up(east_ones, west_ones, one_upright).second,
      add_up(east_twos, west_twos, two_upright).first);

  // The count of the edges, and whether cells face each other across the centre.
  const Signal one_level = odd(e, w);
  const Signal two_level = both(e, w);
  odd(one_level, one_upright);
  odd(odd(two_level, two_upright), both(one_level, one_upright));
  either(one_level, one_upright);
  either(two_level, two_upright);
  const Signal falling = odd(nw, se);
  const Signal rising = odd(sw, ne);
  either(falling, rising);
  odd(falling, rising);
  either(both(nw, se), both(sw, ne));
  if (!knows_shapes) return;

  // Whether the number of edges and corners that touch is odd, and whether any do.
  for (const auto combine : {Gate::a_xor_b, Gate::a_or_b}) {
    const auto join = [&](Signal a, Signal b) { return add({combine, {a, b}}); };
    const auto side = [&](Signal edge, Signal a, Signal b) { return both(edge, join(a, b)); };
    const Signal east = side(e, se, ne);
    const Signal level = join(east, side(w, sw, nw));
    const Signal north = side(n, ne, nw);
    join(level, join(north, side(s, se, sw)));
  }
}

/// Returns a signal that meets the goal, or any signal if the goal is constant.
Signal Network::draft(const Goal& goal) {
  if (goal.is_constant()) return 0;
  const int all = goal.blocks.count();
  const int live = (goal.blocks & goal.value).count();
  // Ask the question that best separates the blocks that live from those that die.
  const auto disorder = [](int some, int of) { return std::sqrt(some * (of - some)); };
  Signal question = 0;
  std::pair<Goal, Goal> halves;
  double least = all;
  for (const Signal signal : order_) {
    if (goal.is_met_by(nodes_[signal].value)) return signal;
    const Truth blocks = goal.blocks & nodes_[signal].value;
    const int set = blocks.count();
    const int set_and_live = (blocks & goal.value).count();
    const double left = disorder(set_and_live, set) + disorder(live - set_and_live, all - set);
    if (set == 0 || set == all || left >= least) continue;
    least = left;
    question = signal;
    halves = {goal.where(blocks, 2 * set >= all), goal.where(blocks, 2 * set < all)};
  }
  const Signal larger = draft(halves.first);
  const Signal smaller = draft(halves.second);
  return add(gate_for(cases_of(goal, question, larger), smaller));
}

}  // namespace lifelab
