#include "search/box/box_explorer.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <optional>
#include <utility>

#include <lifelab/error.hpp>

namespace lifelab {
namespace {

/// The assignments that make one unit of a budget, and the units that verifying a find costs.
constexpr std::int64_t box_assignments_per_unit = 6;
constexpr std::int64_t box_find_cost = 100;

std::uint32_t box_guess_at(const Task& task, std::size_t i) {
  return std::uint32_t{task[i]} << 16 | task[i + 1];
}

/// Two independent hashes of a frontier. One chooses its place in the table, and the other is
/// stored.
struct FrontierKey {
  Word place = 0;
  Word check = 0;  ///< 0 if there is no frontier

  void add(Word value) {
    place = mix(place + value + 1);
    check = mix(check ^ value);
  }
};

/// A depth-first search of one layout.
class BoxWalk {
 public:
  BoxWalk(const BoxProblem& problem, std::size_t number)
      : problem_(problem),
        number_(number),
        layout_(problem.layouts[number]),
        cells_(layout_, problem.deductions),
        populations_(layout_.period) {}

  void explore(const Task& task, Exploration& exploration) {
    exploration_ = &exploration;
    work_ = 0;
    if (replay(task)) visit(0, 0);
    while (!guesses_.empty()) {
      Guess& guess = guesses_.back();
      if (guess.value == Value::dead) {
        remember(guess);
        guesses_.pop_back();
        continue;
      }
      if (work_ / box_assignments_per_unit >= exploration.budget ||
          (problem_.stops_at_find && !exploration.found.empty()))
        return hand_back(task);
      guess.value = guess.value == Value::unknown ? Value::live : Value::dead;
      undo_to(guess.trail_size);
      comparisons_.resize(guess.comparisons_end);
      for (std::size_t i = guess.comparisons_begin; i < guess.comparisons_end; ++i)
        comparisons_.push_back(comparisons_[i]);
      if (cells_.assume(guess.variable, guess.value))
        visit(guess.first_unknown, guess.comparisons_end);
    }
  }

 private:
  using Value = BoxLayout::Value;
  using Comparison = BoxLayout::Comparison;

  /// A node of the tree, and the state to return to before each of its two branches.
  struct Guess {
    int variable = -1;
    Value value = Value::unknown;  // that of the current branch: first live, then dead
    int first_unknown = 0;
    std::size_t trail_size = 0;
    std::size_t comparisons_begin = 0;
    std::size_t comparisons_end = 0;
    FrontierKey key{};
    FrontierKey bounded_key{};  // the same with the room left under the population bound
    std::int64_t finds = 0;
    std::int64_t cuts = 0;
  };

  bool replay(const Task& task) {
    guesses_.clear();
    comparisons_ = layout_.comparisons;
    undo_to(0);
    bool is_consistent = cells_.restart();
    for (std::size_t i = 1; is_consistent && i < task.size(); i += 2) {
      const auto variable = static_cast<int>(box_guess_at(task, i) / 2);
      const Value value = box_guess_at(task, i) % 2 == 0 ? Value::live : Value::dead;
      is_consistent = cells_[variable] == Value::unknown ? cells_.assume(variable, value)
                                                         : cells_[variable] == value;
    }
    return is_consistent;
  }

  void hand_back(Task path) {
    const auto add = [&](Task task, int variable, Value value) {
      task.push_back(static_cast<std::uint16_t>(variable >> 15));
      task.push_back(static_cast<std::uint16_t>(2 * variable + (value == Value::dead ? 1 : 0)));
      return task;
    };
    std::vector<Task>& rest = exploration_->rest;
    for (const Guess& guess : guesses_) {
      if (guess.value != Value::dead) rest.push_back(add(path, guess.variable, Value::dead));
      if (guess.value == Value::unknown) rest.push_back(add(path, guess.variable, Value::live));
      path = add(std::move(path), guess.variable, guess.value);
    }
    std::ranges::reverse(rest);
  }

