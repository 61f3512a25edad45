#include "interactive/editor.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <lifelab/random.hpp>

#include "render/framing.hpp"
#include "support/big_math.hpp"
#include "world/access.hpp"
#include "world/placement.hpp"

namespace lifelab::interactive {
namespace {

constexpr std::int64_t longest_line = 1 << 16;
constexpr std::int64_t most_random_cells = std::int64_t{1} << 26;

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

/// Pieces lie on the plane while they are moved and turned, where no edge is in their way.
World on_plane(const World& world) { return with_cells({}, cells_of(world)); }

World on_grid_of(const World& world, const World& piece) {
  return with_cells(world, cells_of(piece));
}

}  // namespace

Editor::Editor(const World& world, const SimulationOptions& options,
               std::function<void()> on_change)
    : player_(world, options, std::move(on_change)),
      history_({world, world}, history_budget(player_.options())) {}

bool Editor::has_run() const {
  return world().generation() != unrecorded_.value_or(history_.current().world).generation();
}

World Editor::selected() const {
  if (!selection_) return world();
  const World cells =
      lifted_ && !has_run() ? on_grid_of(world(), lifted_->piece) : world().cropped(*selection_);
  return cells.with_info({});
}

void Editor::begin_gesture() {
  end_gesture();
  is_in_gesture_ = true;
}

void Editor::end_gesture() {
  is_in_gesture_ = false;
  if (const auto world = std::exchange(unrecorded_, {}))
    history_.push({*world, *world, selection_});
}

/// Pauses, and makes what is shown the revision that the next edit follows.
World Editor::hold_still() {
  player_.pause();
  const Playback now = player_.playback();
  if (has_run()) {
    if (unrecorded_) begin_gesture();
    history_.push({now.start, now.world});
    lifted_.reset();
  }
  if (!unrecorded_) history_.current().selection = selection_;
  return now.world;
}

void Editor::commit(const World& world, const std::optional<Window>& selection) {
  player_.replace(world, world);
  selection_ = selection;
  lifted_.reset();
  unrecorded_ = world;
  if (!is_in_gesture_) end_gesture();
}

// A run is made a revision so that it can be redone, but never at the cost of edits that could be.
void Editor::undo() {
  end_gesture();
  player_.pause();
  if (!has_run() || !history_.can_redo()) {
    hold_still();
    history_.undo();
  }
  restore();
}

void Editor::redo() {
  end_gesture();
  player_.pause();
  if (!history_.can_redo()) return;
  if (!has_run()) hold_still();
  history_.redo();
  restore();
}

void Editor::restore() {
  const Revision& revision = history_.current();
  player_.replace(revision.start, revision.world);
  selection_ = revision.selection;
  lifted_.reset();
}

void Editor::open(const World& world) {
  const Simulation refuses_a_wrong_engine{world, options()};
  hold_still();
  commit(world, {});
}

void Editor::set_rule(const Rule& rule, const Grid& grid, const WarningHandler& on_warning) {
  const World world = hold_still();
  if (rule != world.rule() || grid != world.grid())
    open(world.with_rule(rule).on(grid, on_warning));
}

void Editor::draw(const Offset& from, const Offset& to, bool live) {
  const World line = line_between(from, to);
  const World world = hold_still();
  const World cells = on_grid_of(world, line.cropped(within(*line.bounds(), world.grid())));
  const World drawn = live ? world | cells : world - cells;
  if (drawn.population() != world.population()) commit(drawn, selection_);
}

void Editor::stamp(const World& pattern, const Offset& centre) {
  const auto bounds = pattern.bounds();
  if (!bounds) throw Error("the pattern has no live cells");
  const Window window{centre.dx - bounds->width / 2, centre.dy - bounds->height / 2, bounds->width,
                      bounds->height};
  put_down({on_plane(pattern).moved(window.x - bounds->x, window.y - bounds->y), hold_still()},
           window);
}

void Editor::select(const Window& window) {
  const Window inside = within(window, world().grid());
  selection_ = is_empty(inside) ? std::nullopt : std::optional{inside};
  lifted_.reset();
}

Editor::Lifted Editor::lift() {
  if (!selection_) throw Error("nothing is selected");
  const World world = hold_still();
  if (lifted_) return *lifted_;
  const World piece = world.cropped(*selection_);
  return {on_plane(piece), world - piece};
}

void Editor::put_down(const Lifted& lifted, const Window& window) {
  const Offset shift = move_inside(window, lifted.under.grid());
  const World piece = lifted.piece.moved(shift);
  commit(lifted.under | on_grid_of(lifted.under, piece),
         Window{window.x + shift.dx, window.y + shift.dy, window.width, window.height});
  lifted_ = {piece, lifted.under};
}

void Editor::move(const Offset& offset) {
  const auto [piece, under] = lift();
  const auto [x, y, width, height] = *selection_;
  put_down({piece.moved(offset), under}, {x + offset.dx, y + offset.dy, width, height});
}

void Editor::rotate() {
  auto [piece, under] = lift();
  const auto [x, y, width, height] = *selection_;
  // Division rounds toward zero, so the next turn takes back what this one is off centre.
  const BigInt shift = (width - height) / 2;
  const Window turned{x + shift, y - shift, height, width};
  if (const auto bounds = piece.bounds()) {
    piece = piece.rotated().moved(turned.x + (y + height - bounds->y - bounds->height) - bounds->x,
                                  turned.y + (bounds->x - x) - bounds->y);
  }
  put_down({piece, under}, turned);
}

void Editor::flip(Axis axis) {
  auto [piece, under] = lift();
  const Window window = *selection_;
  if (const auto bounds = piece.bounds()) {
    const BigInt dx = 2 * (window.x - bounds->x) + window.width - bounds->width;
    const BigInt dy = 2 * (window.y - bounds->y) + window.height - bounds->height;
    piece = piece.flipped(axis).moved(axis == Axis::x ? Offset{dx, 0} : Offset{0, dy});
  }
  put_down({piece, under}, window);
}

void Editor::clear() {
  const auto [piece, under] = lift();
  if (!piece.empty()) commit(under, selection_);
}

void Editor::fill(double density, std::uint64_t seed) {
  const World under = lift().under;
  const Window window = *selection_;
  if (window.width * window.height > most_random_cells) {
    throw Error(fmt::format("the selection is too large to fill; the limit is {} cells",
                            most_random_cells));
  }
  const World soup = random_world(window.width.to_int64(), window.height.to_int64(), density, seed);
  put_down({soup.moved(window.x, window.y), under - under.cropped(window)}, window);
}

World named_if_nameless(const World& world, std::string name) {
  Info info = world.info();
  if (info.name.empty()) info.name = std::move(name);
  return world.with_info(std::move(info));
}

}  // namespace lifelab::interactive
