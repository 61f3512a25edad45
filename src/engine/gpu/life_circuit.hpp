#pragma once

#include "kernel/circuit/circuit.hpp"

namespace lifelab::gpu {

/// The circuits of `Life` in kernel/logic.hpp. Two adjacent cells share the gates for the two
/// columns that they are in, so the left cell of such a pair and the right one have different ones.
inline Circuit life_circuit(GateSet gates, bool is_left) {
  Circuit circuit;
  const auto gate = [&](int table, Signal p, Signal q, Signal r) {
    circuit.gates.push_back({static_cast<std::uint8_t>(table), {p, q, r}});
    return circuit.result = static_cast<Signal>(block_cells + circuit.gates.size() - 1);
  };
  const auto [a, b, c] = Gate::copies;
  const int majority = (a & b) | ((a ^ b) & c);
  const auto both = [&](Signal p, Signal q) { return gate(Gate::a_and_b, p, q, p); };
  const auto either = [&](Signal p, Signal q) { return gate(Gate::a_or_b, p, q, p); };
  const auto odd = [&](Signal p, Signal q) { return gate(Gate::a_xor_b, p, q, p); };
  const auto but_not = [&](Signal p, Signal q) { return gate(Gate::a_not_b, p, q, p); };
  const auto column = [&](int dx) -> std::array<Signal, 2> {
    const auto p = static_cast<Signal>(1 - dx);
    const auto q = static_cast<Signal>(p + 3);
    const auto r = static_cast<Signal>(p + 6);
    if (gates == GateSet::three_inputs) return {gate(0x96, p, q, r), gate(majority, p, q, r)};
    return {odd(odd(p, q), r), either(both(p, q), both(odd(p, q), r))};
  };
  constexpr Signal centre = 4;
  const auto [ones1, twos1] = column(is_left ? 0 : -1);
  const auto [ones2, twos2] = column(is_left ? 1 : 0);
  const auto [ones3, twos3] = column(is_left ? -1 : 1);
  if (gates == GateSet::three_inputs) {
    const Signal low = gate((a & b) | ((a ^ b) & ~c), twos1, twos2, ones2);
    const Signal middle = gate(majority, low, ones1, ones2);
    const Signal high = gate(majority, twos1, twos2, ones2);
    const Signal is_odd = gate(a ^ b ^ c, ones3, ones1, ones2);
    const Signal three_or_four =
        gate((a ^ b ^ c) & ~(a & b), gate(majority, low, middle, is_odd), high, twos3);
    gate(a & (b | c), three_or_four, is_odd, centre);
    return circuit;
  }
  const Signal carry = both(ones1, ones2);
  const Signal ones = odd(ones1, ones2);
  const Signal one_two = odd(twos1, twos2);
  const Signal twos = odd(one_two, carry);
  const Signal two_to_five = either(one_two, odd(carry, twos2));
  const Signal half_is_odd = odd(odd(either(ones, ones3), twos3), twos);
  const Signal is_in_range = odd(two_to_five, but_not(twos3, twos));
  but_not(both(either(odd(ones, ones3), centre), is_in_range), half_is_odd);
  return circuit;
}

}  // namespace lifelab::gpu
