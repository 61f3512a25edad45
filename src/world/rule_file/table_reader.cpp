#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>

#include <lifelab/error.hpp>

#include "support/text.hpp"
#include "world/rule_file/section_reader.hpp"
#include "world/rule_file/tree_making.hpp"

namespace lifelab {
namespace {

constexpr std::size_t most_variables = 100'000;
constexpr std::size_t longest_variable_name = 200;

struct TableNeighborhood {
  std::string_view name;
  /// Block positions in the order that a transition lists them: centre, then neighbors clockwise.
  std::string_view places;
  std::string_view symmetries;
};

constexpr std::array<TableNeighborhood, 4> table_neighborhoods{{
    {"Moore", "412587630",
     "none rotate4 rotate8 reflect_horizontal rotate4reflect rotate8reflect permute"},
    {"vonNeumann", "41573", "none rotate4 reflect_horizontal rotate4reflect permute"},
    {"hexagonal", "4158730", "none rotate2 rotate3 rotate6 rotate6reflect permute"},
    {"oneDimensional", "435", "none reflect permute"},
}};

constexpr std::string_view transition_separators = ", \t";
constexpr std::string_view list_separators = "={, \t}";

/// Unless braces are separators, a list in braces is one piece.
std::vector<std::string_view> pieces_of(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (std::size_t start = 0; (start = text.find_first_not_of(separators)) != nowhere;) {
    text.remove_prefix(start);
    const std::size_t end = text.front() == '{' ? text.find('}') : text.find_first_of(separators);
    if (text.front() == '{' && end == nowhere) throw Error("a '}' is missing");
    pieces.push_back(text.substr(0, text.front() == '{' ? end + 1 : end));
    text.remove_prefix(pieces.back().size());
  }
  return pieces;
}

/// Golly ignores whatever follows the digits of a number, as in `{1]`.
std::string_view leading_digits(std::string_view word) {
  return word.substr(0, word.find_first_not_of("+0123456789"));
}

class TableReader final : public SectionReader {
 public:
  void take(std::string_view line) override {
    const std::size_t colon = line.find(':');
    if (const std::string_view name = trim(line.substr(0, colon));
        colon != nowhere && name.find_first_of(" \t,") == nowhere)
      return take_setting(to_lower(name), trim(line.substr(colon + 1)));
    if (tested_cells_.empty()) begin_content();
    std::string_view rest = line;
    consume(rest, "var ") || consume(rest, "var\t") ? take_variable(rest) : take_transition(line);
  }

  RuleTree finish() override {
    if (tested_cells_.empty()) begin_content();
    // As in Golly, the last `symmetries` also applies to earlier transitions.
    for (const auto& [sets, result] : listed_) add_images(sets, result);
    return transitions_.to_tree(tested_cells_, states_);
  }

  [[nodiscard]] std::string golly_text() const override {
    return fmt::format("n_states:{}\nneighborhood:{}\nsymmetries:{}\n{}", states_, neighborhood_,
                       symmetries_, lines_);
  }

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

  void take_setting(std::string_view name, std::string_view value) {
    tested_cells_.clear();
    if (name == "symmetries") {
      symmetries_ = value;
    } else if (name != "n_states" && name != "neighborhood") {
      throw Error(quote(name) + " is not a setting; expected n_states, neighborhood or symmetries");
    } else if (has_content_) {
      throw Error(fmt::format("{} must come before the variables and transitions", name));
    } else if (name == "n_states") {
      states_ = parse_state_count(value.substr(0, value.find(' ')));
    } else {
      neighborhood_ = value;
    }
  }

  void begin_content() {
    if (states_ == 0 || neighborhood_.empty() || symmetries_.empty())
      throw Error("a table starts with n_states, neighborhood and symmetries");
    const auto shape =
        std::ranges::find_if(table_neighborhoods, [&](const TableNeighborhood& each) {
          return to_lower(each.name) == to_lower(neighborhood_);
        });
    if (shape == table_neighborhoods.end()) {
      throw Error(
          fmt::format("the neighborhood {} is not supported; use Moore, vonNeumann, hexagonal "
                      "or oneDimensional",
                      quote(neighborhood_)));
    }
    if (std::ranges::count(words_of(shape->symmetries), symmetries_) == 0) {
      throw Error(fmt::format("{} is not among the symmetries of {}: {}", quote(symmetries_),
                              shape->name, shape->symmetries));
    }
    neighborhood_ = shape->name;
    std::string_view symmetry = symmetries_;
    turns_ = consume(symmetry, "rotate") ? *parse_number<std::size_t>(consume_digits(symmetry)) : 1;
    if (symmetries_ == "permute" || symmetries_ == "reflect") turns_ = 0;
    mirrors_ = symmetry.starts_with("reflect");
    tested_inputs_.clear();
    for (const int cell : test_order) {
      const std::size_t input = shape->places.find(static_cast<char>('0' + cell));
      if (input == nowhere) continue;
      tested_cells_.push_back(cell);
      tested_inputs_.push_back(input);
    }
    for (auto state = static_cast<int>(single_states_.size()); state < states_; ++state)
      single_states_.push_back(
          {{state}, transitions_.set_number(std::bitset<most_states>{}.set(state))});
    has_content_ = true;
  }

  void take_variable(std::string_view text) {
    const auto words = pieces_of(text, list_separators);
    if (words.size() < 2) throw Error("a variable is written as in var a={0,1}");
    if (words.front().size() > longest_variable_name)
      throw Error(
          fmt::format("the name is longer than the limit of {} bytes", longest_variable_name));
    if (++variable_lines_ > most_variables)
      throw Error(fmt::format("the table has more than the limit of {} variables", most_variables));
    const std::span list = std::span{words}.subspan(1);
    variables_.insert_or_assign(std::string{words.front()}, union_of(list));
    write_line(fmt::format("var {}={{", words.front()), list, "}");
  }

