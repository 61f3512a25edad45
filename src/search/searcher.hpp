// A public `Search` wraps a `Searcher`. Most are a `TreeSearch`, which follows a `SearchPlan`
// through one or more `SearchSpace`s. Whatever its method, a searcher passes its patterns through
// `Finds`, which verifies them and decides which are results.
#pragma once

#include <functional>

#include <lifelab/search.hpp>

namespace lifelab {

class Searcher {
 public:
  /// Receives a result, and returns whether the search should continue.
  using Receiver = std::function<bool(const World&)>;

  virtual ~Searcher() = default;
  /// As `Search::run`. Once `receive` has returned false, later results wait for the next call.
  virtual void run(const Receiver& receive, const Control& control) = 0;

  /// Only the thread that calls `run` may change this.
  SearchStatus status;
};

}  // namespace lifelab