  /// Draws all conclusions at a new node. Unless it fails or is a find, that adds a guess.
  void visit(int parent_unknown, std::size_t comparisons_begin) {
    work_ += box_assignments_per_unit;
    Guess guess{.first_unknown = parent_unknown,
                .comparisons_begin = comparisons_begin,
                .finds = finds_,
                .cuts = cuts_};
    int& first = guess.first_unknown;
    do {
      if (!compare(comparisons_begin, first >= layout_.reflections_end) || is_too_large()) return;
      while (first < layout_.size && cells_[first] != Value::unknown) ++first;
      if (first == layout_.size) {
        // The comparisons have not all seen what the others forced.
        if (compare(comparisons_begin, false)) report();
        return;
      }
      const bool is_new_cell = first - first % layout_.period > parent_unknown;
      if (is_new_cell && guess.key.check == 0 && is_known_to_fail(guess)) return;
      if (!look_ahead(guess)) return;
    } while (guess.variable < 0 || cells_[guess.variable] != Value::unknown);
    guess.trail_size = cells_.trail().size();
    guess.comparisons_end = comparisons_.size();
    guesses_.push_back(guess);
  }

  /// Tries both values of the next few variables. If one fails, the other is certain. The variable
  /// whose values both have many consequences is the best to guess.
  bool look_ahead(Guess& guess) {
    std::size_t best = 0;
    guess.variable = -1;
    for (int i = guess.first_unknown, left = 2 * layout_.period + 2; i < layout_.size && left > 0;
         ++i) {
      if (cells_[i] != Value::unknown) continue;
      --left;
      const std::size_t before = cells_.trail().size();
      const auto consequences = [&](Value value) {
        const bool is_possible = cells_.assume(i, value);
        const std::size_t count = cells_.trail().size() - before;
        work_ += static_cast<std::int64_t>(count);
        cells_.undo_to(before);
        return is_possible ? count : 0;
      };
      const std::size_t if_live = consequences(Value::live);
      const std::size_t score = if_live == 0 ? 0 : if_live * consequences(Value::dead);
      if (score == 0 && !cells_.assume(i, if_live == 0 ? Value::dead : Value::live)) return false;
      if (score > best) {
        best = score;
        guess.variable = i;
      }
    }
    return true;
  }

  /// Advances the comparisons from `begin` on, and drops those that are settled.
  bool compare(std::size_t begin, bool drops_reflections) {
    std::size_t kept = begin;
    for (std::size_t i = begin; i < comparisons_.size(); ++i) {
      Comparison comparison = comparisons_[i];
      const std::optional<bool> verdict = advance(comparison);
      if (verdict == false) return false;
      if (!verdict && (comparison.must_differ || !drops_reflections))
        comparisons_[kept++] = comparison;
    }
    comparisons_.resize(kept);
    return true;
  }

  /// Whether the comparison holds, if that is known yet.
  std::optional<bool> advance(Comparison& comparison) {
    const std::vector<int>& sources = layout_.images[comparison.image].source;
    for (int& own = comparison.cursor; own < layout_.size; ++own) {
      int other = sources[own];
      other += comparison.delay -
               (layout_.phases[other] + comparison.delay >= layout_.period ? layout_.period : 0);
      if (other == own) continue;
      const Value mine = cells_[own];
      const Value theirs = cells_[other];
      if (mine != Value::unknown && theirs != Value::unknown) {
        if (mine != theirs) return mine == Value::live || !comparison.must_lead;
      } else if (comparison.must_lead && mine == Value::dead) {
        if (!cells_.assume(other, Value::dead)) return false;
      } else if (comparison.must_lead && theirs == Value::live) {
        if (!cells_.assume(own, Value::live)) return false;
      } else {
        return std::nullopt;
      }
    }
    return !comparison.must_differ;
  }

  /// What is left to do depends only on the frontier, the values beyond it, and the comparisons.
  /// So a frontier that failed once fails again, whatever still lifes lie behind it.
  bool is_known_to_fail(Guess& guess) {
    int first = layout_.frontiers[guess.first_unknown];
    FrontierKey key;
    key.add(Word{number_} << 32 | guess.first_unknown);
    for (std::size_t i = guess.comparisons_begin; i < comparisons_.size(); ++i) {
      const auto [cursor, image, delay, must_lead, must_differ] = comparisons_[i];
      first = std::min(first, layout_.images[image].first_read[cursor]);
      key.add(Word(cursor) << 16 | image << 8 | delay);
    }
    if (first == 0 || exploration_->is_splitting) return false;
    for (int i = first; i < layout_.size; i += sizeof(Word)) {
      Word values = 0;
      std::memcpy(&values, &cells_.values()[i], sizeof values);
      key.add(values);
    }
    work_ += (layout_.size - first) / 32;
    guess.key = key;
    if (is_dead_end(key)) return true;
    if (!is_bounded()) return false;
    for (const std::int64_t population : populations_)
      key.add(exploration_->population_bound - population);
    guess.bounded_key = key;
    cuts_ += is_dead_end(key) ? 1 : 0;
    return cuts_ != guess.cuts;
  }

