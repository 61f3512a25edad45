// Any two-state rule on the 3×3 block, as logic gates. A `Network` drafts the gates from the rule's
// table and shrinks them, and gives a `Circuit`. A `Program` is a circuit in the form that a kernel
// runs: as machine code where that is possible, and otherwise as instructions to interpret.
//
// A draft takes some 50 µs. After shrinking, B3/S2-i34q has about 20 gates of three inputs, or 37
// of two, and a random isotropic rule has about 50, or 85. Life's fixed circuit has 7.5, or 15.
// The memory of the machine code is never writable and executable at once.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "world/rule/rule_definition.hpp"

namespace lifelab {

/// An input or a gate's output. Signal k below 9 is bit k of the block, as in `block_bit`, and the
/// gates follow in order.
using Signal = std::uint16_t;
inline constexpr Signal block_cells = 9;

constexpr int dx_of(Signal cell) { return 1 - cell % 3; }
constexpr int dy_of(Signal cell) { return 1 - cell / 3; }

/// Any function of three inputs a, b and c. Its value is bit 4a + 2b + c of its table.
struct Gate {
  std::uint8_t table = 0;
  std::array<Signal, 3> inputs{};

  /// The tables that just copy one input. Combining them with `&`, `|` and `^` gives other tables.
  static constexpr std::array<std::uint8_t, 3> copies{0xF0, 0xCC, 0xAA};
  /// The gates that every instruction set has. They ignore c.
  enum : std::uint8_t {
    a_and_b = 0xC0,
    a_or_b = 0xFC,
    a_xor_b = 0x3C,
    a_not_b = 0x30,
    always = 0xFF
  };

  [[nodiscard]] constexpr bool reads(int input) const {
    return ((table >> (4 >> input) ^ table) & ~copies[input]) != 0;
  }

  friend auto operator<=>(const Gate&, const Gate&) = default;
};

/// Each gate reads only earlier signals. A gate that ignores c has a copy of a there.
struct Circuit {
  std::vector<Gate> gates;
  Signal result = 0;
};

/// Which gates a circuit may use: the named ones, or all.
enum class GateSet { two_inputs, three_inputs };

/// A small circuit for a rule, checked against all 512 blocks. `effort` is the number
/// of tries to improve each gate, at about 3 µs a try. The same arguments give the same circuit.
Circuit circuit_for(const RuleTable& table, GateSet gates, int effort);

}  // namespace lifelab
