#pragma once

#include <string>

#include "analysis/objects/naming.hpp"
#include "analysis/statistics/phase.hpp"

namespace lifelab {

/// Compares shapes under the rotations and reflections that preserve a rule. A rule file's
/// symmetries are not known, so it gets all eight of the square.
class Symmetries {
 public:
  explicit Symmetries(const Rule& rule);

  /// Whether one of the symmetries, plus a translation, maps `a` to `b`.
  [[nodiscard]] bool are_alike(const Phase& a, const Phase& b) const;
  /// The name of the symmetry group of `phase`. On a square grid the name also says where its
  /// mirrors and its centre lie, as in Catagolue.
  [[nodiscard]] std::string name_for(const Phase& phase) const;

 private:
  Namer namer_;
};

}  // namespace lifelab
