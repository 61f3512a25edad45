#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <optional>

#include <lifelab/world.hpp>

namespace lifelab::interactive {

/// Cells that were pasted or moved float above the others for as long as they stay selected, so
/// that moving them again uncovers what was there. The world is the union of the two.
struct Floating {
  World piece;  ///< on the plane, where no edge is in the way of a move or a turn
  World under;
};

/// Where a world comes from. The site keeps one world for each opening, and never drops an edited
/// one. An edit after a run would replace the drawing that the run began with, so it counts as an
/// opening too.
struct Origin {
  int opening = 0;  ///< counts the worlds that were opened
  int parent = 0;   ///< the opening whose run was edited to make this one, or 0
  bool is_edited = false;
  bool is_drawing = false;  ///< edited while paused, not just while playing
  bool is_demo = false;     ///< the site chose it, and the user has not edited it
};

/// Everything that undo restores.
struct Revision {
  World start{};  ///< the world as it was last edited, which Reset goes back to
  World world{};  ///< the generation of `start` that is shown
  std::optional<Window> selection{};
  std::optional<Floating> floating{};
  bool is_blank = false;  ///< the world was opened empty, and no cell has been put into it since
  Origin origin{};
};

/// Revisions in chronological order. When they exceed `budget` bytes the oldest are dropped, except
/// the very first, so that the originally opened world can always be restored.
class UndoHistory {
 public:
  UndoHistory(Revision first, double budget);

  [[nodiscard]] Revision& current() { return entries_[current_].revision; }
  [[nodiscard]] const Revision& current() const { return entries_[current_].revision; }
  [[nodiscard]] bool can_undo() const { return current_ > 0; }
  [[nodiscard]] bool can_redo() const { return current_ + 1 < entries_.size(); }
  [[nodiscard]] double bytes() const { return bytes_; }
  /// For each opening that has edits, the start of its last revision up to the current one.
  [[nodiscard]] std::map<int, World> edited_starts() const;

  /// Discards the redo history.
  void push(Revision revision);
  void undo() { current_ -= can_undo() ? 1 : 0; }
  void redo() { current_ += can_redo() ? 1 : 0; }

 private:
  struct Entry {
    Revision revision;
    double bytes = 0;  ///< of the nodes that it does not share with the entry before
  };

  void update_bytes(std::size_t index);

  std::deque<Entry> entries_;
  std::size_t current_ = 0;
  double budget_;
  double bytes_ = 0;
};

}  // namespace lifelab::interactive
