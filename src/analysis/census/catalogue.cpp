#include "analysis/census/catalogue.hpp"

#include <bit>

namespace lifelab {

Catalogue::Match Catalogue::find(const Patch& patch, std::int64_t longest) {
  int top = patch.top;
  int bottom = patch.bottom;
  while (top <= bottom && patch.rows[top] == 0) ++top;
  if (top > bottom) return {};
  while (patch.rows[bottom] == 0) --bottom;
  const auto rows = std::span{patch.rows}.subspan(top, bottom - top + 1);
  const int left = std::countr_zero(any_bits(rows));
  shape_.resize(2 * rows.size());
  for (std::size_t y = 0; y < rows.size(); ++y) {
    shape_[2 * y] = static_cast<char32_t>(rows[y] >> left);
    shape_[2 * y + 1] = static_cast<char32_t>(rows[y] >> left >> 32);
  }
  auto found = entries_.find(shape_);
  if (found == entries_.end()) {
    auto entry = longest > 0 ? study(longest) : std::nullopt;
    if (!entry) return {};
    found = entries_.emplace(shape_, std::move(*entry)).first;
  }
  return {&found->second, patch.corner + Cell{left, top}};
}

std::optional<Catalogue::Entry> Catalogue::study(std::int64_t longest) {
  Cells cells;
  for (std::int64_t i = 0; i < std::ssize(shape_); ++i) {
    for (std::uint32_t rest = shape_[i]; rest != 0; rest &= rest - 1) {
      cells.push_back({i % 2 * 32 + std::countr_zero(rest), i / 2});
    }
  }
  const auto orbit = find_orbit(cells, namer_.stepper(), false, longest);
  if (!orbit) return std::nullopt;
  Entry entry{*orbit, Track{*orbit}, {}};
  for (const std::string& code : namer_.object_codes(*orbit))
    entry.objects.push_back(object_for(code));
  return entry;
}

void Catalogue::tidy() {
  if (entries_.size() > 1 << 16) entries_.clear();
}

Catalogue::Object Catalogue::object_for(const std::string& apgcode) {
  const auto [found, is_new] = objects_.try_emplace(apgcode, apgcodes_.size());
  if (is_new) apgcodes_.push_back(apgcode);
  return found->second;
}

}  // namespace lifelab
