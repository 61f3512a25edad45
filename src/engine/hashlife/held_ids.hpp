#pragma once

#include <span>
#include <vector>

#include "engine/hashlife/store.hpp"

namespace lifelab::hashlife {

using Ids = std::span<Id>;

/// The lists of ids that a recursion is using. Garbage collection keeps their records, and
/// renumbers the ids in place.
class HeldIds {
 public:
  /// Keeps the lists taken from it alive until it is destroyed.
  class Scope {
   public:
    explicit Scope(HeldIds& held) : held_(held), earlier_(held.in_use_) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { held_.in_use_ = earlier_; }

    /// A list of `count` zeros.
    [[nodiscard]] Ids take(std::size_t count) const {
      if (held_.in_use_ == held_.lists_.size()) held_.lists_.emplace_back();
      std::vector<Id>& list = held_.lists_[held_.in_use_++];
      list.clear();
      list.resize(count);
      return list;
    }

   private:
    HeldIds& held_;
    std::size_t earlier_;
  };

  void add_roots(Roots& roots) {
    for (std::vector<Id>& list : std::span{lists_}.first(in_use_)) {
      for (Id& id : list) roots.push_back(&id);
    }
  }

 private:
  std::vector<std::vector<Id>> lists_;
  std::size_t in_use_ = 0;
};

}  // namespace lifelab::hashlife
