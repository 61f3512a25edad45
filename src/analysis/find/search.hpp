// Pattern search. A `Needle` is a pattern in all its `Form`s, and a `Matcher` finds those in one
// square of a world. A `Search` does so for each distinct square, and stores the results in a tree
// with the same sharing as the world's. So it can count far more matches than it could list.
// isolation.hpp decides whether cells are isolated, for both the search and parts.cpp.
#pragma once

#include <array>
#include <deque>
#include <functional>
#include <unordered_map>

#include <lifelab/find.hpp>

#include "analysis/find/matcher.hpp"

namespace lifelab {

class Search {
 public:
  /// This and `matches` throw what `find` does.
  Search(const World& needle, const World& world, AnalysisContext context);
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  ~Search() = default;

  [[nodiscard]] std::int64_t phases() const { return needle_.phases; }
  [[nodiscard]] const BigInt& count() const { return count_; }
  [[nodiscard]] std::vector<Match> matches(std::optional<std::uint64_t> limit) const;

 private:
  /// The occurrences in one square: its own hits, or else those of its quadrants.
  struct Found {
    BigInt count{};
    std::vector<Matcher::Hit> hits{};
    std::array<const Found*, 4> quadrants{};
  };
  /// Takes a form and the top-left of its bounds, and returns whether to continue.
  using Visit = std::function<bool(const Form&, const Offset&)>;

  void search_world();
  /// These two return null if there are none.
  const Found* search(const Surroundings& around, int level);
  const Found* search_anew(const Surroundings& around, int level);
  /// Reports progress, and throws on a stop or if the memory has run out.
  void report();
  void for_each(const Visit& visit) const;
  bool visit_all(const Found* found, int level, const Offset& corner, const Visit& visit) const;

  AnalysisContext context_;
  World world_;
  Needle needle_;
  Matcher matcher_;
  std::deque<Found> found_;
  std::unordered_map<Surroundings, const Found*, Surroundings::Hash> known_;
  const Found* all_ = nullptr;
  int level_ = 0;  // these two describe the square that covers everything
  Offset corner_;
  BigInt count_;
  BigInt cells_done_;
  std::size_t hits_held_ = 0;
  std::size_t next_look_at_memory_ = 0;
};

}  // namespace lifelab
