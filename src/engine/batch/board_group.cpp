#include <algorithm>
#include <cassert>
#include <optional>
#include <vector>

#include "engine/batch/board_runner.hpp"
#include "kernel/group_layout.hpp"
#include "kernel/kernel_rule.hpp"
#include "kernel/sweep_layout.hpp"
#include "support/pages.hpp"
#include "world/background.hpp"
#include "world/rule/rule_definition.hpp"
#include "world/topology.hpp"

namespace lifelab {
namespace {

/// Bit n is the next state where the variables of `GroupRules` have the bits of n.
Word life_like_values(std::uint32_t index) {
  const auto spread = [](Word bits) {  // moves bit n to bit 2n
    bits = (bits | bits << 8) & 0x00FF'00FF;
    bits = (bits | bits << 4) & 0x0F0F'0F0F;
    bits = (bits | bits << 2) & 0x3333'3333;
    return (bits | bits << 1) & 0x5555'5555;
  };
  return spread(index & 511) | spread(index >> 9) << 3;  // a live cell adds 1 to the count
}

/// Writes the coefficients of `GroupRules`, and returns the number of terms.
int write_polynomials(std::span<const Rule> rules, std::size_t lanes, Word* coefficients) {
  const bool are_life_like = std::ranges::all_of(rules, &Rule::is_life_like);
  const int terms = are_life_like ? GroupRules::life_like_terms : GroupRules::table_terms;
  const auto values = [&](const Rule& rule, int first) -> Word {
    if (are_life_like) return life_like_values(rule.index());
    return (RuleDefinition::of(rule).table >> first & RuleTable{~Word{0}}).to_ullong();
  };
  for (std::size_t lane = 0; 64 * lane < rules.size(); ++lane) {
    for (int first = 0; first < terms; first += 64) {
      Bitmap bits{};
      for (std::size_t i = 64 * lane; i < std::min(64 * lane + 64, rules.size()); ++i)
        bits[i % 64] = values(rules[i], first);
      transpose(bits);
      for (int term = first; term < std::min(first + 64, terms); ++term)
        coefficients[term * lanes + lane] = bits[term % 64];
    }
    for (int variable = 1; variable < terms; variable *= 2) {
      for (int term = variable; term < terms; term = (term + 1) | variable)
        coefficients[term * lanes + lane] ^= coefficients[(term - variable) * lanes + lane];
    }
  }
  return terms;
}

/// Steps boards of equal size side by side. A vector holds the same cell of every board, one per
/// bit, so a cell's neighbors are the vectors around it and narrow boards waste no bits. A border
/// of ghost cells copies the cells across each edge.
class BoardGroup final : public BoardRunner {
 public:
  BoardGroup(const Grid& grid, const BatchOptions& options, const Kernel& kernel)
      : grid_(grid),
        options_(options),
        kernel_(kernel),
        rows_(grid.height() + 3),  // includes two ghost rows and the spare row of a `Sweep`
        stack_(grid.width() * grid.height()) {
    const std::size_t row_words = (grid.width() + 2) * kernel.lanes;
    const std::size_t vector_bytes = kernel.lanes * sizeof(Word);
    memory_ = Pages{rows_.size() * row_words * sizeof(Word)};
    if (!options.rules.empty()) coefficients_ = Pages{GroupRules::table_terms * vector_bytes};
    if (options.measure == Measure::changed) counted_ = Pages{stack_.words().size() * vector_bytes};
    if (options.update_probability < 1) held_.resize(stack_.words().size() * kernel.lanes);
    for (std::size_t y = 0; y < rows_.size(); ++y) rows_[y] = memory_.as<Word>() + y * row_words;
    const auto add_ghost = [&](const Cell& place) {
      ghosts_.push_back({place, Topology::resolve(grid, place)});
    };
    for (std::int64_t x = -1; x <= grid.width(); ++x) {
      add_ghost({x, -1});
      add_ghost({x, grid.height()});
    }
    for (std::int64_t y = 0; y < grid.height(); ++y) {
      add_ghost({-1, y});
      add_ghost({grid.width(), y});
    }
  }

  void load(const CellArrays<const std::uint8_t>& boards) override {
    assert(boards.count <= boards_per_group(kernel_));
    boards_ = boards;
    generation_ = 0;
    use_rules(rules_of(options_, boards.index, boards.count));
    for (std::size_t lane = 0; 64 * lane < boards.count; ++lane) {
      // A stride of 0 repeats one board.
      if (lane == 0 || boards.stride != 0) stack_.load(boards.part(64 * lane, 64));
      for_each_word(lane, stack_.words(), [](Word& own, Word word) { own = word; });
    }
  }

  void advance(const BigInt& generations, const std::stop_token& stop) override {
    for (std::int64_t left = generations.to_int64(); left > 0 && !stop.stop_requested(); --left)
      is_random(options_) ? step_randomly() : step();
  }

  void store(const CellArrays<std::uint8_t>& boards) override {
    for (std::size_t lane = 0; 64 * lane < boards.count; ++lane) {
      for_each_word(lane, stack_.words(), [](Word own, Word& word) { word = own; });
      stack_.store(boards.part(64 * lane, 64));
    }
  }

