#include <utility>

#include "search/searcher.hpp"

namespace lifelab {

Search::Search(std::unique_ptr<Searcher> searcher) : searcher_(std::move(searcher)) {}
Search::Search(Search&& other) noexcept = default;
Search& Search::operator=(Search&& other) noexcept = default;
Search::~Search() = default;

void Search::run(const std::function<void(const World&)>& on_find, const Control& control) {
  const auto receive = [&](const World& find) {
    on_find(find);
    return true;
  };
  searcher_->run(receive, control);
}

std::optional<World> Search::next(const Control& control) {
  std::optional<World> first;
  const auto receive = [&](const World& find) {
    first = find;
    return false;
  };
  searcher_->run(receive, control);
  return first;
}

const SearchStatus& Search::status() const { return searcher_->status; }

}  // namespace lifelab
