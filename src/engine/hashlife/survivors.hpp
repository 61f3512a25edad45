#pragma once

#include <vector>

#include "engine/hashlife/store.hpp"

namespace lifelab::hashlife {

enum class Keep {
  cells,    ///< what the roots are made of
  futures,  ///< and what is known to become of that
};

/// The records that a garbage collection keeps. They slide down in their tables, in their order,
/// so a survivor's new id is the number of survivors before it.
class Survivors {
 public:
  /// Changes nothing in the store.
  Survivors(Store& store, const Roots& roots, Keep keep, const Poll& poll);

  [[nodiscard]] Id nodes() const { return nodes_.count; }
  [[nodiscard]] Id leaves() const { return leaves_.count; }

  /// Drops the other records and renumbers these, and `roots` with them.
  void compact(const Roots& roots);

 private:
  struct Marks {
    explicit Marks(Id size);

    [[nodiscard]] bool has(Id id) const { return (bits[id / 64] >> id % 64 & 1) != 0; }
    /// Whether it is new.
    bool add(Id id);
    void count_before();
    [[nodiscard]] Id new_id(Id id) const;
    template <typename Visit>
    void for_each(const Visit& visit) const;

    std::vector<Word> bits;
    std::vector<Id> before;  // for each word of `bits`
    Id count = 0;
  };

  [[nodiscard]] Id renumbered(Id id) const;

  Store* store_;
  Marks nodes_;
  Marks leaves_;
};

}  // namespace lifelab::hashlife
