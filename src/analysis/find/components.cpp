// Connected components, by union-find over the horizontal spans of cells.
#include <bit>
#include <memory>
#include <utility>
#include <vector>

#include <lifelab/find.hpp>

#include "analysis/context.hpp"
#include "analysis/objects/spans.hpp"
#include "world/access.hpp"
#include "world/tree/bands.hpp"
#include "world/tree/builder.hpp"

namespace lifelab {
namespace {

/// Builds one component, from its runs of cells in reading order.
struct ComponentShape {
  Box box;
  Word small = 0;  ///< 8 rows of 8 cells, if they fit
  std::unique_ptr<QuadtreeBuilder> large{};

  void add(std::int64_t x, std::int64_t y, std::int64_t length) {
    x -= box.first.x;
    y -= box.first.y;
    if (!large) {
      small |= ((Word{1} << length) - 1) << (8 * y + x);
      return;
    }
    for (const std::int64_t end = x + length; x < end; x = (x | 63) + 1)
      large->add_word(x / 64, y,
                      ~Word{0} >> (64 - std::min<std::int64_t>(end - x, 64)) << (x % 64));
  }
};

/// A cache that lets small components of one shape share a leaf. Its size is a power of two.
using SmallLeaves = std::vector<std::pair<Word, NodePtr>>;

const NodePtr& leaf_for(Word cells, SmallLeaves& leaves) {
  auto& [known, leaf] = leaves[mix(cells) & (leaves.size() - 1)];
  if (std::exchange(known, cells) == cells) return leaf;
  Bitmap rows{};
  for (int y = 0; y < 8; ++y) rows[y] = cells >> 8 * y & 0xFF;
  return leaf = make_leaf(rows);
}

std::vector<ComponentShape> component_shapes(const Quadtree& cells, const Window& bounds,
                                             std::int64_t gap) {
  const auto each_run = [&](const auto& visit) { for_each_run(cells, bounds.x, bounds.y, visit); };
  Spans spans{gap};
  each_run([&](std::int64_t x, std::int64_t y, std::int64_t length) { spans.add({x, y}, length); });
  const std::vector<std::size_t> owners = spans.joined().numbered();

  std::vector<ComponentShape> shapes;
  for (std::size_t i = 0; i < owners.size(); ++i) {
    const auto [y, left, right] = spans[i];
    if (owners[i] == shapes.size()) shapes.push_back({{{left, y}, {right, y}}});
    Box& box = shapes[owners[i]].box;
    box = {{std::min(box.first.x, left), box.first.y}, {std::max(box.last.x, right), y}};
  }
  for (ComponentShape& shape : shapes) {
    const Cell size = shape.box.last - shape.box.first;
    if (std::max(size.x, size.y) >= 8) shape.large = std::make_unique<QuadtreeBuilder>();
  }
  std::size_t span = 0;
  each_run([&](std::int64_t x, std::int64_t y, std::int64_t length) {
    shapes[owners[span]].add(x, y, length);
    span += x + length > spans[span].right ? 1 : 0;
  });
  return shapes;
}

}  // namespace

std::vector<World> components(const World& world, const BigInt& gap) {
  if (gap < 1) throw Error(fmt::format("a gap is at least 1 cell wide, not {}", gap));
  const auto bounds = world.bounds();
  if (!bounds) return {};
  const BigInt extent = std::max(bounds->width, bounds->height);
  if (extent > power_of_two(61)) throw Error("the cells are more than 2^61 apart; crop the world");
  AnalysisContext{{}, {}}.check_room(world.population());

  const auto shapes =
      component_shapes(occupied_cells(world), *bounds, std::min(gap, extent).to_int64());
  const StateTree& all = states_of(world);
  const World setting = world.with_cells_of({}).with_info({});
  SmallLeaves leaves(std::min<std::size_t>(std::bit_ceil(shapes.size()), 1 << 12));
  std::vector<World> pieces;
  pieces.reserve(shapes.size());
  for (const ComponentShape& shape : shapes) {
    poll_control(1);
    Quadtree tree = shape.large ? shape.large->finish() : Quadtree{leaf_for(shape.small, leaves)};
    tree.x += bounds->x + shape.box.first.x;
    tree.y += bounds->y + shape.box.first.y;
    StateTree piece{std::move(tree)};
    for (const Quadtree& digit : all.digits)
      piece.digits.push_back(
          combine(crop(digit, *piece.occupied.bounds()), piece.occupied, set_intersection));
    piece.drop_empty_digits();
    pieces.push_back(with_states(setting, std::move(piece)));
  }
  return pieces;
}

}  // namespace lifelab
