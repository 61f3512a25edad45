#include "job/census_checkpoint.hpp"

#include <array>
#include <cassert>
#include <charconv>

#include "support/text.hpp"
#include "world/rule/rule_spellings.hpp"

namespace lifelab {
namespace {

using Heading = CensusCheckpoint::Heading;

struct HeadingLine {
  std::string_view key;
  std::string Heading::*value;
  std::string_view meaning;
  /// Whether the line is omitted at its default, to match files from before the option existed.
  bool is_optional = false;
};

// Stored checkpoints depend on these, byte for byte.
constexpr std::array<HeadingLine, 6> heading_lines{{
    {"seed ", &Heading::seed, "seed"},
    {"symmetry ", &Heading::symmetry, "symmetry", true},
    {"size ", &Heading::size, "soup size", true},
    {"first ", &Heading::first, "first soup", true},
    {"rule ", &Heading::rule, "rule"},
    {"limit ", &Heading::limit, "limit"},
}};

/// Any bytes, as one word.
std::string escaped(std::string_view bytes) {
  std::string text;
  for (const char c : bytes) {
    const bool is_plain = c > ' ' && c <= '~' && c != '%';
    text += is_plain ? std::string{c} : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return text;
}

std::string unescaped(std::string_view text) {
  std::string bytes;
  for (; !text.empty(); text.remove_prefix(1)) {
    unsigned byte = static_cast<unsigned char>(text.front());
    if (byte == '%' && text.size() >= 3) {
      std::from_chars(text.data() + 1, text.data() + 3, byte, 16);
      text.remove_prefix(2);
    }
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

std::string heading_text(Heading heading) {
  heading.seed = escaped(heading.seed);
  std::string text;
  for (const auto& [key, value, meaning, is_optional] : heading_lines) {
    if (!is_optional || heading.*value != Heading{}.*value)
      text += fmt::format("{}{}\n", key, heading.*value);
  }
  return text;
}

}  // namespace

std::string rule_file_table(const Rule& rule) {
  const RuleDefinition& definition = RuleDefinition::of(rule);
  if (definition.source.empty() || definition.states > 2) return definition.source;
  return spell_map_rule(definition.table);
}

CensusCheckpoint CensusCheckpoint::parse(std::string_view body) {
  Heading heading;
  for (const HeadingLine& line : heading_lines) {
    if (!consume(body, line.key)) continue;
    heading.*line.value = body.substr(0, body.find('\n'));
    body.remove_prefix((heading.*line.value).size());
    consume(body, "\n");
  }
  heading.seed = unescaped(heading.seed);
  return {std::move(heading), Tally::from_text(body)};
}

Heading CensusCheckpoint::Heading::of(const SoupFamily& family, std::uint64_t first) {
  const std::string table = rule_file_table(family.rule);
  return {family.seed,
          std::string{family.symmetry.name},
          family.size.to_string(),
          std::to_string(first),
          RuleDefinition::of(family.rule).text + (table.empty() ? "" : ' ' + escaped(table)),
          std::to_string(family.limit)};
}

std::pair<std::string, std::string> Heading::rule_parts() const {
  const std::size_t space = rule.rfind(' ');
  if (space == nowhere) return {rule, ""};
  return {rule.substr(0, space), unescaped(rule.substr(space + 1))};
}

Tally CensusCheckpoint::resume(const std::filesystem::path& path, const Heading& heading,
                               std::uint64_t soups) {
  Tally tally;
  file.load(path, [&](std::string_view body) {
    CensusCheckpoint stored = parse(body);
    for (const auto& [key, value, meaning, is_optional] : heading_lines) {
      if (stored.heading.*value == heading.*value) continue;
      throw Error(fmt::format("it is the checkpoint of another {}, {}", meaning,
                              quote(stored.heading.*value)));
    }
    tally = std::move(stored.tally);
    if (tally.soups <= soups) return;
    throw Error(fmt::format("the checkpoint holds {} soups, more than the {} asked for",
                            tally.soups, soups));
  });
  return tally;
}

void CensusCheckpoint::save(const std::filesystem::path& path, const Heading& heading,
                            const Tally& tally) {
  assert(tally.contenders.empty());
  file.save(path, heading_text(heading) + tally.to_text());
}

}  // namespace lifelab
