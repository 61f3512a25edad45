#include "analysis/census/catalogue.hpp"

#include <algorithm>
#include <bit>

namespace lifelab {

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
  auto found = entries_.find(shape_);
  if (found == entries_.end()) {
    auto entry = analyze(shape_cells(), longest);
    if (!entry) return {};
    found = entries_.emplace(shape_, std::move(*entry)).first;
    if (found->second.orbit.moves()) ships_[shape_] = &found->second;
  }
  return {&found->second, *corner};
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
  const Cells cells = moved(cluster, -1 * box_of(cluster).first);
  if (const auto found = listed_.find(cells); found != listed_.end()) return &found->second;
  auto entry = analyze(cells, longest);
  return entry ? &listed_.emplace(cells, std::move(*entry)).first->second : nullptr;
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

std::optional<Catalogue::Entry> Catalogue::analyze(const Cells& cells, std::int64_t longest) {
  const auto orbit = find_orbit(cells, namer_.stepper(), false, longest);
  if (!orbit) return std::nullopt;
  Entry entry{*orbit, Track{*orbit}, {}};
  for (const std::string& code : namer_.object_codes(*orbit))
    entry.objects.push_back(object_for(code));
  return entry;
}

void Catalogue::limit_size() {
  if (listed_.size() > 1 << 10) listed_.clear();
  if (entries_.size() <= 1 << 16) return;
  entries_.clear();
  ships_.clear();
  std::ranges::fill(small_, nullptr);
}

Catalogue::Object Catalogue::object_for(const std::string& apgcode) {
  const auto [found, is_new] = objects_.try_emplace(apgcode, apgcodes_.size());
  if (is_new) apgcodes_.push_back(apgcode);
  return found->second;
}

}  // namespace lifelab