  [[nodiscard]] std::atomic<Word>& entry_for(const FrontierKey& key) const {
    return problem_.dead_ends[key.place & (problem_.dead_ends.size() - 1)];
  }
  [[nodiscard]] bool is_dead_end(const FrontierKey& key) const {
    return entry_for(key).load(std::memory_order_relaxed) == key.check;
  }
  void remember(const Guess& guess) const {
    const FrontierKey& key = cuts_ == guess.cuts ? guess.key : guess.bounded_key;
    if (key.check != 0 && finds_ == guess.finds)
      entry_for(key).store(key.check, std::memory_order_relaxed);
  }

  [[nodiscard]] bool is_bounded() const { return exploration_->population_bound <= most_cells; }

  bool is_too_large() {
    if (!is_bounded()) return false;
    while (counted_ < cells_.trail().size()) count(cells_.trail()[counted_++], 1);
    const bool is_cut = std::ranges::min(populations_) >= exploration_->population_bound;
    cuts_ += is_cut ? 1 : 0;
    return is_cut;
  }

  void count(int variable, int sign) {
    if (cells_[variable] != Value::live) return;
    populations_[layout_.phases[variable]] += sign * std::ssize(layout_.cells_of(variable));
  }

  void undo_to(std::size_t trail_size) {
    while (counted_ > trail_size) count(cells_.trail()[--counted_], -1);
    cells_.undo_to(trail_size);
  }

  void report() {
    Cells found;
    for (int i = 0; i < layout_.size; ++i) {
      if (cells_[i] != Value::live || layout_.phases[i] != 0) continue;
      for (const Cell& cell : layout_.cells_of(i)) found.push_back({cell});
    }
    exploration_->found.push_back(in_order(std::move(found)));
    ++finds_;
    work_ += box_find_cost * box_assignments_per_unit;
  }

  static constexpr std::int64_t most_cells = std::numeric_limits<int>::max();

  const BoxProblem& problem_;
  std::size_t number_;
  const BoxLayout& layout_;
  BoxCells cells_;
  Exploration* exploration_ = nullptr;
  std::vector<Guess> guesses_;
  std::vector<Comparison> comparisons_;    // the open ones of each guess, and then the current ones
  std::vector<std::int64_t> populations_;  // of each phase, over the start of the trail
  std::size_t counted_ = 0;                // the length of that start
  std::int64_t finds_ = 0;
  std::int64_t cuts_ = 0;  // nodes that the population bound has pruned
  std::int64_t work_ = 0;  // in assignments
};

class BoxExplorer final : public Explorer {
 public:
  explicit BoxExplorer(const BoxProblem& problem) : problem_(problem) {
    for (std::size_t i = 0; i < problem.layouts.size(); ++i) walks_.emplace_back(problem, i);
  }

  void explore(const Task& task, Exploration& exploration) override {
    if (task.empty()) {
      for (std::size_t i = 0; i < walks_.size(); ++i)
        exploration.rest.push_back({static_cast<std::uint16_t>(i)});
      return;
    }
    bool is_valid = task.size() % 2 != 0 && task.front() < walks_.size();
    for (std::size_t i = 1; is_valid && i < task.size(); i += 2)
      is_valid = std::cmp_less(box_guess_at(task, i) / 2, problem_.layouts[task.front()].size);
    if (!is_valid) throw Error("the saved search has a task that is not part of this search");
    walks_[task.front()].explore(task, exploration);
  }

 private:
  const BoxProblem& problem_;
  std::vector<BoxWalk> walks_;
};

}  // namespace

std::unique_ptr<Explorer> box_explorer(const BoxProblem& problem) {
  return std::make_unique<BoxExplorer>(problem);
}

}  // namespace lifelab
