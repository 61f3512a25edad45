#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "world/rule/rule_definition.hpp"

namespace lifelab {

/// Parses the `@TABLE` or the `@TREE` of a rule file.
class SectionReader {
 public:
  virtual ~SectionReader() = default;

  /// Takes a line with its comment removed. Throws `Error` if it is malformed.
  virtual void take(std::string_view line) = 0;
  virtual RuleTree finish() = 0;
  /// The lines in a form that Golly reads. lifelab accepts some that Golly rejects.
  [[nodiscard]] virtual std::string golly_text() const = 0;
  [[nodiscard]] int states() const { return states_; }

 protected:
  int states_ = 0;
};

std::unique_ptr<SectionReader> make_table_reader();
std::unique_ptr<SectionReader> make_tree_reader();

}  // namespace lifelab
