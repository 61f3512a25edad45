#include "engine/dense/slab.hpp"

#include <algorithm>

#include "world/topology.hpp"
#include "world/tree/bands.hpp"
#include "world/tree/builder.hpp"

namespace lifelab {
namespace {

RowLayout layout_for(const Grid& grid, int lanes, int depth) {
  const std::int64_t bits = std::int64_t{64} * lanes;
  const bool needs_ghosts =
      !Topology::is_plain(grid) || (grid.kind() == Grid::Kind::torus && grid.width() % bits != 0);
  const std::int64_t positions = grid.width() + (needs_ghosts ? 2 * std::min(depth, 8) : 0);
  return {grid.width(), (positions + bits - 1) / bits, lanes};
}

}  // namespace

SlabPlan::SlabPlan(const Grid& whole, const Kernel& chosen, int deepest)
    : grid(whole),
      kernel(chosen),
      layout(layout_for(whole, chosen.lanes, deepest)),
      max_depth(deepest) {
  if (wraps() && layout.slack() != 0) {
    max_depth = static_cast<int>(std::min<std::int64_t>(max_depth, layout.slack() / 2));
  }
}

int SlabPlan::deepest_for(const Grid& grid) {
  if (!Topology::is_plain(grid)) return 1;
  return static_cast<int>(std::clamp<std::int64_t>(grid.height() / 32, 4, 32));
}

Slab::Slab(SlabPlan plan, std::span<const std::int64_t> edges) : plan_(std::move(plan)) {
  const std::int64_t count = std::ssize(edges) - 1;
  const std::int64_t spare_rows = 2 * plan_.max_depth + 1;
  const std::int64_t words = plan_.layout.words();
  memory_ = Pages((edges.back() - edges.front() + count * spare_rows) * words * sizeof(Word));
  Word* next = memory_.as<Word>();
  for (std::int64_t i = 0; i < count; ++i) {
    RowBand& band = bands_.emplace_back();
    band.top = edges[i];
    band.height = edges[i + 1] - edges[i];
    const std::int64_t length = band.height + spare_rows;
    band.ring.resize(2 * length);
    for (std::int64_t y = 0; y < length; ++y, next += words)
      band.ring[y] = band.ring[length + y] = next;
  }
}

Word* Slab::row(std::int64_t y) const {
  const RowBand& band = *std::prev(std::ranges::upper_bound(bands_, y, {}, &RowBand::top));
  return band.ring[band.first + y - band.top];
}

std::int64_t Slab::RowBand::place_above(int rows) const {
  return first - rows + (first < rows ? std::ssize(ring) / 2 : 0);
}

void Slab::prepare(int depth, const Beyond& beyond) {
  if (depth != depth_ && plan_.wraps() && Topology::is_plain(plan_.grid)) {
    ghost_columns_ = plan_.layout.ghost_columns(depth);
  }
  depth_ = depth;
  for (RowBand& band : bands_) {
    const auto fill = [&](std::int64_t place) {
      Word* ghost = band.ring[band.place_above(depth) + depth + place];
      const std::int64_t y = band.top + place;
      if (y < top() || y >= end()) return beyond(y, ghost);
      std::copy_n(row(y), plan_.layout.words(), ghost);
    };
    for (int i = 0; i < depth; ++i) {
      fill(-1 - i);
      fill(band.height + i);
    }
  }
}

void Slab::sweep(std::size_t index, const KernelRule& rule) {
  RowBand& band = bands_[index];
  band.first = band.place_above(depth_);
  plan_.kernel.sweep({.rows = &band.ring[band.first],
                      .height = band.height,
                      .vectors = plan_.layout.vectors(),
                      .generations = depth_,
                      .wraps = plan_.wraps(),
                      .ghost_columns = ghost_columns_,
                      .inside = plan_.layout.inside().data(),
                      .edge_vector = plan_.grid.width() % plan_.layout.vectors(),
                      .dead_above = band.top == 0,
                      .dead_below = band.top + band.height == plan_.grid.height()},
                     rule);
}

Window Slab::window() const {
  const Window whole = *plan_.grid.window();
  return {whole.x, whole.y + top(), whole.width, end() - top()};
}

std::vector<Word*> Slab::rows(std::int64_t first, std::int64_t most) const {
  std::vector<Word*> found(std::min(end() - first, most));
  for (Word*& next : found) next = row(first++);
  return found;
}

void Slab::list_rows(std::span<Word*> all) const {
  for (const RowBand& band : bands_)
    std::copy_n(&band.ring[band.first], band.height, &all[band.top - top()]);
}

void Slab::load_rows(const std::function<void(const RowHandler&)>& source) {
  std::vector<Bitmap> squares(plan_.layout.words());
  std::optional<std::uint64_t> first;  // the first of the 64 rows being collected in the squares
  const auto flush = [&] {
    if (!first) return;
    plan_.layout.interleave(squares, rows(static_cast<std::int64_t>(*first), 64));
    std::ranges::fill(squares, Bitmap{});
  };
  source([&](std::uint64_t y, std::span<const Word> plain) {
    if (!first || y >= *first + 64) {
      flush();
      first = y;
    }
    const std::size_t place = y - *first;
    for (std::size_t i = 0; i < std::min(plain.size(), squares.size()); ++i)
      squares[i][place] = plain[i];
  });
  flush();
}

void Slab::for_each_stripe(
    const std::function<void(std::int64_t, std::span<const Bitmap>)>& visit) const {
  std::vector<Bitmap> squares(plan_.layout.words());
  for (std::int64_t first = top(); first < end(); first += 64) {
    plan_.layout.deinterleave(rows(first, 64), squares);
    visit(first, squares);
  }
}

void Slab::for_each_row(const RowHandler& visit) const {
  std::vector<Word> plain(plan_.layout.words());
  for_each_stripe([&](std::int64_t first, std::span<const Bitmap> squares) {
    for (std::int64_t y = first; y < std::min(first + 64, end()); ++y) {
      for (std::size_t i = 0; i < plain.size(); ++i) plain[i] = squares[i][y - first];
      visit(y, plain);
    }
  });
}

void Slab::load(const Quadtree& cells) {
  load_rows([&](const RowHandler& take) {
    lifelab::for_each_row(cells, window(), [&](std::uint64_t y, std::span<const Word> plain) {
      take(top() + y, plain);
    });
  });
}

Quadtree Slab::cells() const {
  QuadtreeBuilder builder;
  for_each_stripe([&](std::int64_t first, std::span<const Bitmap> squares) {
    for (std::int64_t i = 0; i < std::ssize(squares); ++i) {
      if (any_bits(squares[i]) != 0) builder.leaf(i, (first - top()) / 64) = squares[i];
    }
  });
  return builder.finish().moved(window().x, window().y);
}

std::uint64_t Slab::population() const {
  std::uint64_t population = 0;
  std::vector<Word> live(plan_.layout.words());
  for (std::int64_t y = top(); y < end(); ++y) {
    std::transform(plan_.layout.inside().begin(), plan_.layout.inside().end(), row(y), live.begin(),
                   std::bit_and{});
    population += count_bits(live);
  }
  return population;
}

std::optional<Window> Slab::bounds() const {
  std::vector<Word> columns(plan_.layout.words());
  std::int64_t first_row = end();
  std::int64_t last_row = -1;
  for (std::int64_t y = top(); y < end(); ++y) {
    const Word* cells = row(y);
    Word any = 0;
    for (std::size_t i = 0; i < columns.size(); ++i) {
      columns[i] |= cells[i];
      any |= cells[i] & plan_.layout.inside()[i];
    }
    if (any == 0) continue;
    first_row = std::min(first_row, y);
    last_row = y;
  }
  if (last_row < 0) return std::nullopt;
  std::int64_t left = 0;
  std::int64_t right = plan_.grid.width();
  while (!plan_.layout.get(columns.data(), left)) ++left;
  while (!plan_.layout.get(columns.data(), right - 1)) --right;
  return Window{window().x + left, window().y + first_row - top(), right - left,
                last_row - first_row + 1};
}

}  // namespace lifelab
