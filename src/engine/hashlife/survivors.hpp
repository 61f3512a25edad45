#pragma once

#include <vector>

#include "engine/hashlife/store.hpp"

namespace lifelab::hashlife {

enum class Keep {
  cells,    ///< only the nodes under the roots
  futures,  ///< also their known futures
};

/// The records that a garbage collection keeps. They move down in their tables and keep their
/// order, so a survivor's new id is the number of survivors before it.
class Survivors {
 public:
  /// Does not modify the store.
  Survivors(Store& store, const Roots& roots, Keep keep, const Poll& poll);

  [[nodiscard]] Id nodes() const { return nodes_.count; }
  [[nodiscard]] Id leaves() const { return leaves_.count; }

  /// Drops the other records, and renumbers the survivors and `roots`.
  void compact(const Roots& roots);

 private:
  struct Marks {
    explicit Marks(Id size);

    [[nodiscard]] bool has(Id id) const { return (bits[id / 64] >> id % 64 & 1) != 0; }
    /// Returns whether it was unmarked.
    bool add(Id id);
    void count_before();
    [[nodiscard]] Id new_id(Id id) const;
    template <typename Visit>
    void for_each(const Visit& visit) const;

    std::vector<Word> bits;
    std::vector<Id> before;  // the number of marks before each word of `bits`
    Id count = 0;
  };

  [[nodiscard]] Id renumbered(Id id) const;

  Store* store_;
  Marks nodes_;
  Marks leaves_;
};

}  // namespace lifelab::hashlife