  void take_transition(std::string_view line) {
    const std::size_t length = tested_cells_.size() + 1;
    std::vector<std::string_view> words = pieces_of(line, transition_separators);
    if (states_ <= 10 && line.find(',') == nowhere && leading_digits(line).size() >= length) {
      words.clear();
      for (std::size_t i = 0; i < length; ++i) words.push_back(line.substr(i, 1));
    }
    if (words.size() < length) {
      throw Error(fmt::format("a transition of {} has {} states or variables, but this has {}",
                              neighborhood_, length, words.size()));
    }
    words.resize(length);  // Golly ignores the rest of the line
    // A repeated variable has the same state at each use. The counters enumerate all combinations.
    struct Counter {
      std::span<const int> states;
      std::size_t index = 0;
    };
    std::map<std::string_view, Counter> bound;
    std::vector<const Counter*> counters;  // for each word, if it is bound
    const std::string_view result = words.back();
    Sets sets{};
    for (std::size_t i = 0; i < length; ++i) {
      std::string_view& word = words[i];
      const bool is_bound = variables_.contains(word) && std::ranges::count(words, word) > 1;
      counters.push_back(is_bound ? &(bound[word] = {choice_of(word).states}) : nullptr);
      if (i + 1 < length)
        sets[i] = word.starts_with('{') ? take_inline_list(word, i) : choice_of(word).set;
    }
    if (result.starts_with('{') || (choice_of(result).states.size() > 1 && !bound.contains(result)))
      throw Error(fmt::format("the result {} must be a single state or one of the input variables",
                              quote(result)));
    write_line("", words, "");
    const Counter fixed{choice_of(result).states};
    if (counters.back() == nullptr) counters.back() = &fixed;
    const auto state_of = [&](std::size_t i) { return counters[i]->states[counters[i]->index]; };
    for (bool has_more = true; has_more;) {
      transitions_.spend(100);
      for (std::size_t i = 0; i + 1 < length; ++i) {
        if (counters[i] != nullptr) sets[i] = single_states_[state_of(i)].set;
      }
      listed_.push_back({sets, state_of(length - 1)});
      has_more = false;
      for (auto& [name, counter] : bound) {
        has_more = ++counter.index < counter.states.size();
        if (has_more) break;
        counter.index = 0;
      }
    }
  }

  [[nodiscard]] const Choice& choice_of(std::string_view word) const {
    if (const auto variable = variables_.find(word); variable != variables_.end())
      return variable->second;
    if (const auto state = parse_number<std::size_t>(leading_digits(word));
        state && *state < single_states_.size())
      return single_states_[*state];
    throw Error(
        fmt::format("{} is neither a variable nor a state from 0 to {}", quote(word), states_ - 1));
  }

  /// `list` contains states and variables.
  Choice union_of(std::span<const std::string_view> list) {
    std::bitset<most_states> has;
    std::vector<int> states;
    for (const std::string_view word : list) {
      const std::vector<int>& more = choice_of(word).states;
      transitions_.spend(more.size());
      for (const int state : more) {
        if (!has[state]) states.push_back(state);
        has.set(state);
      }
    }
    if (states.empty()) throw Error("a list of states is empty");
    return {std::move(states), transitions_.set_number(has)};
  }

  /// Golly does not accept inline lists in a transition, so `golly_text` uses a variable instead.
  std::uint32_t take_inline_list(std::string_view& word, std::size_t place) {
    const auto list = pieces_of(word, list_separators);
    const std::uint32_t set = union_of(list).set;
    std::string name = fmt::format("list{}_{}", set, place);
    while (variables_.contains(name)) name += '_';
    const auto [known, is_new] = list_names_.insert(name);
    if (is_new) write_line(fmt::format("var {}={{", name), list, "}");
    word = *known;
    return set;
  }

  void write_line(std::string_view start, std::span<const std::string_view> words,
                  std::string_view end) {
    lines_ += start;
    for (const char* joint = ""; const std::string_view word : words)
      lines_.append(std::exchange(joint, ",")).append(word);
    lines_.append(end).push_back('\n');
  }

  void add_images(Sets sets, int result) {
    const std::size_t inputs = tested_cells_.size();
    const auto add = [&] {
      Sets tested{};
      for (std::size_t i = 0; i < inputs; ++i) tested[i] = sets[tested_inputs_[i]];
      transitions_.add(std::span{tested}.first(inputs), result, states_);
    };
    const std::span ring = std::span{sets}.subspan(1, inputs - 1);
    if (turns_ == 0) {
      std::ranges::sort(ring);
      for (add(); std::next_permutation(ring.begin(), ring.end());) add();
    }
    for (std::size_t turn = 0; turn < turns_; ++turn) {
      for (int side = 0; side < (mirrors_ ? 2 : 1); ++side) {
        add();
        if (mirrors_) std::ranges::reverse(ring.subspan(1));
      }
      std::rotate(ring.begin(), ring.begin() + static_cast<std::ptrdiff_t>(ring.size() / turns_),
                  ring.end());
    }
  }

  std::string neighborhood_;
  std::string symmetries_;
  bool has_content_ = false;

  // Derived from the two settings above and `states_`.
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

}  // namespace

std::unique_ptr<SectionReader> make_table_reader() { return std::make_unique<TableReader>(); }

}  // namespace lifelab
