#include <algorithm>
#include <bit>
#include <cstring>

#include <lifelab/buffer.hpp>

#include "support/big_math.hpp"
#include "support/limits.hpp"
#include "support/poll.hpp"
#include "support/text.hpp"
#include "world/access.hpp"
#include "world/placement.hpp"
#include "world/rule/rule_definition.hpp"
#include "world/tree/bands.hpp"
#include "world/tree/builder.hpp"
#include "world/tree/state_leaves.hpp"

namespace lifelab {
namespace {

static_assert(std::endian::native == std::endian::little, "bytes are copied into words");

/// One row of a buffer, in groups of up to 64 cells.
template <typename Byte>
struct BufferRow {
  std::span<Byte> bytes;
  std::size_t width;
  Packing packing;

  [[nodiscard]] std::size_t words() const { return (width + 63) / 64; }
  /// A mask with one bit for each cell in the group.
  [[nodiscard]] Word mask(std::size_t word) const {
    return low_bits(static_cast<int>(std::min<std::size_t>(width - 64 * word, 64)));
  }

  [[nodiscard]] Word read(std::size_t word) const {
    if (packing == Packing::bits) return load(8 * word);
    Word cells = 0;
    for (std::size_t i = 0; i < 64 && 64 * word + i < width; i += 8)
      cells |= bits_of_bytes(load(64 * word + i)) << i;
    return cells;
  }

  void write(std::size_t word, Word cells) const {
    if (packing == Packing::bits) return store(8 * word, cells);
    for (std::size_t i = 0; i < 64 && 64 * word + i < width; i += 8)
      store(64 * word + i, bytes_of_bits(cells >> i));
  }

