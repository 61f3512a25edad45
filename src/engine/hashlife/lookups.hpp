#pragma once

#include <array>
#include <span>
#include <utility>

#include "engine/hashlife/records.hpp"

namespace lifelab::hashlife {

/// A batch of look-ups in one table. Each has two cache misses, one in the index and one for the
/// record. These misses are most of HashLife's time, and in a batch they overlap.
template <typename Record, std::size_t Most>
class Lookups {
 public:
  explicit Lookups(Table<Record>& table) : table_(table) {}

  /// `finish` will set `id` to the id of the record with this key.
  void add(const typename Record::Key& key, Id& id) {
    const Word hash = Record::hash(key);
    table_.prefetch_entry(hash);
    pending_[count_++] = {key, hash, &id};
  }

  void finish(Block& block, bool is_shared) {
    const std::span pending{pending_.data(), std::exchange(count_, 0)};
    for (const Pending& each : pending) table_.prefetch_record(each.hash);
    for (const Pending& each : pending)
      *each.id = Record::id_at(table_.intern(each.key, each.hash, block, is_shared));
  }

 private:
  struct Pending {
    typename Record::Key key;
    Word hash;
    Id* id;
  };

  Table<Record>& table_;
  std::size_t count_ = 0;
  std::array<Pending, Most> pending_;
};

}  // namespace lifelab::hashlife
