// The checkpoint is a label with its version, a line that names the search, the search's snapshot,
// and a seal over all of these.
#include "job/resumable_search.hpp"

#include <fstream>
#include <iterator>

#include "format/seal.hpp"
#include "support/file_error.hpp"

namespace lifelab {
namespace {

constexpr std::string_view search_label = "lifelab search checkpoint ";
/// It also covers the order of a plan's stages, and each space's encoding of its tasks.
constexpr std::string_view search_version = "1\n";

std::string search_seal(std::string_view body) {
  return fmt::format("\nend {:016x}\n", hash_of(body));
}

std::string stored_snapshot(const std::filesystem::path& path, const std::string& identity) {
  std::ifstream file{path, std::ios::binary};
  if (!file) throw file_error("cannot read", path_text(path));
  std::string bytes(search_label.size(), '\0');
  file.read(bytes.data(), std::ssize(bytes));
  if (bytes != search_label) refuse_checkpoint(path, "it is not the checkpoint of a search");
  bytes.append(std::istreambuf_iterator<char>{file}, {});
  if (!std::string_view{bytes}.substr(search_label.size()).starts_with(search_version))
    refuse_checkpoint(path, "it is a checkpoint of another version of lifelab");
  std::string_view body = std::string_view{bytes}.substr(0, bytes.size() - search_seal("").size());
  if (!bytes.ends_with(search_seal(body)) || !consume(body, search_label) ||
      !consume(body, search_version))
    refuse_checkpoint(path, "the checkpoint is damaged");
  if (!body.starts_with(identity + '\n')) {
    const auto query = [](std::string_view line) { return line.substr(0, line.find(", MAP")); };
    refuse_checkpoint(path, query(body) == query(identity)
                                ? "it is the checkpoint of another rule"
                                : "it is the checkpoint of another search: " +
                                      printable(query(body).substr(0, 200)));
  }
  return std::string{body.substr(identity.size() + 1)};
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
  if (!is_missing_or_empty(path_)) restore(stored_snapshot(path_, identity()));
}

void ResumableSearch::run(const Receiver& receive, const Control& control) {
  if (path_.empty() || status.is_finished) return TreeSearch::run(receive, control);
  const auto save = [&] {
    schedule_.attempt(
        [&] {
          std::string bytes = fmt::format("{}{}{}\n", search_label, search_version, identity());
          bytes += snapshot();
          save_bytes(path_, bytes += search_seal(bytes));
        },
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
