#include <algorithm>
#include <cassert>

#include <fmt/core.h>

#include <lifelab/error.hpp>

#include "engine/batch/board_runner.hpp"
#include "support/platform/compiler.hpp"

namespace lifelab {
namespace {

using Byte = std::uint8_t;

// The compiler vectorises these loops. Each byte holds one cell of 8 layers, so a vector handles
// one cell per byte.

void set_bit_if_live(const Byte* cells, Byte bit, std::span<Byte> plane) {
  Byte seen = 0;
  LIFELAB_UNROLL(4)
  for (std::size_t i = 0; i < plane.size(); ++i) {
    const Byte cell = cells[i];
    seen |= cell;
    plane[i] |= -cell & bit;
  }
  if (seen > 1) {
    throw Error(fmt::format("a state is 0 for dead or 1 for live, not {}",
                            *std::max_element(cells, cells + plane.size())));
  }
}

void take_bit(std::span<const Byte> plane, Byte bit, Byte* cells) {
  LIFELAB_UNROLL(4)
  for (std::size_t i = 0; i < plane.size(); ++i) cells[i] = (plane[i] & bit) != 0 ? 1 : 0;
}

void join_planes(const Byte* planes, std::span<Word> words) {
  auto* const bytes = reinterpret_cast<Byte*>(words.data());
  for (std::size_t i = 0; i < words.size(); ++i) {
    for (std::size_t plane = 0; plane < 8; ++plane)
      bytes[8 * i + plane] = planes[plane * words.size() + i];
  }
}

void split_planes(std::span<const Word> words, Byte* planes) {
  const auto* const bytes = reinterpret_cast<const Byte*>(words.data());
  for (std::size_t plane = 0; plane < 8; ++plane) {
    for (std::size_t i = 0; i < words.size(); ++i)
      planes[plane * words.size() + i] = bytes[8 * i + plane];
  }
}

}  // namespace

void BitStack::load(const CellArrays<const Byte>& layers) {
  assert(layers.count <= 64);
  const std::size_t cells = words_.size();
  std::ranges::fill(planes_, 0);
  for (std::size_t i = 0; i < layers.count; ++i)
    set_bit_if_live(layers.first + i * layers.stride, 1 << i % 8, {&planes_[i / 8 * cells], cells});
  join_planes(planes_.data(), words_);
}

void BitStack::store(const CellArrays<Byte>& layers) {
  assert(layers.count <= 64);
  const std::size_t cells = words_.size();
  split_planes(words_, planes_.data());
  for (std::size_t i = 0; i < layers.count; ++i)
    take_bit({&planes_[i / 8 * cells], cells}, 1 << i % 8, layers.first + i * layers.stride);
}

}  // namespace lifelab
