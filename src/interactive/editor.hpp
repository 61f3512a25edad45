#pragma once

#include <cstdint>
#include <optional>

#include "interactive/player.hpp"
#include "interactive/undo.hpp"

namespace lifelab::interactive {

/// A player whose world can be changed. An edit pauses it and applies to the generation that is
/// shown, from which the run then starts. An edit that throws `Error` has changed no cell.
/// Use it from one thread at a time.
class Editor {
 public:
  Editor(const World& world, const SimulationOptions& options, std::function<void()> on_change);

  [[nodiscard]] Player& player() { return player_; }
  [[nodiscard]] const SimulationOptions& options() const { return player_.options(); }
  [[nodiscard]] World world() const { return player_.playback().world; }
  [[nodiscard]] const std::optional<Window>& selection() const { return selection_; }
  /// The cells of the selection, or all if there is none.
  [[nodiscard]] World selected() const;
  [[nodiscard]] bool can_undo() const { return history_.can_undo() || has_run(); }
  [[nodiscard]] bool can_redo() const { return history_.can_redo(); }

  /// The edits from here to `end_gesture` are undone as one.
  void begin_gesture();
  void end_gesture();
  /// Running counts as a change too: the first undo after a run takes the run back.
  void undo();
  void redo();

  void open(const World& world);
  void set_rule(const Rule& rule, const Grid& grid, const WarningHandler& on_warning);
  /// Makes the cells on the line live or dead, but none beyond the grid's edges.
  void draw(const Offset& from, const Offset& to, bool live);
  /// Adds the cells of `pattern` around `centre`, or as near to it as the grid allows, and selects
  /// them.
  void stamp(const World& pattern, const Offset& centre);

  /// Selects what the grid has of `window`, which may be nothing.
  void select(const Window& window);
  /// These need a selection. It stops at the grid's edges, and leaves whole what it passes over.
  void move(const Offset& offset);
  void rotate();
  void flip(Axis axis);
  void clear();
  void fill(double density, std::uint64_t seed);

 private:
  /// The selected cells apart from the others, for as long as nothing else changes.
  struct Lifted {
    World piece;
    World under;
  };

  [[nodiscard]] bool has_run() const;
  World hold_still();
  Lifted lift();
  void put_down(const Lifted& lifted, const Window& window);
  void commit(const World& world, const std::optional<Window>& selection);
  void restore();

  Player player_;
  UndoHistory history_;
  std::optional<Window> selection_;
  std::optional<Lifted> lifted_;
  bool is_in_gesture_ = false;
  /// The world as a gesture has made it so far. Weighing it for the history waits for the end.
  std::optional<World> unrecorded_;
};

/// So that a pattern without a name can go by that of its file.
World named_if_nameless(const World& world, std::string name);

}  // namespace lifelab::interactive
