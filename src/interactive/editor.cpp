#include "interactive/editor.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <lifelab/random.hpp>
#include <lifelab/rewind.hpp>

#include "render/framing.hpp"
#include "support/big_math.hpp"
#include "world/access.hpp"
#include "world/placement.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab::interactive {
namespace {

constexpr std::int64_t longest_line = 1 << 16;
constexpr std::int64_t most_random_cells = std::int64_t{1} << 26;
constexpr int most_rewound_cells = 10'000;  // an edit cannot be stopped

/// The shortest move that brings `window` onto the grid. Throws `Error` if it cannot fit.
Offset move_inside(const Window& window, const Grid& grid) {
  centring(window, grid);
  const auto move = [](const BigInt& start, const BigInt& length, std::int64_t side) -> BigInt {
    if (side == 0) return 0;
    return std::clamp<BigInt>(start, -(side / 2), side - side / 2 - length) - start;
  };
  return {move(window.x, window.width, grid.width()), move(window.y, window.height, grid.height())};
}

World line_between(const Offset& from, const Offset& to) {
  const BigInt across = to.dx - from.dx;
  const BigInt down = to.dy - from.dy;
  const BigInt length = std::max({across, -across, down, -down});
  if (length > longest_line) throw Error("the line is too long to draw");
  const std::int64_t steps = length.to_int64();
  std::vector<Cell> cells{{0, 0}};
  for (std::int64_t i = 1; i <= steps; ++i) {
    const auto rounded = [&](const BigInt& whole) {
      return floor_div(2 * i * whole.to_int64() + steps, 2 * steps);
    };
    cells.push_back({rounded(across), rounded(down)});
  }
  return World{cells}.moved(from);
}

World on_plane(const World& world) {
  return with_states(World{}.with_rule(world.rule()), states_of(world));
}

World on_grid_of(const World& world, const World& piece) {
  return with_states(world, states_of(piece));
}

World converted_to(const Rule& rule, const World& world, const WarningHandler& on_warning) {
  if (states_of(world).highest_state() < rule.states()) return world.with_rule(rule);
  if (on_warning) {
    on_warning(
        fmt::format("{} lacks some states of {}, so only the live cells are kept, in state 1",
                    rule.to_string(), world.rule().to_string()));
  }
  return with_cells(world, live_cells(world)).with_rule(rule);
}

bool is_unchanged(const World& before, const World& after) {
  return before.generation() == after.generation() &&
         before.rule().to_text() == after.rule().to_text() && before.info() == after.info() &&
         before == after;
}

/// Splits the world into the selected cells and the others, unless they are already floating.
Floating lift_selection(const Revision& revision) {
  if (!revision.selection) throw Error("nothing is selected");
  if (revision.floating) return *revision.floating;
  const World piece = revision.world.cropped(*revision.selection);
  return {on_plane(piece), revision.world - piece};
}

}  // namespace

Editor::Editor(const World& world, const SimulationOptions& options,
               std::function<void()> on_change, Ticking ticking)
    : player_(world, options, std::move(on_change), ticking),
      history_({.start = world, .world = world, .is_blank = world.empty()},
               history_budget(player_.options())),
      now_{.is_blank = world.empty()} {}

bool Editor::has_run() const {
  const Revision& last = pending_ ? pending_->after : history_.current();
  return world().generation() != last.world.generation();
}

Revision Editor::snapshot() const {
  const Playback now = player_.playback();
  // In any other generation the floating cells have mixed with those under them.
  const bool floats = now_.floating && now_.floating->under.generation() == now.world.generation();
  return {now.start,     now.world,  now_.selection, floats ? now_.floating : std::nullopt,
          now_.is_blank, now_.origin};
}

void Editor::adopt(const Revision& revision) {
  history_.push(revision);
  restore();
}

World Editor::selected() const {
  const Revision now = snapshot();
  if (!now.selection) return now.world;
  const World cells =
      now.floating ? on_grid_of(now.world, now.floating->piece) : now.world.cropped(*now.selection);
  return cells.with_info({});
}

void Editor::begin_gesture() {
  end_gesture();
  is_in_gesture_ = true;
  gesture_interrupts_play_ = player_.playback().is_playing;
}

void Editor::end_gesture() {
  is_in_gesture_ = gesture_interrupts_play_ = false;
  record_pending_edit();
}

