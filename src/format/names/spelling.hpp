#pragma once

#include <string>
#include <string_view>

namespace lifelab {

/// A name as someone typed it. Case, spaces, hyphens, apostrophes and most other signs are ignored.
class TypedName {
 public:
  explicit TypedName(std::string_view text);

  /// The signs of paths and RLE count if they are typed: `./glider` and `glider!` are not `glider`,
  /// but both `$rats` and `rats` are `$rats`.
  [[nodiscard]] bool means(std::string_view name) const;
  /// False for text that means nothing, such as several lines.
  [[nodiscard]] bool is_possible() const { return !key_.empty(); }

 private:
  std::string key_;
  std::string signs_;
};

/// A name that needs no quotes in a shell or a link: `Elkies' p5` gives `elkies-p5`.
std::string hyphenated(std::string_view name);

}  // namespace lifelab