  // A fixed-size copy is one instruction, so the end of the row is handled separately.
  [[nodiscard]] Word load(std::size_t at) const {
    Word eight = 0;
    at + 8 <= bytes.size() ? std::memcpy(&eight, &bytes[at], 8)
                           : std::memcpy(&eight, &bytes[at], bytes.size() - at);
    return eight;
  }
  void store(std::size_t at, Word eight) const {
    at + 8 <= bytes.size() ? std::memcpy(&bytes[at], &eight, 8)
                           : std::memcpy(&bytes[at], &eight, bytes.size() - at);
  }
};

/// Checks the size of `buffer`, and returns a function that finds a row in it and reports progress.
template <typename Byte>
auto rows_in(std::span<Byte> buffer, const Window& window, const BufferOptions& options) {
  if (const std::size_t size = buffer_size(window, options.packing); buffer.size() != size) {
    throw Error(fmt::format("{}x{} cells take {} bytes, but the buffer has {}", window.width,
                            window.height, size, buffer.size()));
  }
  const std::size_t stride = buffer_size({0, 0, window.width, 1}, options.packing);
  return [=, &options, width = as_size(window.width)](std::size_t y) {
    poll_control(1 + width / 4096);
    return BufferRow<Byte>{buffer.subspan(y * stride, stride), width, options.packing};
  };
}

Word inversion(const World& world) { return world.background_is_live() ? ~Word{0} : 0; }

/// Compilers vectorise this loop, but not `std::ranges::max`.
int highest_byte(std::span<const std::uint8_t> bytes) {
  std::uint8_t highest = 0;
  for (const std::uint8_t byte : bytes) highest = std::max(highest, byte);
  return highest;
}

/// Reads rows of one byte per cell. The first row is at y = 0.
template <typename RowAt>
StateTree read_states(const RowAt& row_at, std::size_t height) {
  StateTreeBuilder builder;
  for (std::size_t top = 0; top < height; top += leaf_size) {
    for (std::size_t left = 0, width = row_at(top).width; left < width; left += leaf_size) {
      StateBytes states{};
      for (std::size_t y = 0; y < leaf_size && top + y < height; ++y) {
        std::copy_n(&row_at(top + y).bytes[left], std::min<std::size_t>(width - left, leaf_size),
                    &states[y * leaf_size]);
      }
      builder.add_leaf(static_cast<std::int64_t>(left / leaf_size),
                       static_cast<std::int64_t>(top / leaf_size), StateLeaf::of(states));
    }
  }
  return builder.finish();
}

/// The rows must already be zeroed.
template <typename RowAt>
void write_states(const World& world, const Window& window, const RowAt& row_at) {
  const std::size_t width = as_size(window.width);
  const std::size_t height = as_size(window.height);
  for_each_leaf(states_of(world.cropped(window)), {window.x, window.y},
                [&](std::uint64_t column, std::uint64_t row, const StateLeaf& leaf) {
                  const StateBytes states = leaf.bytes();
                  const auto left = static_cast<std::size_t>(column * leaf_size);
                  const auto top = static_cast<std::size_t>(row * leaf_size);
                  for (std::size_t y = 0; y < leaf_size && top + y < height; ++y) {
                    std::copy_n(&states[y * leaf_size],
                                std::min<std::size_t>(width - left, leaf_size),
                                &row_at(top + y).bytes[left]);
                  }
                });
}

}  // namespace

std::size_t buffer_size(const Window& window, Packing packing) {
  check_window(window);
  if (std::max({window.width, window.height, window.width * window.height}) >
      limits::bitmap_cells) {
    throw Error(fmt::format("an array of {}x{} cells is too large; choose a smaller window",
                            abbreviate(window.width.to_string()),
                            abbreviate(window.height.to_string())));
  }
  return as_size((packing == Packing::bits ? (window.width + 7) / 8 : window.width) *
                 window.height);
}

World from_buffer(std::span<const std::uint8_t> buffer, const Window& window, const Rule& rule,
                  const Grid& grid, const BufferOptions& options) {
  const auto row_at = rows_in(buffer, window, options);
  const World empty = World{}.with_rule(rule).on(grid);
  if (rule.states() > 2 && options.packing == Packing::bytes && !buffer.empty()) {
    const StateTree cells = read_states(row_at, as_size(window.height));
    return empty.with_cells_of(with_states({}, cells.moved(window.x, window.y)));
  }
  const Word invert = inversion(empty);
  QuadtreeBuilder builder;
  for (std::int64_t y = 0, height = buffer.empty() ? 0 : window.height.to_int64(); y < height;
       ++y) {
    const auto row = row_at(y);
    if (options.packing == Packing::bytes) check_state(highest_byte(row.bytes), rule);
    for (std::size_t word = 0; word < row.words(); ++word)
      builder.add_word(static_cast<std::int64_t>(word), y,
                       (row.read(word) ^ invert) & row.mask(word));
  }
  const Quadtree cells = builder.finish().moved(window.x, window.y);
  check_inside(cells, grid);
  return with_cells(empty, cells);
}

void to_buffer(const World& world, const Window& window, std::span<std::uint8_t> buffer,
               const BufferOptions& options) {
  const auto row_at = rows_in(buffer, window, options);
  if (options.packing == Packing::bits && world.rule().states() > 2)
    require_two_states(world.rule(), "a buffer of bits");
  if (buffer.empty()) return;
  if (world.rule().states() > 2) {
    std::ranges::fill(buffer, 0);
    return write_states(world, window, row_at);
  }
  const Word invert = inversion(world);
  std::uint64_t done = 0;
  const auto write_row = [&](std::span<const Word> cells) {
    const auto row = row_at(done++);
    for (std::size_t word = 0; word < row.words(); ++word)
      row.write(word, ((cells.empty() ? 0 : cells[word]) ^ invert) & row.mask(word));
  };
  const auto write_empty_rows = [&](std::uint64_t end) {
    for (std::uint64_t y = done; y < end; ++y) write_row({});
  };
  if (const Quadtree cells = crop(cells_of(world), window); cells.root) {
    for_each_row(cells, window, [&](std::uint64_t y, std::span<const Word> row) {
      write_empty_rows(y);
      write_row(row);
    });
  }
  write_empty_rows(low_word(window.height));
}

}  // namespace lifelab
