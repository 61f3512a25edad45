#pragma once

#include <filesystem>

#include "job/save_schedule.hpp"
#include "search/tree_search.hpp"

namespace lifelab {

/// A search that resumes from `options.checkpoint` and saves itself there, if that is set.
class ResumableSearch : public TreeSearch {
 public:
  ResumableSearch(SearchPlan plan, const SearchOptions& options);

  void run(const Receiver& receive, const Control& control) override;

 private:
  std::filesystem::path path_;
  SaveSchedule schedule_;
};

}  // namespace lifelab
