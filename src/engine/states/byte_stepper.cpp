#include <algorithm>

#include "engine/states/byte_rule.hpp"
#include "engine/states/state_tile.hpp"

namespace lifelab {
namespace {

/// Stores each generation of a tile as rows of bytes, with a copy of the surrounding ring of cells.
/// The two generations are followed by a plane of the cells that are active in the next step.
class ByteStepper final : public TileStepper {
 public:
  explicit ByteStepper(const EngineContext& context) : rule_(context.rule, stride) {}

  [[nodiscard]] std::size_t planes() const override { return byte_planes; }
  [[nodiscard]] std::size_t all_planes() const override { return 2 * byte_planes + 1; }
  [[nodiscard]] double nanoseconds() const override { return 2000; }

  void load(const StateLeaf& cells, StateTile& tile) const override {
    const StateBytes states = cells.bytes();
    for (int y = 0; y < leaf_size; ++y)
      std::copy_n(&states[y * leaf_size], leaf_size, cells_in(tile.memory.data(), 0) + y * stride);
    // Empty space stays empty, so at first only the cells near an occupied one are active.
    const Bitmap& occupied = cells.planes[0];
    for (int y = 0; y < leaf_size; ++y) {
      tile.memory.back().rows[y] = with_cells_beside(occupied[std::max(y - 1, 0)] | occupied[y] |
                                                     occupied[std::min(y + 1, leaf_size - 1)]);
    }
  }

  [[nodiscard]] StateLeaf save(const StateTile& tile, unsigned side) const override {
    StateBytes states{};
    for (int y = 0; y < tile.height; ++y)
      std::copy_n(cells_in(tile.memory.data(), side) + y * stride, tile.width,
                  &states[y * leaf_size]);
    return StateLeaf::of(states);
  }

  unsigned step(StateTile& tile, unsigned side, bool is_fresh) const override {
    Bitmap& active = tile.memory.back().rows;
    copy_ring(tile, side);
    const std::uint8_t* const cells = cells_in(tile.memory.data(), side);
    std::uint8_t* const next = cells_in(tile.memory.data(), 1 - side);
    std::array<Word, leaf_size + 2> changes{};  // with a blank row above and below
    for (int y = 0; y < tile.height; ++y) {
      if (const Word inside = active[y] & low_bits(tile.width); inside != 0)
        changes[1 + y] = rule_.step_row(cells + y * stride, inside, next + y * stride);
    }
    for (int y = 0; y < leaf_size; ++y)
      active[y] = (is_fresh ? active[y] : 0) |
                  with_cells_beside(changes[y] | changes[y + 1] | changes[y + 2]);
    return changes_seen(changes[1], any_bits(changes), changes[leaf_size]);
  }

 private:
  static constexpr int stride = leaf_size + 2;
  static constexpr std::size_t byte_planes = (stride * stride + sizeof(Plane) - 1) / sizeof(Plane);

  /// The top-left cell, inside the ring.
  static std::uint8_t* cells_in(Plane* memory, unsigned side) {
    return reinterpret_cast<std::uint8_t*>(memory + side * byte_planes) + stride + 1;
  }
  static const std::uint8_t* cells_in(const Plane* memory, unsigned side) {
    return reinterpret_cast<const std::uint8_t*>(memory + side * byte_planes) + stride + 1;
  }

  /// The stored ring is two generations old, so any cell that differs from it has changed.
  static void copy_ring(StateTile& tile, unsigned side) {
    std::uint8_t* const cells = cells_in(tile.memory.data(), side);
    Bitmap& active = tile.memory.back().rows;
    const auto copy = [&](int x, int y, std::uint8_t state) {
      if (cells[y * stride + x] == state) return;
      cells[y * stride + x] = state;
      const Word near = with_cells_beside(Word{1} << std::clamp(x, 0, leaf_size - 1));
      for (int row = std::max(y - 1, 0); row <= std::min(y + 1, leaf_size - 1); ++row)
        active[row] |= near;
    };
    const auto from = [&](std::size_t link) { return cells_in(tile.links[link].memory, side); };
    for (const auto& [x, y, from_x, from_y, link] : tile.ghosts)
      copy(x, y, from(link)[from_y * stride + from_x]);
    if (!tile.ghosts.empty()) return;
    constexpr int last = leaf_size - 1;
    const std::array sides{from(1) + last * stride, from(3) + last, from(5), from(7)};
    for (int i = 0; i < leaf_size; ++i) {
      copy(i, -1, sides[0][i]);
      copy(-1, i, sides[1][i * stride]);
      copy(leaf_size, i, sides[2][i * stride]);
      copy(i, leaf_size, sides[3][i]);
    }
    copy(-1, -1, from(0)[last * stride + last]);
    copy(leaf_size, -1, from(2)[last * stride]);
    copy(-1, leaf_size, from(6)[last]);
    copy(leaf_size, leaf_size, from(8)[0]);
  }

  ByteRule rule_;
};

}  // namespace

std::unique_ptr<TileStepper> make_byte_stepper(const EngineContext& context) {
  return std::make_unique<ByteStepper>(context);
}

}  // namespace lifelab
