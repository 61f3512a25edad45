#include <algorithm>
#include <array>
#include <atomic>
#include <optional>
#include <ostream>

#include <fmt/core.h>

#include <lifelab/error.hpp>
#include <lifelab/rule.hpp>

#include "support/text.hpp"
#include "world/rule/range_rule.hpp"
#include "world/rule/rule_spellings.hpp"

namespace lifelab {
namespace {

struct NamedRule {
  std::string_view name;
  std::string_view rule;
};

constexpr auto named_rules = std::to_array<NamedRule>({
    {"Life", "B3/S23"},
    {"Conway", "B3/S23"},
    {"Conway's Life", "B3/S23"},
    {"Game of Life", "B3/S23"},
    {"Conway's Game of Life", "B3/S23"},
    {"HighLife", "B36/S23"},
    {"Seeds", "B2/S"},
    {"Day & Night", "B3678/S34678"},
    {"Day and Night", "B3678/S34678"},
    {"Morley", "B368/S245"},
    {"Move", "B368/S245"},
    {"2x2", "B36/S125"},
    {"Maze", "B3/S12345"},
    {"Mazectric", "B3/S1234"},
    {"Replicator", "B1357/S1357"},
    {"Life without Death", "B3/S012345678"},
    {"34 Life", "B34/S34"},
    {"Diamoeba", "B35678/S5678"},
    {"DryLife", "B37/S23"},
    {"Anneal", "B4678/S35678"},
    {"Amoeba", "B357/S1358"},
    {"Coral", "B3/S45678"},
    {"Coagulations", "B378/S235678"},
    {"Flock", "B3/S12"},
    {"Fredkin", "B1357/S02468"},
    {"Gnarl", "B1/S1"},
    {"LongLife", "B345/S5"},
    {"Serviettes", "B234/S"},
    {"Persian Rug", "B234/S"},
    {"Stains", "B3678/S235678"},
    {"Walled Cities", "B45678/S2345"},
    {"Pedestrian Life", "B38/S23"},
    {"HoneyLife", "B38/S238"},
    {"EightLife", "B3/S238"},
    {"DotLife", "B3/S023"},
    {"AntiLife", "B0123478/S01234678"},
    {"tlife", "B3/S2-i34q"},
    {"LeapLife", "B2n3/S23-q"},
    {"Just Friends", "B2-a/S12"},
    {"Brian's Brain", "/2/3"},
    {"Star Wars", "345/2/4"},
    {"Bosco", "5,34,45,34,58"},
    {"Bosco's Rule", "5,34,45,34,58"},
});

/// In lower case and without spaces.
std::string plain_spelling(std::string_view text) {
  std::string plain = to_lower(text);
  std::erase_if(plain, is_blank);
  return plain;
}

std::optional<RuleDefinition> parse_without_annotations(std::string_view text) {
  if (std::string_view digits = trim(text); consume(digits, "MAP")) return parse_map_rule(digits);
  const std::string plain = plain_spelling(spelling_of_alias(text).value_or(std::string{text}));
  if (plain.find_first_of(":|") != nowhere) return std::nullopt;
  refuse_foreign_rule(plain);
  if (auto rule = parse_range_rule(plain)) return rule;
  if (plain.find(',') != nowhere) return std::nullopt;
  if (auto rule = parse_wolfram_rule(plain)) return rule;
  if (auto rule = parse_generations_rule(plain)) return rule;
  return parse_counts_rule(plain);
}

bool is_triangular(std::string_view plain) {
  const std::size_t letter = plain.find('l');
  const std::string_view suffix = plain.substr(std::min(letter, plain.size()));
  return plain.find('/') != nowhere && letter > 0 && letter != nowhere && suffix.size() <= 2 &&
         (is_digit(plain[letter - 1]) || plain.find_first_of("sxyz", letter - 1) == letter - 1);
}

constexpr std::uint32_t index_of_life = 1 << 3 | (1 << 2 | 1 << 3) << 9;

RuleDefinition definition_of_index(std::uint32_t index) {
  std::string text = "B";
  for (int bit = 0; bit < 18; ++bit) {
    if (bit == 9) text += "/S";
    if ((index >> bit & 1) != 0) text += static_cast<char>('0' + bit % 9);
  }
  return {.table = life_like_table(index), .text = std::move(text)};
}

}  // namespace

std::optional<std::string> spelling_of_alias(std::string_view name) {
  const std::string key = name_key(name);
  for (const NamedRule& named : named_rules) {
    if (name_key(named.name) == key) return std::string{named.rule};
  }
  std::string_view number = key;
  const bool has_author = consume(number, "wolframs") || consume(number, "wolfram");
  const bool is_plain = name.find_first_of("-/.,") == nowhere;  // unlike `Rule-1-2`
  if ((consume(number, "rule") || has_author) && is_plain && parse_number<std::uint8_t>(number))
    return fmt::format("W{}", number);
  return std::nullopt;
}

std::optional<RuleDefinition> parse_spelled_rule(std::string_view text) {
  const auto annotated = split_annotated_name(text);
  const auto rule = parse_without_annotations(annotated ? annotated->base : text);
  return rule && annotated ? with_annotations(*rule, annotated->kind) : rule;
}

std::optional<Rule> Rule::annotated(std::string_view family) const {
  const RuleDefinition& definition = RuleDefinition::of(*this);
  if (!is_two_state_3x3(*this) || next_state(0)) return std::nullopt;
  // A file's name takes no suffix, and a hexagonal MAP means another rule with one.
  const bool takes_suffix = definition.source.empty() && !definition.text.starts_with("MAP");
  return Rule{(takes_suffix ? *this : from_table(definition.table)).to_string().append(family)};
}

Rule without_annotations(const Rule& rule) {
  const RuleDefinition& definition = RuleDefinition::of(rule);
  return definition.has_annotations() ? Rule{split_annotated_name(definition.text)->base} : rule;
}

std::vector<std::string> rule_names() {
  std::vector<std::string> names{"LifeHistory", "LifeSuper"};
  for (const NamedRule& named : named_rules) names.emplace_back(named.name);
  return names;
}

void refuse_foreign_rule(std::string_view text) {
  const std::string plain = plain_spelling(text);
  const auto has = [&](char sign) { return plain.find(sign) != nowhere; };
  if (has(':')) throw Error("give the grid separately from the rule");
  if (has('|')) throw Error("it alternates between rules, which is not supported");
  if (has(',') && plain[0] == 'm')
    throw Error("it is a Margolus rule, which runs only as a rule file that emulates it");
  if (is_triangular(plain))
    throw Error("it is for a triangular grid, but only square grids are supported");
  if (plain.ends_with("investigator"))
    throw Error("it is an Investigator rule, but only History and Super are supported");
  if (plain == "jvn29" || plain == "nobili32" || plain == "hutton32")
    throw Error(
        "it is one of von Neumann's rules of 29 or 32 states, which run only as rule files");
}

/// A sweep makes all the Life-like rules and needs only their indices. So `from_index` leaves the
/// rest, which is ten times as large, to be made on first use.
struct Rule::Definition {
  Definition(std::optional<std::uint32_t> life_like, const RuleDefinition* owned)
      : index(life_like), whole(owned) {}
  ~Definition() { delete whole.load(); }

