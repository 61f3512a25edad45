#include "interactive/undo.hpp"

#include <utility>

#include "interactive/footprint.hpp"

namespace lifelab::interactive {

UndoHistory::UndoHistory(Revision first, double budget)
    : entries_{{std::move(first)}}, budget_(budget) {}

void UndoHistory::push(Revision revision) {
  for (; can_redo(); entries_.pop_back()) bytes_ -= entries_.back().bytes;
  entries_.push_back({std::move(revision)});
  update_bytes(++current_);
  // The latest edit can always be undone, even over budget.
  while (bytes_ > budget_ && entries_.size() > 3) {
    bytes_ -= entries_[1].bytes;
    entries_.erase(entries_.begin() + 1);
    --current_;
    update_bytes(1);
  }
}

std::map<int, World> UndoHistory::edited_starts() const {
  std::map<int, World> starts;
  for (std::size_t i = 0; i <= current_; ++i) {
    const Revision& revision = entries_[i].revision;
    if (revision.origin.is_edited) starts[revision.origin.opening] = revision.start;
  }
  return starts;
}

void UndoHistory::update_bytes(std::size_t index) {
  const Revision& before = entries_[index - 1].revision;
  Entry& entry = entries_[index];
  const auto& [start, world, selection, floating, is_blank, origin] = entry.revision;
  bytes_ -= entry.bytes;
  entry.bytes = footprint(world, before.world);
  if (start.generation() != world.generation()) entry.bytes += footprint(start, before.start);
  if (floating) {
    const Floating earlier = before.floating.value_or(Floating{world, before.world});
    entry.bytes +=
        footprint(floating->piece, earlier.piece) + footprint(floating->under, earlier.under);
  }
  bytes_ += entry.bytes;
}

}  // namespace lifelab::interactive
