#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "format/streams/lines.hpp"

namespace lifelab {

/// The comments and prose around a pattern. They hold no cells, but may show that the pattern is
/// meant to run differently: a LifeViewer script can add cells, and a sentence can name a rule.
class SideText {
 public:
  /// Processes the current line of `lines`, or the end of it.
  void take(std::string_view text, const Lines& lines);

  /// Fails if a script adds cells.
  void check_script(const Lines& lines) const;
  /// Fails if the text names a rule other than Life. Call it for a pattern that has no rule.
  void check_rule(const Lines& lines) const;
  [[nodiscard]] bool is_in_script() const { return is_in_script_; }
  /// Allows a script, because a file saved by lifelab already has all the cells.
  void forget_script() { script_ = {}; }
  void forget_rule() { rule_ = {}; }
  /// Stops looking for a rule, because the pattern has its own.
  void ignore_rules() { ignores_rules_ = true; }

 private:
  struct Mention {
    std::uint64_t line = 0;
    std::string word{};
  };

  Mention script_;
  Mention rule_;
  bool ignores_rules_ = false;
  bool is_in_script_ = false;
  bool is_in_string_ = false;  // inside a script's string
};

}  // namespace lifelab