  void count(Measure measure, std::span<std::int32_t> counts) override {
    assert(counts.size() >= boards_per_group(kernel_));
    kernel_.count_group(cells(), measure == Measure::changed ? counted_.as<Word>() : nullptr,
                        counts.data());
  }

 private:
  struct Ghost {
    Cell place;
    std::optional<Cell> source;
  };

  void use_rules(std::span<const Rule> rules) {
    terms_ = 0;
    if (!are_equal(rules)) {
      terms_ = write_polynomials(rules, kernel_.lanes, coefficients_.as<Word>());
    } else if (!shared_rule_ || rule_ != rules[0]) {
      rule_ = rules[0];
      shared_rule_.emplace(without_background(rule_), kernel_);
    }
  }

  void step() {
    for (const auto& [place, source] : ghosts_) {
      source ? std::copy_n(vector_at(*source), kernel_.lanes, vector_at(place))
             : std::fill_n(vector_at(place), kernel_.lanes, 0);
    }
    terms_ == 0 ? sweep() : kernel_.step_group(cells(), {coefficients_.as<Word>(), terms_});
    std::rotate(rows_.begin(), rows_.end() - 1, rows_.end());  // each row was written one higher
  }

  void sweep() {
    shared_rule_->add_work(static_cast<double>(stack_.words().size() * boards_per_group(kernel_)));
    // The sweep sees one torus whose rows run through all the boards in turn. Anything that leaks
    // from one board into the next reaches only the ghost cells.
    kernel_.sweep({.rows = rows_.data(),
                   .height = grid_.height(),
                   .vectors = grid_.width() + 2,
                   .generations = 1,
                   .wraps = true},
                  shared_rule_->at(false));
  }

  void step_randomly() {
    const Chances chances{options_, ++generation_};
    const std::span<Word> drawn = stack_.words();
    const auto held = [&](std::size_t lane) {
      return std::span{held_}.subspan(lane * drawn.size(), drawn.size());
    };
    for (std::size_t lane = 0; !held_.empty() && 64 * lane < boards_.count; ++lane)
      for_each_word(lane, held(lane), [](Word own, Word& word) { word = own; });
    step();
    for (std::size_t lane = 0; 64 * lane < boards_.count; ++lane) {
      if (!held_.empty()) {
        draw(chances.updates, lane);
        const Word* updated = drawn.data();
        for_each_word(lane, held(lane),
                      [&](Word& own, Word old) { own = old ^ ((old ^ own) & *updated++); });
      }
      if (options_.noise > 0) {
        draw(chances.flips, lane);
        for_each_word(lane, drawn, [](Word& own, Word flipped) { own ^= flipped; });
      }
    }
  }

  /// Fills the stack with the random cells of one lane's boards.
  void draw(const RandomCells& random, std::size_t lane) {
    const auto boards = boards_.part(64 * lane, 64);
    const std::span<Word> words = stack_.words();
    for (std::size_t first = 0; first < words.size(); first += 64) {
      Bitmap bits{};
      for (std::size_t i = 0; i < boards.count; ++i)
        bits[i] = random.word(first / 64, boards.index + i);
      transpose(bits);
      std::copy_n(bits.begin(), std::min<std::size_t>(words.size() - first, 64), &words[first]);
    }
  }

  [[nodiscard]] GroupCells cells() const { return {rows_.data(), grid_.width(), grid_.height()}; }

  /// The vector of a cell, which may be a ghost.
  [[nodiscard]] Word* vector_at(const Cell& cell) const {
    return rows_[cell.y + 1] + (cell.x + 1) * kernel_.lanes;
  }

  /// Calls `visit` with one lane of each cell's vector, and with that cell's item of `words`.
  template <typename Visit>
  void for_each_word(std::size_t lane, std::span<Word> words, const Visit& visit) {
    const std::int64_t width = grid_.width();
    const std::int64_t lanes = kernel_.lanes;
    for (std::int64_t y = 0; y < grid_.height(); ++y) {
      Word* const row = vector_at({0, y}) + lane;
      for (std::int64_t x = 0; x < width; ++x) visit(row[x * lanes], words[y * width + x]);
    }
  }

  Grid grid_;
  const BatchOptions& options_;
  const Kernel& kernel_;
  Rule rule_;
  std::optional<KernelRules> shared_rule_;  // for `rule_`
  Pages coefficients_;
  int terms_ = 0;  // 0 if the boards share one rule
  std::vector<Ghost> ghosts_;
  Pages memory_;
  std::vector<Word*> rows_;
  BitStack stack_;
  CellArrays<const std::uint8_t> boards_{};
  std::uint64_t generation_ = 0;  // counted only in a random run
  Pages counted_;                 // the cells at the last `count`
  std::vector<Word> held_;        // the cells before a step, lane after lane
};

}  // namespace

std::unique_ptr<BoardRunner> make_board_group(const Grid& grid, const BatchOptions& options,
                                              const Kernel& kernel) {
  return std::make_unique<BoardGroup>(grid, options, kernel);
}

}  // namespace lifelab
