#include "job/census_checkpoint.hpp"

#include <array>
#include <cassert>
#include <charconv>
#include <fstream>
#include <iterator>

#include "format/seal.hpp"
#include "job/save_schedule.hpp"
#include "support/file_error.hpp"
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

// Stored checkpoints depend on these, on the label and on the seal, byte for byte.
constexpr std::string_view census_version = "1\n";
constexpr std::array<HeadingLine, 6> heading_lines{{
    {"seed ", &Heading::seed, "seed"},
    {"symmetry ", &Heading::symmetry, "symmetry", true},
    {"size ", &Heading::size, "soup size", true},
    {"first ", &Heading::first, "first soup", true},
    {"rule ", &Heading::rule, "rule"},
    {"limit ", &Heading::limit, "limit"},
}};

/// A seed may hold any byte.
std::string escaped(std::string_view seed) {
  std::string text;
  for (const char c : seed) {
    const bool is_plain = c > ' ' && c <= '~' && c != '%';
    text += is_plain ? std::string{c} : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return text;
}

std::string unescaped(std::string_view text) {
  std::string seed;
  for (; !text.empty(); text.remove_prefix(1)) {
    unsigned byte = static_cast<unsigned char>(text.front());
    if (byte == '%' && text.size() >= 3) {
      std::from_chars(text.data() + 1, text.data() + 3, byte, 16);
      text.remove_prefix(2);
    }
    seed += static_cast<char>(byte);
  }
  return seed;
}

std::string heading_text(Heading heading) {
  heading.seed = escaped(heading.seed);
  std::string text = fmt::format("{}{}", CensusCheckpoint::label, census_version);
  for (const auto& [key, value, meaning, is_optional] : heading_lines) {
    if (!is_optional || heading.*value != Heading{}.*value)
      text += fmt::format("{}{}\n", key, heading.*value);
  }
  return text;
}

}  // namespace

std::string rule_file_table(const Rule& rule) {
  const RuleDefinition& definition = RuleDefinition::of(rule);
  return definition.source.empty() ? "" : spell_map_rule(definition.table);
}

CensusCheckpoint CensusCheckpoint::parse(std::string_view text) {
  if (!text.substr(label.size()).starts_with(census_version))
    throw Error("it is a checkpoint of another version of lifelab");
  std::string_view body = text.substr(0, text.size() - end_seal("").size());
  if (!text.ends_with(end_seal(body)) || !consume(body, label) || !consume(body, census_version))
    throw Error("the checkpoint is damaged");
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
          RuleDefinition::of(family.rule).text + (table.empty() ? "" : ' ' + table),
          std::to_string(family.limit)};
}

Tally CensusCheckpoint::resume(const std::filesystem::path& path, const Heading& heading,
                               std::uint64_t soups) {
  if (is_missing_or_empty(path)) return {};
  std::ifstream file{path, std::ios::binary};
  if (!file) throw file_error("cannot read", path_text(path));
  try {
    std::string text(label.size(), '\0');
    file.read(text.data(), std::ssize(text));
    if (text != label) throw Error("it is not the checkpoint of a census");
    CensusCheckpoint stored = parse(text.append(std::istreambuf_iterator<char>{file}, {}));
    for (const auto& [key, value, meaning, is_optional] : heading_lines) {
      if (stored.heading.*value == heading.*value) continue;
      throw Error(fmt::format("it is the checkpoint of another {}, {}", meaning,
                              quote(stored.heading.*value)));
    }
    if (stored.tally.soups <= soups) return std::move(stored.tally);
    throw Error(fmt::format("the checkpoint holds {} soups, more than the {} asked for",
                            stored.tally.soups, soups));
  } catch (const Error& error) {
    refuse_checkpoint(path, error.what());
  }
}

void CensusCheckpoint::save(const std::filesystem::path& path, const Heading& heading,
                            const Tally& tally) {
  assert(tally.contenders.empty());
  const std::string body = heading_text(heading) + tally.to_text();
  save_bytes(path, body + end_seal(body));
}

}  // namespace lifelab
