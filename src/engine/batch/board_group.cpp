#include <algorithm>
#include <cassert>
#include <optional>
#include <vector>

#include "engine/batch/board_runner.hpp"
#include "kernel/kernel_rule.hpp"
#include "kernel/sweep_layout.hpp"
#include "support/pages.hpp"
#include "world/background.hpp"
#include "world/topology.hpp"

namespace lifelab {
namespace {

/// Steps boards of equal size side by side. A vector holds the same cell of every board, one per
/// bit, so a cell's neighbors are the vectors around it and narrow boards waste no bits. A border
/// of ghost cells copies the cells across each edge.
class BoardGroup final : public BoardRunner {
 public:
  BoardGroup(const Grid& grid, const Rule& rule, const Kernel& kernel)
      : grid_(grid),
        kernel_(kernel),
        rules_(without_background(rule), kernel),
        rows_(grid.height() + 3),  // includes two ghost rows and the spare row of a `Sweep`
        stack_(grid.width() * grid.height()) {
    const std::size_t row_words = (grid.width() + 2) * kernel.lanes;
    memory_ = Pages{rows_.size() * row_words * sizeof(Word)};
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
    for (std::size_t first = 0; first < boards.count; first += 64) {
      stack_.load(boards.part(first, 64));
      for_each_word(first / 64, [](Word& own, Word word) { own = word; });
    }
  }

  void advance(const BigInt& generations, const std::stop_token& stop) override {
    for (std::int64_t left = generations.to_int64(); left > 0 && !stop.stop_requested(); --left)
      step();
  }

  void store(const CellArrays<std::uint8_t>& boards) override {
    for (std::size_t first = 0; first < boards.count; first += 64) {
      for_each_word(first / 64, [](Word own, Word& word) { word = own; });
      stack_.store(boards.part(first, 64));
    }
  }

 private:
  struct Ghost {
    Cell place;
    std::optional<Cell> source;
  };

  void step() {
    for (const auto& [place, source] : ghosts_) {
      source ? std::copy_n(vector_at(*source), kernel_.lanes, vector_at(place))
             : std::fill_n(vector_at(place), kernel_.lanes, 0);
    }
    rules_.add_work(static_cast<double>(stack_.words().size() * boards_per_group(kernel_)));
    // The sweep sees one torus whose rows run through all the boards in turn. Anything that leaks
    // from one board into the next reaches only the ghost cells.
    kernel_.sweep({.rows = rows_.data(),
                   .height = grid_.height(),
                   .vectors = grid_.width() + 2,
                   .generations = 1,
                   .wraps = true},
                  rules_.at(false));
    std::rotate(rows_.begin(), rows_.end() - 1,
                rows_.end());  // the sweep wrote each row one higher
  }

  /// The vector of a cell, which may be a ghost.
  [[nodiscard]] Word* vector_at(const Cell& cell) const {
    return rows_[cell.y + 1] + (cell.x + 1) * kernel_.lanes;
  }

  /// Calls `visit` with one lane of each cell's vector, and with that cell's word of the stack.
  template <typename Visit>
  void for_each_word(std::size_t lane, const Visit& visit) {
    const std::int64_t width = grid_.width();
    const std::int64_t lanes = kernel_.lanes;
    for (std::int64_t y = 0; y < grid_.height(); ++y) {
      Word* const row = vector_at({0, y}) + lane;
      Word* const words = &stack_.words()[y * width];
      for (std::int64_t x = 0; x < width; ++x) visit(row[x * lanes], words[x]);
    }
  }

  Grid grid_;
  const Kernel& kernel_;
  KernelRules rules_;
  std::vector<Ghost> ghosts_;
  Pages memory_;
  std::vector<Word*> rows_;
  BitStack stack_;
};

}  // namespace

std::unique_ptr<BoardRunner> make_board_group(const Grid& grid, const Rule& rule,
                                              const Kernel& kernel) {
  return std::make_unique<BoardGroup>(grid, rule, kernel);
}

}  // namespace lifelab
