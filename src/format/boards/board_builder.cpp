#include "format/boards/board_builder.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "format/detection/line_kinds.hpp"
#include "support/text.hpp"
#include "world/tree/set_operations.hpp"

namespace lifelab {
namespace {

/// Borders, brackets and the signs of other formats are no marks. Nor are most words.
bool can_be_mark(std::string_view mark) {
  if (weight_of(mark) != Weight::unknown || is_integer(mark)) return true;
  return character_length(mark) == mark.size() && printable(mark) == mark &&
         mark.find_first_of("|[](){}<>\"',;$\\") == nowhere;
}

}  // namespace

void BoardBuilder::add_characters(std::string_view row) {
  row = row.substr(0, row.find_last_not_of(" \t") + 1);
  if (tab_line_ == 0 && row.find('\t') != nowhere) tab_line_ = reading_.lines.number();
  RowShape shape;
  for (; !row.empty(); ++shape.end) {
    Layer* layer = layer_of_byte_[static_cast<unsigned char>(row.front())];
    if (layer != nullptr) {
      row.remove_prefix(1);
    } else if (is_blank(row.front())) {
      has_blanks_ = true;
      shape.first += shape.marks == 0 ? 1 : 0;
      row.remove_prefix(1);
      continue;
    } else {
      layer = &layer_for(consume_character(row));
    }
    layer->word |= Word{1} << (shape.marks & 63);
    if (blanks_may_be_cells_) {
      layer->spaced.add({shape.end, y_});
      has_parity_[shape.end % 2] = true;
    }
    if ((++shape.marks & 63) == 0) store_words(shape.marks / 64 - 1);
  }
  store_words(shape.marks / 64);
  padded_width_ = std::max(padded_width_, shape.marks);
  spaced_width_ = std::max(spaced_width_, shape.end);
  if (indented_line_ == 0 && rows_ != 0 && shape.marks != 0 && shape.first != first_shape_.first)
    indented_line_ = reading_.lines.number();
  end_row(shape);
}

void BoardBuilder::add_fields(std::span<const std::string_view> row) {
  blanks_may_be_cells_ = false;
  RowShape shape;
  for (std::int64_t x = 0; x < std::ssize(row); ++x) {
    if (row[x].empty()) continue;
    Layer& layer = layer_for(row[x].size() == 1 ? row[x] : without_zero_fraction(row[x]));
    if (layer.may_be_live) layer.padded.add({x, y_});
    if (shape.marks++ == 0) shape.first = x;
    shape.end = x + 1;
  }
  has_blanks_ |= shape.marks != shape.end;
  padded_width_ = std::max(padded_width_, shape.end);
  end_row(shape);
}

void BoardBuilder::store_words(std::int64_t column) {
  for (Layer& layer : layers_) {
    if (layer.may_be_live) layer.padded.add_word(column, y_, layer.word);
    layer.word = 0;
  }
}

void BoardBuilder::end_row(const RowShape& shape) {
  for (Layer& layer : layers_) {
    reading_.allow_memory(layer.padded);
    reading_.allow_memory(layer.spaced);
  }
  ++y_;
  // Rows follow at an even distance in the file, unless a comment or a gap starts another board.
  const std::uint64_t line = reading_.lines.number();
  if (const std::uint64_t before = std::exchange(last_line_, line); before != 0) {
    if (!line_step_) line_step_ = line - before;
    if (gap_line_ == 0 && shape.marks != 0 && line_step_ != 0 && line - before > *line_step_)
      gap_line_ = line;
  }
  if (shape.marks == 0) return;
  if (rows_++ == 0) {
    first_shape_ = shape;
    top_ = y_ - 1;
  }
  height_ = y_;
  is_full_ &= shape == first_shape_;
  if (ragged_line_ == 0 && shape.marks != first_shape_.marks)
    ragged_line_ = reading_.lines.number();
}

BoardBuilder::Layer& BoardBuilder::layer_for(std::string_view mark) {
  const auto is_same = [&](const Layer& layer) {
    return layer.mark == mark || (mark.size() > 1 && to_lower(layer.mark) == to_lower(mark));
  };
  const auto found = std::ranges::find_if(layers_, is_same);
  return found != layers_.end() ? *found : add_layer(mark);
}

BoardBuilder::Layer& BoardBuilder::add_layer(std::string_view mark) {
  const Lines& lines = reading_.lines;
  Layer& added = layers_.emplace_back(
      Layer{std::string{mark}, weight_of(mark), lines.number(), lines.column_of(mark.data())});
  if (!can_be_mark(mark)) refuse(added);
  if (const auto byte = static_cast<unsigned char>(mark[0]); mark.size() == 1 && byte < 0x80)
    layer_of_byte_[byte] = &added;
  // Three marks or more cannot be compared, so each needs a meaning of its own.
  if (usual_marks_only_ || layers_.size() > 2) {
    if (usual_meaning(added.weight) == Mark::unknown) refuse(added);
    for (const Layer& layer : layers_) {
      if (usual_meaning(layer.weight) == Mark::unknown) refuse(layer);
    }
  }
  // Stop drawing what is dead for certain: on a large board that is most of the work.
  const Weight heaviest = std::ranges::max_element(layers_, {}, &Layer::weight)->weight;
  for (Layer& layer : layers_) {
    has_dead_mark_ |= layer.weight <= Weight::hollow;
    layer.may_be_live = layer.weight > Weight::hollow ||
                        (layer.weight == Weight::hollow && heaviest == Weight::hollow);
    blanks_may_be_cells_ &= layer.may_be_live;
  }
  return added;
}

void BoardBuilder::refuse(const Layer& layer) const {
  const bool is_one_character =
      std::max<std::size_t>(character_length(layer.mark), 1) == layer.mark.size();
  std::string cause = (is_one_character ? describe_character(layer.mark) : quote(layer.mark)) +
                      " is neither a live mark (O * @ X # 1) nor a dead one (. 0 - _)";
  if (layers_.size() > 2 && !usual_marks_only_) cause += ", and the board has two other marks";
  if (layer.mark == "|" || layer.mark == "+" || layer.mark.starts_with("\xE2\x94") ||
      layer.mark.starts_with("\xE2\x95"))
    cause += "; if it draws a border, remove that";  // the bytes start the box-drawing characters
  if (layer.mark == "...")
    cause = "'...' stands for cells that were left out; print the whole board";
  reading_.lines.fail_at(layer.line, cause, layer.column);
}

/// Returns the weight of the lightest live mark.
Weight BoardBuilder::tell_apart(const Layer& light, const Layer& heavy) const {
  const Lines& lines = reading_.lines;
  if (light.weight >= Weight::ring && !is_full_) {
    lines.warn(0, "all the marks in the picture are live ones; draw dead cells with '.'");
    return Weight::ring;
  }
  if (light.weight == heavy.weight) {
    lines.fail_at(0, fmt::format("either of the marks {} and {} could be the live one; draw dead "
                                 "cells with '.' and live ones with 'O'",
                                 quote(light.mark), quote(heavy.mark)));
  }
  const bool is_clear = light.weight <= Weight::hollow
                            ? heavy.weight != Weight::likely_dead
                            : light.weight == Weight::likely_dead && heavy.weight >= Weight::ring;
  if (!is_clear) {
    lines.warn(0, fmt::format("the mark {} is read as live and {} as dead; to be sure, draw dead "
                              "cells with '.'",
                              quote(heavy.mark), quote(light.mark)));
  }
  return heavy.weight;
}

Weight BoardBuilder::lightest_live_weight() const {
  if (usual_marks_only_ || layers_.empty()) return Weight::ring;
  const auto extremes = std::ranges::minmax_element(layers_, {}, &Layer::weight);
  const auto light = extremes.min;
  const auto heavy = extremes.max;
  if (layers_.size() == 2) return tell_apart(*light, *heavy);
  if (layers_.size() > 2) {
    const auto hollow = std::ranges::find(layers_, Weight::hollow, &Layer::weight);
    const auto is_other_live = [&](const Layer& layer) {
      return layer.weight >= Weight::ring && &layer != &*heavy;
    };
    if (heavy->weight <= Weight::hollow) {
      reading_.lines.warn(0,
                          "all the marks in the picture are dead ones; draw live cells with 'O'");
    } else if (const auto live = std::ranges::find_if(layers_, is_other_live);
               live != layers_.end()) {
      reading_.lines.warn(0, fmt::format("the marks {} and {} are both read as live",
                                         quote(live->mark), quote(heavy->mark)));
    } else if (hollow != layers_.end() && light->weight == Weight::dead) {
      reading_.lines.warn(hollow->line, fmt::format("the mark {} is read as dead, as {} is",
                                                    quote(hollow->mark), quote(light->mark)));
    }
    return Weight::ring;
  }
  // A lone mark is live if blanks draw the dead cells around it.
  const bool is_among_blanks = has_blanks_ && !is_full_;
  if (light->weight == Weight::dead) return Weight::ring;
  if (light->weight == Weight::hollow && !is_among_blanks) {
    if (first_shape_.first != 0)
      reading_.lines.warn(
          0, fmt::format("the only mark, {}, is read as dead; draw live cells with 'O'",
                         quote(light->mark)));
    return Weight::ring;
  }
  if (light->weight <= Weight::unknown && !is_among_blanks) refuse(*light);
  return light->weight;
}

void BoardBuilder::warn_of_doubtful_layout(bool blanks_are_cells) const {
  const Lines& lines = reading_.lines;
  if (gap_line_ != 0)
    lines.warn(gap_line_,
               "the row is joined to those above; if it starts another board, keep only one");
  if (blanks_are_cells) {
    if (padded_width_ > 1 && has_parity_[0] != has_parity_[1]) {
      lines.warn(
          0, "every space is read as a dead cell; if some are padding, draw dead cells with '.'");
    }
    return;
  }
  // Pictures often leave out the dead ends of their rows, but programs that write digits do not.
  const bool has_zeros = std::ranges::count(layers_, "0", &Layer::mark) != 0 &&
                         std::ranges::count(layers_, Weight::dead, &Layer::weight) == 0;
  if (indented_line_ != 0) {
    lines.warn(indented_line_, "the rows are indented unevenly, and spaces are not read as cells");
  } else if (has_zeros && ragged_line_ != 0) {
    lines.warn(ragged_line_, "the row is not as long as the first; missing cells are read as dead");
  } else if (is_full_ && has_dead_mark_ && height_ - top_ > rows_) {
    lines.warn(0, "the blank lines between the rows are read as dead rows");
  }
}

Pattern BoardBuilder::finish() {
  const Weight lightest_live = lightest_live_weight();
  const auto is_live = [&](const Layer& layer) { return layer.weight >= lightest_live; };
  // `1 1 1` is a table that happens to have no 0.
  const bool is_table = is_full_ && layer_of_byte_['1'] != nullptr && !usual_marks_only_;
  const bool blanks_are_cells =
      blanks_may_be_cells_ && !is_table && std::ranges::all_of(layers_, is_live);
  if (blanks_are_cells && tab_line_ != 0)
    reading_.lines.fail_at(tab_line_,
                           "a tab could be any number of dead cells; draw them with '.'");
  warn_of_doubtful_layout(blanks_are_cells);
  Quadtree cells;
  for (Layer& layer : layers_) {
    if (is_live(layer))
      cells = combine(cells, (blanks_are_cells ? layer.spaced : layer.padded).finish(), set_union);
  }
  return reading_.finish(cells,
                         Window{0, 0, blanks_are_cells ? spaced_width_ : padded_width_, height_});
}

}  // namespace lifelab
