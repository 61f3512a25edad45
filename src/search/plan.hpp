#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "search/finds.hpp"
#include "search/space.hpp"

namespace lifelab {

struct SearchPlan {
  /// Makes a space. Only one exists at a time, since each may use most of the memory.
  using Stage = std::function<std::unique_ptr<SearchSpace>(const SearchOptions&)>;

  /// Tells queries apart in a checkpoint.
  std::string name;
  SearchGoal goal;
  /// The spaces to search, in order. The last one includes all the others.
  std::vector<Stage> stages;
};

SearchPlan plan_search(const SpaceshipQuery& query, const SearchOptions& options);
SearchPlan plan_search(const OscillatorQuery& query, const SearchOptions& options);
/// For still lifes.
SearchPlan plan_search(std::int64_t cells, const SearchOptions& options);

}  // namespace lifelab