/// Every edit ends here, after all the checks that could reject it.
void Editor::commit(const Revision& before, const World& world,
                    const std::optional<Window>& selection,
                    const std::optional<Floating>& floating) {
  now_.selection = selection;
  now_.floating = floating;
  if (is_unchanged(before.world, world)) return;
  // A run in the middle of a gesture splits it in two.
  if (pending_ && pending_->after.world.generation() != before.world.generation())
    record_pending_edit();
  if (now_.origin.is_drawing && before.world.generation() != before.start.generation())
    now_.origin = {.opening = ++openings_, .parent = now_.origin.opening};
  now_.origin.is_edited = true;
  now_.origin.is_drawing |= !gesture_interrupts_play_ && !player_.playback().is_playing;
  now_.origin.is_demo = false;
  player_.replace(world, world);
  now_.is_blank &= world.empty();
  pending_ = {pending_ ? pending_->before : before, snapshot()};
  if (!is_in_gesture_) record_pending_edit();
}

void Editor::record_pending_edit() {
  const auto edit = std::exchange(pending_, {});
  if (!edit) return;
  if (is_unchanged(edit->before.world, edit->after.world)) {
    // The gesture ended where it began, so the earlier run is still valid.
    player_.replace(edit->before.start, world());
    now_.origin = edit->before.origin;
    return;
  }
  record(edit->before);
  history_.push(edit->after);
}

/// Makes `revision` the current one. A run since the last edit becomes its own undo step; otherwise
/// only the selection can have changed.
void Editor::record(const Revision& revision) {
  if (revision.world.generation() == history_.current().world.generation()) {
    history_.current() = revision;
  } else {
    history_.push(revision);
  }
}

void Editor::undo() {
  end_gesture();
  if (!can_undo()) return;
  player_.pause();
  // Record a run so that it can be redone, unless that would discard edits that can be redone.
  if (!has_run() || !history_.can_redo()) {
    record(snapshot());
    history_.undo();
  }
  restore();
}

void Editor::redo() {
  end_gesture();
  if (!can_redo()) return;
  player_.pause();
  if (!has_run()) record(snapshot());
  history_.redo();
  restore();
}

void Editor::forget_history() {
  end_gesture();
  history_ = {snapshot(), history_budget(options())};
}

void Editor::restore() {
  now_ = history_.current();
  player_.replace(std::exchange(now_.start, {}), std::exchange(now_.world, {}));
}

void Editor::open(const World& world, Origin origin) {
  const Simulation check{world, options()};  // throws if the engine cannot run this world
  end_gesture();
  player_.pause();
  record(snapshot());
  origin.opening = ++openings_;
  adopt({.start = world, .world = world, .is_blank = world.empty(), .origin = origin});
  if (player_.playback().speed.step > 1) player_.set_speed({});
}

void Editor::set_rule(const Rule& rule, const Grid& grid, const WarningHandler& on_warning) {
  const Revision before = snapshot();
  if (rule.to_text() == before.world.rule().to_text() && grid == before.world.grid()) return;
  const World world =
      converted_to(rule, before.world, on_warning).on(grid, {.on_warning = on_warning});
  const Simulation check{world, options()};  // throws if the engine cannot run this world
  commit(before, world, {});
}

void Editor::draw(const Offset& from, const Offset& to, int state) {
  const World line = line_between(from, to);
  const Revision before = snapshot();
  const World& world = before.world;
  check_state(state, world.rule());
  const World cells = with_states(
      world, StateTree::uniform(cells_of(line.cropped(within(*line.bounds(), world.grid()))),
                                std::max(state, 1)));
  const World drawn = state != 0 ? cells | world : world - cells;
  if (drawn != world) commit(before, drawn, now_.selection);
}

void Editor::stamp(const World& given, const Offset& centre, const WarningHandler& on_warning) {
  const World pattern = converted_to(world().rule(), given, on_warning);
  const auto bounds = pattern.bounds();
  if (!bounds) throw Error("the pattern has no live cells");
  const Window window{centre.dx - bounds->width / 2, centre.dy - bounds->height / 2, bounds->width,
                      bounds->height};
  const Revision before = snapshot();
  place_floating(
      before, {on_plane(pattern).moved(window.x - bounds->x, window.y - bounds->y), before.world},
      window);
}

