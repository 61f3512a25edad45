#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "analysis/census/arena.hpp"
#include "analysis/objects/naming.hpp"

namespace lifelab {

/// Remembers what each shape of cluster is made of, so that it is worked out once.
class Catalogue {
 public:
  /// Stands for an apgcode.
  using Object = std::size_t;

  struct Entry {
    Orbit orbit;  ///< counted from the top-left of the cells
    Track track;
    std::vector<Object> objects;
  };
  struct Match {
    const Entry* entry = nullptr;  ///< valid until `tidy`
    Cell corner;                   ///< the top-left of the cells
  };

  explicit Catalogue(const Rule& rule) : namer_(rule) {}

  /// Looks up the shape of `patch`. One that is new is run for up to `longest` generations to find
  /// its period; with 0, only known shapes match.
  Match find(const Patch& patch, std::int64_t longest);
  /// Forgets the shapes if they have become too many.
  void tidy();

  Object object_for(const std::string& apgcode);
  [[nodiscard]] const std::vector<std::string>& apgcodes() const { return apgcodes_; }

 private:
  std::optional<Entry> study(std::int64_t longest);

  Namer namer_;
  std::u32string shape_;  // the rows of the patch in hand, two characters for each
  std::unordered_map<std::u32string, Entry> entries_;
  std::unordered_map<std::string, Object> objects_;
  std::vector<std::string> apgcodes_;
};

}  // namespace lifelab
