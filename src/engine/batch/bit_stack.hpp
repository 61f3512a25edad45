#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "support/bits.hpp"

namespace lifelab {

/// Runs of cells of equal length, one byte per cell, `stride` bytes apart. Each is a board, or a
/// row of one board.
template <typename Byte>
struct Layers {
  /// Up to `most` layers, starting at layer `number` and taking every `step`-th.
  [[nodiscard]] Layers part(std::size_t number, std::size_t most, std::size_t step = 1) const {
    return {first + number * stride, std::min(most, (count - number + step - 1) / step),
            stride * step};
  }

  Byte* first;
  std::size_t count;
  std::size_t stride;
};

/// Up to 64 layers on top of each other: bit n of `words()[i]` is cell i of layer n.
class BitStack {
 public:
  explicit BitStack(std::size_t cells) : words_(cells), planes_(8 * cells) {}

  [[nodiscard]] std::span<Word> words() { return words_; }
  /// Clears the bits above the last layer. Throws `Error` for a byte above 1.
  void load(const Layers<const std::uint8_t>& layers);
  void store(const Layers<std::uint8_t>& layers);

 private:
  std::vector<Word> words_;
  std::vector<std::uint8_t> planes_;  // the same cells as 8 stacks of 8 layers
};

}  // namespace lifelab
