#pragma once

#include <array>
#include <deque>
#include <map>
#include <span>
#include <string>

#include "format/boards/marks.hpp"
#include "format/reading.hpp"

namespace lifelab {

/// Collects the rows of a board: a picture, a table or a nested list. Which mark is the live one is
/// known only when all have been seen. So each mark's cells go into a layer of their own, and
/// `finish` gives each layer a state.
class BoardBuilder {
 public:
  /// With `usual_marks_only` no marks are compared: each has its usual meaning or is rejected.
  explicit BoardBuilder(Reading& reading, bool usual_marks_only = false)
      : reading_(reading), usual_marks_only_(usual_marks_only) {}

  /// Adds a row in which each character is a cell, or a blank.
  void add_characters(std::string_view row);
  /// Adds a row in which each field is a cell. An empty field is dead.
  void add_fields(std::span<const std::string_view> row);
  void skip_rows(std::int64_t count) {
    y_ += count;
    last_line_ = 0;
  }
  [[nodiscard]] bool has_dead_mark() const { return has_dead_mark_; }
  [[nodiscard]] bool has_even_rows() const { return is_full_; }
  /// The pattern, whose frame is the board.
  Pattern finish();

 private:
  struct Layer {
    std::string mark;
    Weight weight = Weight::unknown;
    std::uint64_t line = 0;  // where the mark first appears
    std::uint64_t column = 0;
    int state = 0;  // set by `finish`, or by the mark itself
    bool may_be_live = true;
    // Blanks are padding in `. O .` and dead cells in `O O`, so both readings are kept.
    QuadtreeBuilder padded{};
    QuadtreeBuilder spaced{};
    Word word = 0;  // up to 64 cells buffered for `padded`
  };
  /// The positions of a row's marks, counting blanks.
  struct RowShape {
    std::int64_t marks = 0;
    std::int64_t first = 0;
    std::int64_t end = 0;
    bool operator==(const RowShape&) const = default;
  };

  Layer& layer_for(std::string_view mark);
  Layer& add_layer(std::string_view mark);
  void store_words(std::int64_t column);
  void end_row(const RowShape& shape);
  [[noreturn]] void fail_on_mark(const Layer& layer) const;
  void choose_states();
  [[noreturn]] void fail_as_ambiguous(const Layer& light, const Layer& heavy) const;
  [[nodiscard]] Weight lightest_live_weight() const;
  [[nodiscard]] Weight weight_of_live_mark(const Layer& light, const Layer& heavy) const;
  void check_layout(bool blanks_are_cells) const;

  Reading& reading_;
  bool usual_marks_only_;
  std::deque<Layer> layers_;
  std::array<Layer*, 256> layer_of_byte_{};
  bool has_dead_mark_ = false;
  bool blanks_may_be_cells_ = true;

  std::int64_t y_ = 0;
  std::int64_t rows_ = 0;  // rows that have marks
  std::int64_t height_ = 0;
  std::int64_t padded_width_ = 0;
  std::int64_t spaced_width_ = 0;
  RowShape first_shape_;
  bool has_blanks_ = false;
  bool has_blank_row_ = false;              // between two rows of a picture
  bool is_full_ = true;                     // all rows have the same shape
  std::array<bool, 2> has_parity_{};        // whether a mark is in an even / odd column
  std::uint64_t last_line_ = 0;             // of the latest row
  std::optional<std::uint64_t> line_step_;  // from the first row to the second
  // The first line of each kind, or 0.
  std::uint64_t ragged_line_ = 0;
  std::uint64_t indented_line_ = 0;
  std::uint64_t tab_line_ = 0;
  std::uint64_t gap_line_ = 0;
};

/// Collects cells that a file lists by their coordinates, each optionally with a state.
class ListedCells {
 public:
  explicit ListedCells(Reading& reading) : reading_(reading) {}

  /// `state` is a number, or a mark such as `True`. Fails if it is neither.
  void add(const Cell& cell, std::string_view state = "1");
  Pattern finish();

 private:
  Reading& reading_;
  std::map<int, QuadtreeBuilder> by_state_;
};

}  // namespace lifelab
