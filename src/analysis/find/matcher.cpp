#include <bit>

#include "analysis/find/search.hpp"

namespace lifelab {
namespace {

/// The top-left of a `Filter`, relative to the anchor. There is nothing to check above that.
constexpr Cell filter_corner{-3, 0};

Word filter_bit(const Cell& from_anchor) {
  const Cell place = from_anchor - filter_corner;
  return Box{{0, 0}, {7, 7}}.contains(place) ? Word{1} << (8 * place.y + place.x) : 0;
}

/// Calls `visit(leaf, corner)` for the leaves of a node.
template <typename Visit>
void for_each_leaf_of(const Node* node, int level, const Cell& corner, const Visit& visit) {
  if (node == nullptr) return;
  if (level == leaf_level) return visit(rows_of(node), corner);
  const std::int64_t half = std::int64_t{1} << (level - 1);
  for (int i = 0; i < 4; ++i) {
    for_each_leaf_of(quadrants_of(node)[i].get(), level - 1, corner + half * Cell{i % 2, i / 2},
                     visit);
  }
}

}  // namespace

Surroundings Surroundings::quadrant(unsigned i) const {
  Surroundings part{quadrants_of(own)[i].get()};
  if (part.own == nullptr) return part;
  part.nodes.reserve(nodes.size());
  for (std::size_t n = 0; n < nodes.size(); ++n) {
    const std::size_t x = 1 + i % 2 + n % 3;  // among the 6×6 quadrants
    const std::size_t y = 1 + i / 2 + n % 9 / 3;
    const Node* parent = nodes[n / 9 * 9 + y / 2 * 3 + x / 2];
    part.nodes.push_back(quadrants_of(parent)[y % 2 * 2 + x % 2].get());
  }
  return part;
}

Matcher::Matcher(const Needle& needle, const World& world)
    : stepper_(world.rule()), is_odd_(is_odd(world.generation())), margin_(stepper_.margin()) {
  const auto fits = [](std::int64_t length, std::int64_t side) {
    return side == 0 || length <= side;
  };
  for (const Form& form : needle.forms) {
    if (!fits(form.size.x, world.grid().width()) || !fits(form.size.y, world.grid().height()))
      continue;
    Filter filter{0, 0, &form};
    for (const Cell& cell : form.cells) {
      const Cell place = cell - form.cells.front();
      filter.cells |= filter_bit(place);
      for (int i = 0; i < 9; ++i) filter.mask |= filter_bit(place + Cell{i % 3 - 1, i / 3 - 1});
    }
    filters_.push_back(filter);
    reach_ = {std::max(reach_.x, form.size.x + margin_), std::max(reach_.y, form.size.y + margin_)};
  }
  while (std::int64_t{1} << level_ < std::max(reach_.x, reach_.y)) ++level_;
}

Word Matcher::row_at(const Surroundings& around, const Cell& from, std::size_t plane) const {
  const std::int64_t side = std::int64_t{1} << level_;
  const std::int64_t y = from.y + side;
  const auto word_at = [&](std::int64_t x) -> Word {
    if (x >= 3 * side) return 0;
    const Node* node = around.nodes[9 * plane + 3 * (y >> level_) + (x >> level_)];
    for (int bit = level_ - 1; bit >= leaf_level; --bit)
      node = quadrants_of(node)[2 * (y >> bit & 1) + (x >> bit & 1)].get();
    return rows_of(node)[y % leaf_size];
  };
  const std::int64_t x = from.x + side;
  return bits_at(std::array{word_at(x), word_at(x + leaf_size)}, x % leaf_size);
}

int Matcher::state_at(const Surroundings& around, const Cell& cell) const {
  int state = static_cast<int>(row_at(around, cell) & 1);
  for (std::size_t plane = 1; 9 * plane < around.nodes.size(); ++plane)
    state += static_cast<int>(row_at(around, cell, plane) & 1) << (plane - 1);
  return state;
}

bool Matcher::occurs(const Hit& hit, const Surroundings& around) const {
  const Form& form = *hit.form;
  for (const StateCell& cell : form.cells) {
    if (state_at(around, hit.place + cell) != cell.state) return false;
  }
  Cells near;
  const std::int64_t end = form.size.x + margin_;
  for (std::int64_t y = -margin_; y < form.size.y + margin_; ++y) {
    for (std::int64_t x = -margin_; x < end; x += leaf_size) {
      Word row = row_at(around, hit.place + Cell{x, y}) & low_bits(static_cast<int>(end - x));
      for (; row != 0; row &= row - 1) near.push_back({{x + std::countr_zero(row), y}});
    }
  }
  if (near.size() == form.cells.size()) return true;
  for (StateCell& cell : near) cell.state = state_at(around, hit.place + cell);
  return stepper_.is_isolated(form.cells, without(near, form.cells), is_odd_);
}

void Matcher::add_hits(const Surroundings& around, const Cell& anchor,
                       std::vector<Hit>& hits) const {
  Word seen = 0;
  for (int y = 0; y < 8; ++y)
    seen |= (row_at(around, anchor + filter_corner + Cell{0, y}) & 0xFF) << (8 * y);
  for (const Filter& filter : filters_) {
    if ((seen & filter.mask) != filter.cells) continue;
    const Hit hit{anchor - filter.form->cells.front(), filter.form};
    if (occurs(hit, around)) hits.push_back(hit);
  }
}

std::vector<Matcher::Hit> Matcher::hits_in(const Surroundings& around,
                                           const std::function<void()>& check) const {
  std::vector<Hit> hits;
  for_each_leaf_of(around.own, level_, {}, [&](const Bitmap& rows, const Cell& corner) {
    check();
    for (int y = 0; y < leaf_size; ++y) {
      if (rows[y] == 0) continue;
      // Nothing touches an anchor from above or from the left.
      Word anchors = rows[y] & ~row_at(around, corner + Cell{-1, y});
      for (int dx = -1; dx <= 1; ++dx) anchors &= ~row_at(around, corner + Cell{dx, y - 1});
      for (; anchors != 0; anchors &= anchors - 1)
        add_hits(around, corner + Cell{std::countr_zero(anchors), y}, hits);
    }
  });
  return hits;
}

}  // namespace lifelab
