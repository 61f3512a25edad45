// The state behind the terminal player, the editor's page and the widget. A `Player` runs a world
// asynchronously, and asks a `Timeline` for each generation. An `Editor` adds edits, a selection
// and an `UndoHistory` to a player, and a `Stroke` turns a pointer's moves into its edits. A
// `Camera` determines which cells a screen shows.
#pragma once

#include <cstdint>
#include <optional>

#include "interactive/player.hpp"
#include "interactive/undo.hpp"

namespace lifelab::interactive {

/// A player whose world can be changed. An edit pauses it and applies to the generation that is
/// shown, from which the run then starts. An edit that throws `Error` or changes no cell
/// leaves the player and the history as they were. Use it from one thread at a time.
class Editor {
 public:
  Editor(const World& world, const SimulationOptions& options, std::function<void()> on_change,
         Ticking ticking = Ticking::own_thread);

  [[nodiscard]] Player& player() { return player_; }
  [[nodiscard]] const Player& player() const { return player_; }
  [[nodiscard]] const SimulationOptions& options() const { return player_.options(); }
  [[nodiscard]] World world() const { return player_.playback().world; }
  [[nodiscard]] const std::optional<Window>& selection() const { return now_.selection; }
  /// The cells of the selection, or all if there is none.
  [[nodiscard]] World selected() const;
  /// Whether the world is new and empty, as opposed to erased or died out.
  [[nodiscard]] bool is_blank() const { return now_.is_blank; }
  [[nodiscard]] const Origin& origin() const { return now_.origin; }
  [[nodiscard]] bool can_undo() const { return history_.can_undo() || pending_ || has_run(); }
  [[nodiscard]] bool can_redo() const { return history_.can_redo(); }
  [[nodiscard]] const UndoHistory& history() const { return history_; }
  /// The current state. An edit works on one snapshot, since a playing world keeps advancing.
  [[nodiscard]] Revision snapshot() const;
  /// Copies the state of another editor, as one undo step.
  void adopt(const Revision& revision);

  /// The edits from here to `end_gesture` are undone as one.
  void begin_gesture();
  void end_gesture();
  /// Running counts as a change too: the first undo after a run undoes the run.
  void undo();
  void redo();
  /// Leaves nothing to undo or redo.
  void forget_history();

  /// The result counts as a new world even if its cells are the same, so `origin` gets a new
  /// opening. The step resets to one generation, since one pattern's speed may not suit the next.
  void open(const World& world, Origin origin = {});
  /// If the rule lacks some of the states, here and in `stamp`, only the live cells are kept.
  void set_rule(const Rule& rule, const Grid& grid, const WarningHandler& on_warning);
  /// Sets the cells on the line to `state`, skipping any outside the grid.
  void draw(const Offset& from, const Offset& to, int state);
  /// Adds the cells of `given` around `centre`, or as near to it as the grid allows, and selects
  /// them.
  void stamp(const World& given, const Offset& centre, const WarningHandler& on_warning = {});
  /// Adds the cells of `pattern` where they are, and selects them.
  void add(const World& pattern);

  /// Selects the part of `window` that is on the grid, which may be empty.
  void select(const Window& window);
  /// These need a selection. It stops at the grid's edges, and does not erase what it crosses.
  void move(const Offset& offset);
  void rotate();
  void flip(Axis axis);
  /// Takes the selected ships and oscillators back in time, while the rest of the world waits.
  void rewind(const BigInt& generations);
  void clear();
  void fill(double density, std::uint64_t seed);

 private:
  /// The edits of a gesture so far. They enter the history as one when it ends.
  struct PendingEdit {
    Revision before;
    Revision after;
  };

  /// Whether the player has left the generation of the last edit, undo or redo.
  [[nodiscard]] bool has_run() const;
  void commit(const Revision& before, const World& world, const std::optional<Window>& selection,
              const std::optional<Floating>& floating = {});
  void place_floating(const Revision& before, const Floating& floating, const Window& window);
  void record_pending_edit();
  void record(const Revision& revision);
  void restore();

  Player player_;
  UndoHistory history_;
  Revision now_;  // but the player has its `start` and `world`
  int openings_ = 0;
  bool is_in_gesture_ = false;
  bool gesture_interrupts_play_ = false;
  std::optional<PendingEdit> pending_;
};

/// Names an unnamed world, for example after its file.
World named_if_nameless(const World& world, std::string name);

}  // namespace lifelab::interactive
