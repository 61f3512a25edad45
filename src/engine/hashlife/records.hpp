// What HashLife's tables hold. Id 0 is an empty square of any level, and its
// future, also 0, is known from the start.
#pragma once

#include <array>
#include <bit>

#include "engine/hashlife/table.hpp"
#include "kernel/square_layout.hpp"
#include "support/platform/compiler.hpp"

namespace lifelab::hashlife {

/// A leaf is 32×32 cells, so the lowest node is the kernel's square. Stepping it by brute force is
/// faster than the dozen look-ups that smaller leaves would need.
inline constexpr int square_level = 6;

/// Set in a leaf's id, so that nodes of different levels never have equal keys.
inline constexpr Id leaf_bit = Id{1} << 31;

/// An advance by 2^`exponent` generations.
struct Step {
  int exponent = 0;
  /// Set only for a single generation of a rule whose background blinks.
  bool starts_odd = false;
};

/// Ids from here up to `leaf_bit` are markers, not records.
inline constexpr Id first_marker = leaf_bit - (1 << 16);
inline constexpr Id unknown = first_marker;
/// Marks a future that a thread is computing. The marker changes with each step, so claims left by
/// an abandoned step are ignored.
constexpr Id claim_marker(unsigned step) { return first_marker + (1 << 15) + step % (1 << 14); }
/// A node's `future` is the result of its longest step. The result of a shorter step is the
/// `future` of an extra record in the same table, keyed by the node's id and this marker for the
/// step's length. An ordinary look-up therefore finds it, and it survives a change of step.
constexpr Id step_marker(const Step& step) {
  return first_marker + 1 + 2 * static_cast<Id>(step.exponent) + (step.starts_odd ? 1 : 0);
}
/// StreamLife uses the markers from here up.
inline constexpr Id first_stream_marker = leaf_bit - 16;
constexpr bool is_marker(Id id) { return id - first_marker < leaf_bit - first_marker; }

/// Both halves of a product depend on every bit of its factors.
inline Word fold(Word a, Word b) {
  if constexpr (processor == Processor::wasm) {  // no instruction for the upper half
    const Word mixed = (a ^ std::rotl(b * (mix(4) | 1), 32)) * (mix(5) | 1);
    return mixed ^ mixed >> 32;
  }
  const Uint128 product = Uint128{a} * b;
  return static_cast<Word>(product) ^ static_cast<Word>(product >> 64);
}

/// North-west, north-east, south-west, south-east.
using Children = std::array<Id, 4>;

/// 20 bytes, and 8 in the index.
struct NodeRecord {
  using Key = Children;

  Key key;
  /// For a node of level n, its central half after 2^(n-2) generations.
  Id future = unknown;

  [[nodiscard]] bool has_key(const Key& other) const {
    const auto [a, b] = std::bit_cast<std::array<Word, 2>>(key);
    const auto [c, d] = std::bit_cast<std::array<Word, 2>>(other);
    return ((a ^ c) | (b ^ d)) == 0;
  }

  static Id id_at(Id place) { return place; }

  static Word hash(const Key& key) {
    const auto [north, south] = std::bit_cast<std::array<Word, 2>>(key);
    return fold(north ^ mix(1), south ^ mix(2)) * mix(3);
  }
};

/// 128 bytes, and 8 in the index.
struct LeafRecord {
  using Key = LeafCells;

  Key key;

  [[nodiscard]] bool has_key(const Key& other) const { return key.rows == other.rows; }

  static Id id_at(Id place) { return place != 0 ? place | leaf_bit : 0; }

  static Word hash(const Key& key) {
    const auto words = std::bit_cast<std::array<Word, 16>>(key);
    Word sum = 0;
    LIFELAB_UNROLL(8)
    for (int i = 0; i < 16; i += 2) sum += fold(words[i] ^ mix(i), words[i + 1] ^ mix(i + 1));
    return sum;
  }
};

}  // namespace lifelab::hashlife