  std::optional<std::uint32_t> index;
  mutable std::atomic<const RuleDefinition*> whole;
};

const RuleDefinition& RuleDefinition::of(const Rule& rule) {
  if (!rule.definition_) {
    static const RuleDefinition life = definition_of_index(index_of_life);
    return life;
  }
  const RuleDefinition* known = rule.definition_->whole;
  if (known != nullptr) return *known;
  auto made = std::make_unique<RuleDefinition>(definition_of_index(rule.index()));
  const bool is_first = rule.definition_->whole.compare_exchange_strong(known, made.get());
  return is_first ? *made.release() : *known;
}

Rule RuleDefinition::to_rule(RuleDefinition definition) {
  const auto index =
      definition.kind == RuleKind::two_state ? life_like_index(definition.table) : std::nullopt;
  Rule rule;
  rule.definition_ = std::make_shared<Rule::Definition>(index, nullptr);
  rule.definition_->whole = new RuleDefinition{std::move(definition)};
  return rule;
}

Rule Rule::from_index(std::int64_t index) {
  if (index < 0 || index >= 1 << 18)
    throw Error(fmt::format("a rule's index is from 0 to 262143, not {}", index));
  Rule rule;
  rule.definition_ = std::make_shared<Definition>(static_cast<std::uint32_t>(index), nullptr);
  return rule;
}

bool Rule::is_life_like() const { return !definition_ || definition_->index; }

std::uint32_t Rule::index() const {
  if (!definition_) return index_of_life;
  if (const auto index = definition_->index) return *index;
  throw Error(
      fmt::format("{} is not a Life-like rule, so it has no index", abbreviate(to_string())));
}

int Rule::states() const { return is_life_like() ? 2 : RuleDefinition::of(*this).states; }

int Rule::range() const { return RuleDefinition::of(*this).range(); }

bool Rule::is_weighted() const {
  // Only the spelling tells, since weights of 0 and 1 at range 1 make an ordinary rule.
  return RuleDefinition::of(*this).text.find(",NW") != nowhere;
}

bool Rule::next_state(unsigned block) const {
  if (block >= 512) throw Error(fmt::format("{} is not a valid 3x3 block", block));
  if (range_rule_of(*this) != nullptr) {
    throw Error(fmt::format("{} is a Larger than Life rule, which has no table of blocks",
                            abbreviate(to_string())));
  }
  return RuleDefinition::of(*this).table[block];
}

std::string Rule::to_string() const { return RuleDefinition::of(*this).text; }

std::string Rule::to_text() const {
  const RuleDefinition& rule = RuleDefinition::of(*this);
  return rule.source.empty() ? rule.text : rule.source;
}

bool operator==(const Rule& a, const Rule& b) {
  const RuleDefinition& one = RuleDefinition::of(a);
  const RuleDefinition& other = RuleDefinition::of(b);
  if (&one == &other) return true;
  if (one.range_rule && other.range_rule) return *one.range_rule == *other.range_rule;
  return one.table == other.table && one.kind == other.kind && one.states == other.states &&
         one.tree == other.tree && one.has_background == other.has_background &&
         (!one.has_annotations() || one.neighborhood == other.neighborhood);
}

std::ostream& operator<<(std::ostream& out, const Rule& rule) { return out << rule.to_string(); }

}  // namespace lifelab
