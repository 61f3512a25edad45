#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <functional>

#include "support/bits.hpp"
#include "support/pages.hpp"
#include "support/platform/compiler.hpp"

namespace lifelab::hashlife {

/// A record's index in its table. Record 0 is the empty square, and is all zeros.
using Id = std::uint32_t;

/// Ids that one thread may allocate without locking.
struct Block {
  Id next = 0;
  Id end = 0;

  [[nodiscard]] Id room() const { return end - next; }
};

/// Long work calls this often. It may throw to abandon the work.
using Poll = std::function<void()>;

/// Keeps one copy of each record. Records are stored in creation order, so those used together
/// share cache lines. The index is open-addressed and at most half full. Each entry holds an id and
/// some bits of the hash above it, so a look-up rarely reads the wrong record.
template <typename Record>
class Table {
 public:
  /// With `has_slack`, a medium-sized table rounds up to whole huge pages, which are faster to get.
  Table(bool has_slack, bool has_notes) : has_slack_(has_slack), has_notes_(has_notes) {}

  Record& operator[](Id id) const { return records_.as<Record>()[id]; }
  [[nodiscard]] Id size() const { return size_; }
  [[nodiscard]] Id capacity() const { return capacity_; }
  [[nodiscard]] double bytes_per_record() const {
    return sizeof(Record) + (has_notes_ ? 3 : 2) * sizeof(Id);
  }
  [[nodiscard]] double bytes() const { return capacity_ * bytes_per_record(); }

  /// With `has_notes`, an extra word per record for the caller's use. Notes start as 0, and are
  /// created and dropped with the index.
  [[nodiscard]] std::atomic_ref<Id> note(Id id) const {
    return std::atomic_ref{notes_.as<Id>()[id]};
  }

  void prefetch_note(Id id) const { prefetch(notes_.as<Id>()[id]); }

  /// Prefetches both ends, since a record may span two cache lines.
  void prefetch_id(Id id) const {
    prefetch((*this)[id]);
    prefetch(reinterpret_cast<const char*>(&(*this)[id])[sizeof(Record) - 1]);
  }
  /// These prefetch the two cache misses of `intern`. Call each for a whole batch, in this order.
  void prefetch_entry(Word hash) const { prefetch(index()[slot_of(hash)]); }
  void prefetch_record(Word hash) const {
    const Id entry = std::atomic_ref{index()[slot_of(hash)]}.load(std::memory_order_relaxed);
    const Id id = entry ^ tag_of(hash);
    prefetch_id(id <= id_mask_ ? id : 0);
  }

  /// The id of the record with this key. A new record gets its id from `block`. With `is_shared`,
  /// other threads may call this concurrently.
  Id intern(const typename Record::Key& key, Word hash, Block& block, bool is_shared) {
    const Id tag = tag_of(hash);
    for (std::size_t slot = slot_of(hash);; slot = after(slot)) {
      const std::atomic_ref entry{index()[slot]};
      Id found = entry.load(std::memory_order_acquire);
      if (found == 0) {
        (*this)[block.next] = Record{key};
        if (!is_shared) entry.store(tag | block.next, std::memory_order_relaxed);
        if (!is_shared || entry.compare_exchange_strong(found, tag | block.next))
          return block.next++;
      }
      if ((found ^ tag) <= id_mask_ && (*this)[found ^ tag].has_key(key)) return found ^ tag;
    }
  }

  /// Adds `count` ids to `block`, or returns false if the table lacks room.
  bool refill(Block& block, Id count) {
    if (capacity_ < size_ + count) return false;
    if (block.end != size_) {
      give_back(block);
      block.next = size_;
    }
    block.end = size_ += count;
    return true;
  }

  /// Clears the unused records of a block, so that `reindex` skips them.
  void give_back(Block& block) {
    for (; block.next < block.end; ++block.next) (*this)[block.next] = (*this)[0];
    block = {};
  }

  [[nodiscard]] bool is_indexed() const { return is_indexed_; }
  void drop_index() {
    index_ = {};
    notes_ = {};
    slots_ = 0;
    is_indexed_ = false;
  }
  void truncate(Id size) { size_ = size; }

  void resize(Id capacity) {
    drop_index();
    records_.resize(padded(std::size_t{capacity} * sizeof(Record)));
    capacity_ = capacity;
  }

  /// If `poll` throws, the next call resumes where this one stopped.
  void reindex(const Poll& poll) {
    if (slots_ == 0) {
      if (has_notes_) notes_ = Pages{padded(std::size_t{capacity_} * sizeof(Id))};
      index_ = Pages{padded(2 * std::size_t{capacity_} * sizeof(Id))};
      id_mask_ = std::bit_ceil(capacity_) - 1;
      slots_ = 2 * std::size_t{capacity_};
      first_unindexed_ = 0;
    }
    while (first_unindexed_ < size_) {
      index_records(first_unindexed_, std::min(size_ - first_unindexed_, batch));
      first_unindexed_ += batch;
      if (first_unindexed_ % (256 * batch) == batch) poll();
    }
    is_indexed_ = true;
  }

 private:
  static constexpr Id batch = 32;

  [[nodiscard]] std::size_t padded(std::size_t bytes) const {
    constexpr std::size_t huge_page = 2 << 20;
    return has_slack_ && bytes > huge_page / 8 ? (bytes + huge_page - 1) / huge_page * huge_page
                                               : bytes;
  }
  [[nodiscard]] Id* index() const { return index_.as<Id>(); }
  [[nodiscard]] std::size_t slot_of(Word hash) const { return (hash >> 32) * slots_ >> 32; }
  [[nodiscard]] std::size_t after(std::size_t slot) const {
    return slot + 1 == slots_ ? 0 : slot + 1;
  }
  /// Never 0, so that the entry of record 0 does not look free.
  [[nodiscard]] Id tag_of(Word hash) const {
    return (static_cast<Id>(hash) | 1U << 31) & ~id_mask_;
  }

  void index_records(Id first, Id count) {
    std::array<Word, batch> hashes{};
    for (Id i = 0; i < count; ++i) {
      hashes[i] = Record::hash((*this)[first + i].key);
      prefetch_entry(hashes[i]);
    }
    for (Id i = 0; i < count; ++i) {
      if (first + i != 0 && (*this)[first + i].has_key((*this)[0].key)) continue;
      std::size_t slot = slot_of(hashes[i]);
      while (index()[slot] != 0) slot = after(slot);
      index()[slot] = tag_of(hashes[i]) | (first + i);
    }
  }

  bool has_slack_;
  bool has_notes_;
  Pages records_;
  Pages notes_;
  Pages index_;
  std::size_t slots_ = 0;
  Id first_unindexed_ = 0;
  bool is_indexed_ = false;
  Id id_mask_ = 0;
  Id size_ = 1;
  Id capacity_ = 0;
};

}  // namespace lifelab::hashlife
