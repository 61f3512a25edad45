#include "analysis/census/catalogue.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace lifelab {
namespace {

Cells at_origin(const Cells& cells) { return moved(cells, -1 * box_of(cells).first); }

}  // namespace

std::size_t Catalogue::ShapeHash::operator()(const Shape& shape) const {
  Word hash = 0;
  for (const Word row : shape) hash = std::rotl(hash, 11) + row;
  return mix(hash);
}

std::optional<Cell> Catalogue::take_shape(const ArenaCluster& cluster) {
  int top = cluster.top;
  int bottom = cluster.bottom;
  while (top <= bottom && cluster.rows[top] == 0) ++top;
  if (top > bottom) return std::nullopt;
  while (cluster.rows[bottom] == 0) --bottom;
  const auto rows = std::span{cluster.rows}.subspan(top, bottom - top + 1);
  const int left = std::countr_zero(any_bits(rows));
  shape_.clear();
  for (const Word row : rows) shape_.push_back(row >> left);
  return cluster.corner + Cell{left, top};
}

Catalogue::Located Catalogue::find(const ArenaCluster& cluster, std::int64_t longest) {
  const auto corner = take_shape(cluster);
  if (!corner) return {};
  if (const auto found = shapes_.find(shape_); found != shapes_.end())
    return {found->second, *corner};
  const Entry* entry = analyze(shape_cells(), longest);
  if (entry == nullptr) return {};
  shapes_[shape_] = entry;
  if (entry->orbit.moves()) ships_[shape_] = entry;
  return {entry, *corner};
}

const Catalogue::Entry* Catalogue::find(SmallShape shape, std::int64_t longest) {
  if (small_[shape] == nullptr) {
    ArenaCluster cluster{.corner = {}, .bottom = 3};
    for (int y = 0; y <= cluster.bottom; ++y) cluster.rows[y] = shape >> 4 * y & 0xF;
    small_[shape] = find(cluster, longest).entry;
  }
  return small_[shape];
}

const Catalogue::Entry* Catalogue::find(const Cells& cluster, std::int64_t longest) {
  const Cells cells = at_origin(cluster);
  const Entry* entry = analyze(cells, longest);
  if (entry != nullptr) listed_.try_emplace(cells, entry);
  return entry;
}

Catalogue::Located Catalogue::find_known_ship(const ArenaCluster& cluster) {
  const auto corner = take_shape(cluster);
  const auto found = corner ? ships_.find(shape_) : ships_.end();
  return found != ships_.end() ? Located{found->second, *corner} : Located{};
}

Cells Catalogue::shape_cells() const {
  Cells cells;
  for (std::int64_t y = 0; y < std::ssize(shape_); ++y) {
    for (Word rest = shape_[y]; rest != 0; rest &= rest - 1)
      cells.push_back({{std::countr_zero(rest), y}});
  }
  return cells;
}

const Catalogue::Entry* Catalogue::listed(const Cells& cells) const {
  const auto found = listed_.find(cells);
  return found != listed_.end() ? found->second : nullptr;
}

const Catalogue::Entry* Catalogue::analyze(const Cells& cells, std::int64_t longest) {
  if (const Entry* known = listed(cells)) return known;
  auto orbit = find_orbit(cells, namer_.stepper(), false, longest);
  if (!orbit) return nullptr;
  std::vector<Object> objects;
  for (const Orbit& part : namer_.split(*orbit)) {
    const Entry* known = listed(at_origin(part.phases.front()));
    const bool is_named = known != nullptr && known->objects.size() == 1;
    objects.push_back(is_named ? known->objects.front() : object_for(namer_.apgcode(part)));
  }
  for (const Cells& phase : orbit->phases) cells_held_ += phase.size();
  const Track track{*orbit};
  entries_.push_back({std::move(*orbit), track, std::move(objects)});
  list_phases(entries_.back());
  return &entries_.back();
}

/// Naming an oscillator takes all its phases, so doing that for each phase would be quadratic.
void Catalogue::list_phases(const Entry& entry) {
  const Orbit& orbit = entry.orbit;
  // Whether an object is oversized depends on its phase. This is well below that size.
  const auto is_large = [&](const Cells& phase) {
    return phase.size() * orbit.phases.size() > 1 << 18;
  };
  if (orbit.moves() || entry.objects.size() != 1 || std::ranges::any_of(orbit.phases, is_large))
    return;
  for (std::int64_t time = 0; time < orbit.period(); time += namer_.stepper().blinks() ? 2 : 1)
    listed_.try_emplace(at_origin(orbit.phases[time]), &entry);
}

void Catalogue::limit_size() {
  if (cells_held_ <= 1 << 21) return;
  cells_held_ = 0;
  entries_.clear();
  shapes_.clear();
  listed_.clear();
  ships_.clear();
  std::ranges::fill(small_, nullptr);
}

Catalogue::Object Catalogue::object_for(const std::string& apgcode) {
  const auto [found, is_new] = objects_.try_emplace(apgcode, apgcodes_.size());
  if (is_new) apgcodes_.push_back(apgcode);
  return found->second;
}

}  // namespace lifelab
