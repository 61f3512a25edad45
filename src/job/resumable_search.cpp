// The body of the checkpoint is a line that names the search, and then the search's snapshot.
#include "job/resumable_search.hpp"

#include "job/sealed_file.hpp"

namespace lifelab {
namespace {

/// Its version also covers the order of a plan's stages, and each space's encoding of its tasks.
constexpr SealedFile search_file{"search", "1\n", "\n"};

std::string_view snapshot_in(std::string_view body, const std::string& identity) {
  if (consume(body, identity + '\n')) return body;
  const auto query = [](std::string_view line) { return line.substr(0, line.find(", MAP")); };
  if (query(body) == query(identity)) throw Error("it is the checkpoint of another rule");
  throw Error("it is the checkpoint of another search: " + printable(query(body).substr(0, 200)));
}

template <typename Query>
Search resumable_search_for(const Query& query, const SearchOptions& options) {
  return Search{std::make_unique<ResumableSearch>(plan_search(query, options), options)};
}

}  // namespace

ResumableSearch::ResumableSearch(SearchPlan plan, const SearchOptions& options)
    : TreeSearch(std::move(plan), options), path_(options.checkpoint) {
  if (path_.empty()) return;
  check_checkpoint_path(path_);
  std::optional<std::string> stored;
  search_file.load(path_, [&](std::string_view body) { stored = snapshot_in(body, identity()); });
  if (stored) restore(*stored);
}

void ResumableSearch::run(const Receiver& receive, const Control& control) {
  if (path_.empty() || status.is_finished) return TreeSearch::run(receive, control);
  const auto save = [&] {
    schedule_.attempt([&] { search_file.save(path_, identity() + '\n' + snapshot()); },
                      control.on_warning);
  };
  Control saving = control;
  saving.on_progress = [&](const Progress& progress) {
    control.report(progress);
    if (schedule_.is_due()) save();
  };
  try {
    TreeSearch::run(receive, saving);
  } catch (...) {
    save();
    throw;
  }
  if (status.is_finished || control.is_stopped() || schedule_.is_due()) save();
}

Search search_spaceship(const SpaceshipQuery& query, const SearchOptions& options) {
  return resumable_search_for(query, options);
}

Search search_oscillator(const OscillatorQuery& query, const SearchOptions& options) {
  return resumable_search_for(query, options);
}

Search search_still_life(std::int64_t cells, const SearchOptions& options) {
  return resumable_search_for(cells, options);
}

}  // namespace lifelab