void Editor::add(const World& pattern) {
  const Revision before = snapshot();
  const World& world = before.world;
  const World cells = on_grid_of(world, pattern.with_rule(world.rule()).on(world.grid()));
  // Cells that are already live keep their states, which may be marks.
  commit(before, (cells - with_cells(world, live_cells(world))) | world, cells.bounds());
}

void Editor::select(const Window& window) {
  const Window inside = within(window, world().grid());
  now_.selection = is_empty(inside) ? std::nullopt : std::optional{inside};
  now_.floating.reset();
}

/// Commits the floating cells with `window` as their selection, both pushed inside the grid.
void Editor::place_floating(const Revision& before, const Floating& floating,
                            const Window& window) {
  const World& under = floating.under;
  const Offset shift = move_inside(window, under.grid());
  const World piece = floating.piece.moved(shift);
  commit(before, on_grid_of(under, piece) | under,
         Window{window.x + shift.dx, window.y + shift.dy, window.width, window.height},
         Floating{piece, under});
}

void Editor::move(const Offset& offset) {
  const Revision before = snapshot();
  const auto [piece, under] = lift_selection(before);
  const auto [x, y, width, height] = *now_.selection;
  place_floating(before, {piece.moved(offset), under},
                 {x + offset.dx, y + offset.dy, width, height});
}

void Editor::rotate() {
  const Revision before = snapshot();
  auto [piece, under] = lift_selection(before);
  const auto [x, y, width, height] = *now_.selection;
  // A 2x3 window cannot turn about its exact centre, and ends half a cell off. Division rounds
  // toward zero, so the next turn is off the other way, and four turns bring it back.
  const BigInt shift = (width - height) / 2;
  const Window turned{x + shift, y - shift, height, width};
  if (const auto bounds = piece.bounds()) {
    piece = piece.rotated().moved(turned.x + (y + height - bounds->y - bounds->height) - bounds->x,
                                  turned.y + (bounds->x - x) - bounds->y);
  }
  place_floating(before, {piece, under}, turned);
}

void Editor::flip(Axis axis) {
  const Revision before = snapshot();
  auto [piece, under] = lift_selection(before);
  const Window window = *now_.selection;
  if (const auto bounds = piece.bounds()) {
    const BigInt dx = 2 * (window.x - bounds->x) + window.width - bounds->width;
    const BigInt dy = 2 * (window.y - bounds->y) + window.height - bounds->height;
    piece = piece.flipped(axis).moved(axis == Axis::x ? Offset{dx, 0} : Offset{0, dy});
  }
  place_floating(before, {piece, under}, window);
}

void Editor::rewind(const BigInt& generations) {
  const Revision before = snapshot();
  const auto [piece, under] = lift_selection(before);
  if (piece.empty()) return;
  if (piece.population() > most_rewound_cells) {
    throw Error(fmt::format("the selection is too large to rewind; the limit is {} cells",
                            most_rewound_cells));
  }
  const World earlier = lifelab::rewind(on_grid_of(under, piece), generations);
  if (earlier.background_is_live() != under.background_is_live())
    throw Error("the background blinks, so rewind by an even number of generations");
  // The selection keeps its margins around the cells.
  const auto [x, y, width, height] = *now_.selection;
  const Window from = *piece.bounds();
  const Window to = earlier.bounds().value_or(from);
  const Window window{x + to.x - from.x, y + to.y - from.y, width + to.width - from.width,
                      height + to.height - from.height};
  place_floating(before, {on_plane(earlier), under}, within(window, under.grid()));
}

void Editor::clear() {
  const Revision before = snapshot();
  const auto [piece, under] = lift_selection(before);
  if (!piece.empty()) commit(before, under, now_.selection);
}

void Editor::fill(double density, std::uint64_t seed) {
  const Revision before = snapshot();
  const World under = lift_selection(before).under;
  const Window window = *now_.selection;
  if (window.width * window.height > most_random_cells) {
    throw Error(fmt::format("the selection is too large to fill; the limit is {} cells",
                            most_random_cells));
  }
  const World soup = random_world(window.width.to_int64(), window.height.to_int64(), density, seed);
  place_floating(before, {soup.moved(window.x, window.y), under - under.cropped(window)}, window);
}

World named_if_nameless(const World& world, std::string name) {
  Info info = world.info();
  if (info.name.empty()) info.name = std::move(name);
  return world.with_info(std::move(info));
}

}  // namespace lifelab::interactive
