#include "format/boards/board_builder.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "format/detection/line_kinds.hpp"
#include "support/text.hpp"
#include "world/tree/operations.hpp"

namespace lifelab {
namespace {

/// Borders, brackets, other formats' symbols and most words cannot be marks.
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
      layer = &layer_for(consume_mark(row));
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
  has_blank_row_ |= shape.marks != 0 && rows_ != 0 && y_ > height_;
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
  // Rows are evenly spaced in the file, unless a comment or a gap starts another board.
  const std::uint64_t line = reading_.lines.number();
  if (const std::uint64_t before = std::exchange(last_line_, line); before != 0) {
    if (!line_step_) line_step_ = line - before;
    if (gap_line_ == 0 && shape.marks != 0 && line_step_ != 0 && line - before > *line_step_)
      gap_line_ = line;
  }
  if (shape.marks == 0) return;
  if (rows_++ == 0) first_shape_ = shape;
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
  if (!can_be_mark(mark) && mark != reading_.read_as.live_mark) fail_on_mark(added);
  if (mark == reading_.read_as.live_mark) added.weight = Weight::live;
  added.state = higher_state(mark, reading_.states()).value_or(0);
  if (const auto byte = static_cast<unsigned char>(mark[0]); mark.size() == 1 && byte < 0x80)
    layer_of_byte_[byte] = &added;
  // Three or more marks cannot be ranked by weight, so each needs its own meaning.
  if (usual_marks_only_ || layers_.size() > 2) {
    const auto check = [&](const Layer& layer) {
      const bool is_state = layer.state != 0 || (layer.mark == "A" && reading_.has_states());
      if (usual_meaning(layer.weight) == Meaning::unknown && !is_state) fail_on_mark(layer);
    };
    check(added);
    std::ranges::for_each(layers_, check);
  }
  // Stop recording marks that are certainly dead: on a large board they are most of the work.
  const Weight heaviest = std::ranges::max_element(layers_, {}, &Layer::weight)->weight;
  for (Layer& layer : layers_) {
    has_dead_mark_ |= layer.weight <= Weight::hollow;
    layer.may_be_live = layer.weight > Weight::hollow ||
                        (layer.weight == Weight::hollow && heaviest == Weight::hollow);
    blanks_may_be_cells_ &= layer.may_be_live;
  }
  return added;
}

void BoardBuilder::fail_on_mark(const Layer& layer) const {
  const bool is_one_character = character_length(layer.mark) == layer.mark.size();
  std::string cause = (is_one_character ? describe_character(layer.mark) : quote(layer.mark)) +
                      " is neither a live mark (O * @ X # 1) nor a dead one (. 0 - _)";
  if (layers_.size() > 2 && !usual_marks_only_) cause += ", and the board has two other marks";
  if (layer.mark == "|" || layer.mark == "+" || layer.mark.starts_with("\xE2\x94") ||
      layer.mark.starts_with("\xE2\x95"))
    cause += "; if it draws a border, remove that";  // the bytes start the box-drawing characters
  if (layer.mark == "...") cause = "'...' means that cells were left out; print the whole board";
  reading_.lines.fail_at(layer.line, cause, layer.column);
}

void BoardBuilder::fail_as_ambiguous(const Layer& light, const Layer& heavy) const {
  reading_.lines.fail_at(
      0,
      fmt::format("either of the marks {} and {} could be the live one; name it, as in --read-as "
                  "{}, or draw dead cells with '.' and live ones with 'O'",
                  quote(light.mark), quote(heavy.mark), quote("board:" + heavy.mark)));
}

/// Returns the weight of the lightest live mark.
Weight BoardBuilder::weight_of_live_mark(const Layer& light, const Layer& heavy) const {
  // Initials, as of true and false. With states, `~` is more likely a state than empty space.
  constexpr std::array initials{"ft", "ny", "dl", "da"};
  const bool is_clear =
      light.weight <= Weight::hollow
          ? heavy.weight != Weight::likely_dead && heavy.weight != light.weight
          : std::ranges::count(initials, to_lower(light.mark + heavy.mark)) != 0 ||
                (light.weight == Weight::likely_dead && heavy.weight >= Weight::ring &&
                 !reading_.has_states());
  if (!is_clear) fail_as_ambiguous(light, heavy);
  return heavy.weight;
}

Weight BoardBuilder::lightest_live_weight() const {
  if (usual_marks_only_ || layers_.empty()) return Weight::ring;
  const auto extremes = std::ranges::minmax_element(layers_, {}, &Layer::weight);
  const auto light = extremes.min;
  const auto heavy = extremes.max;
  if (layers_.size() == 2) return weight_of_live_mark(*light, *heavy);
  if (layers_.size() > 2) {
    // Each has a usual meaning, but two marks with the same one may be intended to differ.
    const auto hollow = std::ranges::find(layers_, Weight::hollow, &Layer::weight);
    const auto live = std::ranges::find_if(layers_, [&](const Layer& layer) {
      return layer.weight >= Weight::ring && &layer != &*heavy;
    });
    if (heavy->weight <= Weight::hollow) fail_as_ambiguous(*light, *heavy);
    if (live != layers_.end() &&
        (reading_.has_states() || reading_.provenance != Provenance::plaintext)) {
      reading_.fail_unless_board(
          live->line, fmt::format("the marks {} and {} would both be live; draw with one of them",
                                  quote(live->mark), quote(heavy->mark)));
    }
    if (hollow != layers_.end() && light->weight == Weight::dead) {
      reading_.fail_unless_board(
          hollow->line, fmt::format("the marks {} and {} would both be dead; draw with one of them",
                                    quote(hollow->mark), quote(light->mark)));
    }
    return Weight::ring;
  }
  // A lone mark is live if the dead cells around it are blanks.
  const bool is_among_blanks = has_blanks_ && !is_full_;
  if (light->weight == Weight::dead) return Weight::ring;
  if (light->weight == Weight::hollow && !is_among_blanks) {
    if (first_shape_.first != 0) {
      reading_.fail_unless_board(
          0, fmt::format("the only mark, {}, would be dead; draw live cells with 'O'",
                         quote(light->mark)));
    }
    return Weight::ring;
  }
  if (light->weight <= Weight::unknown && !is_among_blanks) fail_on_mark(*light);
  return light->weight;
}

void BoardBuilder::choose_states() {
  const std::string& live_mark = reading_.read_as.live_mark;
  if (!live_mark.empty()) {
    const auto is_dead = [](const Layer& layer) { return layer.weight <= Weight::hollow; };
    if (std::ranges::count(layers_, live_mark, &Layer::mark) == 0 &&
        !std::ranges::all_of(layers_, is_dead))
      reading_.lines.fail_at(0, fmt::format("the board has no mark {}", quote(live_mark)));
    for (Layer& layer : layers_) layer.state = layer.mark == live_mark ? 1 : 0;
  } else if (std::ranges::any_of(layers_, &Layer::state)) {
    for (Layer& layer : layers_) {
      if (layer.mark == "1" || layer.mark == "A") layer.state = 1;
      if (layer.state != 0 || layer.weight <= Weight::hollow) continue;
      reading_.lines.fail_at(layer.line,
                             quote(layer.mark) +
                                 " is not a state, but the other marks are; "
                                 "draw with . A B C or with 0 1 2 3",
                             layer.column);
    }
  } else {
    const Weight lightest_live = lightest_live_weight();
    for (Layer& layer : layers_) layer.state = layer.weight >= lightest_live ? 1 : 0;
  }
}

void BoardBuilder::check_layout(bool blanks_are_cells) const {
  if (reading_.provenance == Provenance::cxrle)
    reading_.fail_unless_board(
        0, "#CXRLE indicates an RLE file, so the file may be cut short; remove that line");
  if (gap_line_ != 0)
    reading_.fail_unless_board(gap_line_, "the row could start another board; keep only one");
  if (blanks_are_cells) {
    if (padded_width_ > 1 && has_parity_[0] != has_parity_[1])
      reading_.fail_unless_board(
          0, "the spaces could be padding or dead cells; draw dead cells with '.'");
    return;
  }
  // Pictures often omit trailing dead cells, but programs that write digits do not.
  const bool has_zeros = std::ranges::count(layers_, "0", &Layer::mark) != 0 &&
                         std::ranges::count(layers_, Weight::dead, &Layer::weight) == 0;
  if (indented_line_ != 0)
    reading_.fail_unless_board(indented_line_,
                               "the rows are indented unevenly; draw dead cells with '.'");
  if (has_zeros && ragged_line_ != 0)
    reading_.fail_unless_board(ragged_line_,
                               "the row is not as long as the first; make the rows equally long");
  if (is_full_ && has_dead_mark_ && has_blank_row_ && reading_.provenance != Provenance::plaintext)
    reading_.fail_unless_board(
        0, "the blank lines could be dead rows or spacing; fill or remove them");
}

Pattern BoardBuilder::finish() {
  choose_states();
  // `1 1 1` is a table that happens to have no 0.
  const bool is_table = is_full_ && layer_of_byte_['1'] != nullptr && !usual_marks_only_;
  const bool blanks_are_cells =
      blanks_may_be_cells_ && !is_table && std::ranges::all_of(layers_, &Layer::state);
  if (blanks_are_cells && tab_line_ != 0)
    reading_.lines.fail_at(tab_line_,
                           "a tab could be any number of dead cells; draw them with '.'");
  check_layout(blanks_are_cells);
  StateTree cells;
  for (Layer& layer : layers_) {
    if (layer.state == 0) continue;
    const Quadtree marked = (blanks_are_cells ? layer.spaced : layer.padded).finish();
    cells = combine(cells, StateTree::uniform(marked, layer.state), set_union);
  }
  return reading_.finish(cells,
                         Window{0, 0, blanks_are_cells ? spaced_width_ : padded_width_, height_});
}

void ListedCells::add(const Cell& cell, std::string_view state) {
  state = without_zero_fraction(state);
  const auto higher = higher_state(state, reading_.states());
  const Meaning meaning = usual_meaning(weight_of(state));
  if (meaning == Meaning::dead) return;
  if (!higher && meaning == Meaning::unknown) {
    reading_.lines.fail(
        fmt::format("the state {} is neither 0 nor 1; for more states, give their rule with --rule",
                    quote(state)));
  }
  QuadtreeBuilder& builder = by_state_[higher.value_or(1)];
  reading_.allow_memory(builder);
  builder.add(cell);
}

Pattern ListedCells::finish() {
  StateTree cells;
  for (auto& [state, builder] : by_state_) {
    const Quadtree more = builder.finish();
    if (combine(cells.occupied, more, set_intersection).root)
      reading_.lines.fail_at(0, "a cell is listed twice, with different states");
    cells = combine(cells, StateTree::uniform(more, state), set_union);
  }
  return reading_.finish(cells);
}

}  // namespace lifelab
