#include "render/raster/ink.hpp"

namespace lifelab {

std::vector<LegendEntry> legend(View view, const Rule& rule) {
  if (view == View::neighbors) {
    return {{ink::neighbors, "0"},
            {ink::neighbors + 1, "1"},
            {ink::neighbors + 2, "2"},
            {ink::neighbors + 3, "3"},
            {ink::neighbors + 4, "4+ neighbors"}};
  }
  const bool has_b0 = rule.next_state(0);
  std::vector<LegendEntry> entries{{ink::live, has_b0 ? "pattern" : "live"},
                                   {ink::dead, has_b0 ? "background" : "dead"}};
  if (view == View::diff) {
    entries.push_back({ink::birth, has_b0 ? "appears" : "birth"});
    entries.push_back({ink::death, has_b0 ? "vanishes" : "death"});
  }
  return entries;
}

}  // namespace lifelab
