#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "world/rule_file/tree_making.hpp"

namespace lifelab {

/// Parses the lines of a `@TABLE`, with comments removed. Throws `Error` on a malformed line.
class TableReader {
 public:
  void take(std::string_view line);
  [[nodiscard]] int states() const { return states_; }
  RuleTree finish();
  /// The lines in a form that Golly reads. This reader accepts some that Golly rejects.
  [[nodiscard]] std::string golly_text() const;

 private:
  /// States in their listed order, and the ID of their set.
  struct Choice {
    std::vector<int> states;
    std::uint32_t set;
  };

  /// The set ID for each input of a transition.
  using Sets = std::array<std::uint32_t, 9>;
  struct Listed {
    Sets sets;
    int result;
  };

  void take_setting(std::string_view name, std::string_view value);
  void begin_content();
  void take_variable(std::string_view text);
  void take_transition(std::string_view line);
  [[nodiscard]] const Choice& choice_of(std::string_view word) const;
  Choice union_of(std::span<const std::string_view> list);
  std::uint32_t take_inline_list(std::string_view& word, std::size_t place);
  void write_line(std::string_view start, std::span<const std::string_view> words,
                  std::string_view end);
  void add_images(Sets sets, int result);

  int states_ = 0;
  std::string neighborhood_;
  std::string symmetries_;
  bool has_content_ = false;

  // Derived from the three fields above.
  std::vector<int> tested_cells_;
  std::vector<std::size_t> tested_inputs_;  // the index of each in a transition
  std::size_t turns_ = 1;                   // 0 for any order of the neighbors
  bool mirrors_ = false;
  std::vector<Choice> single_states_;

  std::map<std::string, Choice, std::less<>> variables_;
  std::size_t variable_lines_ = 0;
  std::vector<Listed> listed_;  // before applying the symmetries
  TransitionList transitions_;

  std::string lines_;  // the variables and transitions of `golly_text`
  std::set<std::string> list_names_;
};

}  // namespace lifelab
