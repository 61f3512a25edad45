#include "world/rule_file/rule_file.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "support/limits.hpp"
#include "support/text.hpp"
#include "world/rule_file/section_reader.hpp"

namespace lifelab {
namespace {

/// Golly's color for state 0, which a rule's other colors were chosen to contrast with.
constexpr unsigned default_background = 0x303030;
constexpr std::size_t most_color_lines = 4096;

/// Up to six numbers from the start of a line of `@COLORS`.
std::vector<unsigned> leading_numbers(std::string_view line) {
  std::string spaced{line};
  std::ranges::replace(spaced, ',', ' ');
  std::vector<unsigned> numbers;
  for (const std::string_view word : words_of(spaced)) {
    const auto number = parse_number<unsigned>(word);
    if (!number || numbers.size() == 6) break;
    numbers.push_back(std::min(*number, numbers.empty() ? 256U : 255U));
  }
  return numbers;
}

class RuleFileReader {
 public:
  void take(std::string_view line) {
    if (line.starts_with('@')) return begin_section(line);
    if (section_.empty()) return;
    // Parse the line exactly as it is stored, so that the stored text gives the same rule.
    const std::string kept = printable(line.substr(0, line.find('#')));
    line = trim(kept);
    if (line.empty() || line.starts_with('@')) return;
    if (section_ == "@TABLE" || section_ == "@TREE") logic_->take(line);
    if (section_ == "@COLORS") color_lines_.emplace_back(line);
    if (color_lines_.size() > most_color_lines)
      throw Error(fmt::format("@COLORS is longer than the limit of {} lines", most_color_lines));
    if (section_ == "@NAMES") take_name(line);
    keep(line);
  }

  RuleDefinition finish() {
    if (rule_.text.empty()) throw Error("a rule file starts with @RULE and the rule's name");
    if (!logic_) throw Error("the rule has no @TABLE and no @TREE");
    rule_.kind = RuleKind::table;
    rule_.tree = logic_->finish();
    rule_.states = logic_->states();
    rule_.golly_text =
        fmt::format("@RULE {}\n{}\n{}{}", rule_.text, seen_.contains("@TABLE") ? "@TABLE" : "@TREE",
                    logic_->golly_text(), appearance_);
    if (rule_.next_state({}) != 0)
      throw Error(
          "the rule changes state 0 among neighbors of state 0, so it would fill all space");
    fill_in_two_state_rule();
    for (const std::string_view line : color_lines_) take_color(leading_numbers(line));
    if (!rule_.colors.empty()) rule_.colors.try_emplace(0, default_background);
    return std::move(rule_);
  }

 private:
  void keep(std::string_view line) {
    rule_.source.append(line).push_back('\n');
    if (section_ == "@COLORS" || section_ == "@NAMES") appearance_.append(line).push_back('\n');
  }

  /// As in Golly, only the first section with each name is used, and only the first table or tree.
  void begin_section(std::string_view line) {
    const auto words = words_of(line);
    const bool is_wanted = words[0] == "@COLORS" || words[0] == "@NAMES" ||
                           (!logic_ && (words[0] == "@TABLE" || words[0] == "@TREE"));
    section_ = is_wanted && !rule_.text.empty() && seen_.insert(words[0]).second ? words[0] : "";
    if (section_ == "@TABLE") logic_ = make_table_reader();
    if (section_ == "@TREE") logic_ = make_tree_reader();
    if (!section_.empty()) keep(section_);
    if (!starts_rule_file(line) || !rule_.text.empty()) return;
    if (!is_rule_file_name(words[1]))
      throw Error(quote(words[1]) + " cannot be a rule's name; use letters, digits, '-' and '_'");
    rule_.text = words[1];
    rule_.source = fmt::format("@RULE {}\n", words[1]);
  }

  void take_name(std::string_view line) {
    const auto state = parse_number<std::uint8_t>(consume_digits(line));
    if (state && !trim(line).empty()) rule_.state_names[*state] = abbreviate(trim(line));
  }

  /// A state and its color, or the two ends of a gradient over the states from 1 up.
  void take_color(const std::vector<unsigned>& numbers) {
    const auto steps = static_cast<unsigned>(std::max(rule_.states - 2, 1));
    for (int state = 1; numbers.size() == 6 && state < rule_.states; ++state) {
      const auto done = static_cast<unsigned>(state - 1);
      unsigned& color = rule_.colors[state] = 0;
      for (int i = 0; i < 3; ++i)
        color = color << 8 |
                (std::min(numbers[i], 255U) * (steps - done) + numbers[3 + i] * done) / steps;
    }
    if (numbers.size() >= 4 && numbers.size() < 6 && static_cast<int>(numbers[0]) < rule_.states)
      rule_.colors[static_cast<int>(numbers[0])] = numbers[1] << 16 | numbers[2] << 8 | numbers[3];
  }

  /// With two states a 3×3 table defines the rule, so it runs like any other two-state rule.
  void fill_in_two_state_rule() {
    rule_.neighborhood = 0;
    for (const int cell : rule_.tree.cells) rule_.neighborhood |= 256U >> cell & moore;
    for (unsigned live = 0; live < 512; ++live) {
      StateBlock block{};
      for (int i = 0; i < 9; ++i) block[i] = live >> (8 - i) & 1;
      rule_.table[live] = rule_.next_state(block) == 1;
    }
    if (rule_.states > 2) return;
    rule_.kind = RuleKind::two_state;
    rule_.tree = {};
  }

  RuleDefinition rule_;
  std::string_view section_;  // empty in skipped sections
  std::set<std::string_view> seen_;
  std::string appearance_;  // the sections with colors and names
  std::unique_ptr<SectionReader> logic_;
  std::vector<std::string> color_lines_;  // they may come before the number of states
};

}  // namespace

bool starts_rule_file(std::string_view line) {
  line = trim(line);
  return line.size() > 6 && line.starts_with("@RULE") && is_blank(line[5]);
}

RuleDefinition parse_rule_file(std::string_view text, const std::string& file) {
  if (text.size() > limits::rule_bytes) {
    throw ParseError(file, 0, 0,
                     "the rule is longer than the limit of " + describe_bytes(limits::rule_bytes));
  }
  RuleFileReader reader;
  std::uint64_t number = 0;
  try {
    // Golly's older files are one section without its heading, and are named after their rule.
    for (const auto& [extension, heading] : {std::pair{".table", "@TABLE"}, {".tree", "@TREE"}}) {
      if (!to_lower(file).ends_with(extension) || text.find("@RULE") != nowhere) continue;
      const std::string name = file.substr(file.find_last_of("/\\") + 1);
      reader.take("@RULE " + name.substr(0, name.rfind('.')));
      reader.take(heading);
    }
    for (std::string_view line : split(text, '\n')) {
      ++number;
      if (line.ends_with('\r')) line.remove_suffix(1);
      reader.take(trim(line));
    }
    number = 0;
    return reader.finish();
  } catch (const Error& error) {
    throw ParseError(file, number, 0, error.what());
  }
}

}  // namespace lifelab
