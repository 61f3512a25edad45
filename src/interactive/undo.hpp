#pragma once

#include <cstddef>
#include <deque>
#include <optional>

#include <lifelab/world.hpp>

namespace lifelab::interactive {

/// All that undoing brings back.
struct Revision {
  World start{};  ///< the world as it was last edited
  World world{};  ///< a generation of it
  std::optional<Window> selection{};
};

/// Revisions in the order of their making. Past its budget it forgets the oldest but the first.
class UndoHistory {
 public:
  UndoHistory(Revision first, double budget);

  [[nodiscard]] Revision& current() { return entries_[current_].revision; }
  [[nodiscard]] const Revision& current() const { return entries_[current_].revision; }
  [[nodiscard]] bool can_undo() const { return current_ > 0; }
  [[nodiscard]] bool can_redo() const { return current_ + 1 < entries_.size(); }
  [[nodiscard]] double bytes() const { return bytes_; }

  /// Forgets what could have been redone.
  void push(Revision revision);
  void undo() { current_ -= can_undo() ? 1 : 0; }
  void redo() { current_ += can_redo() ? 1 : 0; }

 private:
  struct Entry {
    Revision revision;
    double bytes = 0;  ///< beyond those of the entry before
  };

  void weigh(std::size_t index);

  std::deque<Entry> entries_;
  std::size_t current_ = 0;
  double budget_;
  double bytes_ = 0;
};

}  // namespace lifelab::interactive
