// Writes a census as JSON, and reads one back from that or from its checkpoint.
#include <algorithm>

#include <fmt/core.h>

#include <lifelab/census.hpp>
#include <lifelab/rule_and_grid.hpp>
#include <lifelab/version.hpp>

#include "format/streams/source.hpp"
#include "job/census_checkpoint.hpp"
#include "job/result_json.hpp"
#include "job/soup_census.hpp"
#include "support/text.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {
namespace {

using CensusJson = nlohmann::json;  // for reading, since `Json` searches its keys one by one
using RuleFolders = std::vector<std::filesystem::path>;

/// The rule with this name. If that is missing or has changed, the rule with the stored `table`.
Rule stored_rule(std::string_view name, std::string_view table, const RuleFolders& folders) {
  try {
    Rule rule = parse_rule_and_grid(name, folders).rule;
    if (table.empty() || rule_file_table(rule) == table) return rule;
  } catch (const Error&) {
    if (table.empty()) throw;
  }
  return Rule{table};
}

Census checkpoint_census(std::string_view text, const RuleFolders& folders) {
  const auto [heading, tally] = CensusCheckpoint::parse(CensusCheckpoint::file.body_of(text));
  const auto [name, table] = heading.rule_parts();
  return tally.to_census({.seed = heading.seed,
                          .rule = stored_rule(name, table, folders),
                          .symmetry = heading.symmetry,
                          .first = parse_number<std::uint64_t>(heading.first).value_or(0),
                          .limit = parse_number<std::int64_t>(heading.limit),
                          .soup_size = SoupSize::parse(heading.size)});
}

/// Generations are written as strings. The JSON library would accept -1 or 0.5 as a count.
template <typename Number = std::uint64_t>
Number json_count(const CensusJson& json) {
  if (!json.is_primitive()) throw Error("a list or an object was found instead of a number");
  const std::string text = json.is_string() ? json.get<std::string>() : json.dump();
  const auto number = is_digits(text) ? parse_number<Number>(text) : std::nullopt;
  if (!number) throw Error(fmt::format("{} is not a count", quote(text)));
  return *number;
}

std::vector<std::uint64_t> json_soups(const CensusJson& json) {
  std::vector<std::uint64_t> soups;
  for (const CensusJson& soup : json) soups.push_back(json_count(soup));
  std::ranges::sort(soups);
  return soups;
}

/// Fields that were added after release 0.1 are optional.
Census json_census(const CensusJson& json, const RuleFolders& folders) {
  if (!json.contains("soups") || !json.contains("seed"))
    throw Error("it is not the JSON of a census");
  if (json.at("seed").is_null()) throw Error("it is the census of a pattern, not of soups");
  Census census{.soups = json_count(json.at("soups")),
                .seed = json.at("seed").get<std::string>(),
                .rule = stored_rule(json.at("rule").get<std::string>(),
                                    json.value("rule_table", ""), folders),
                .growing = json_soups(json.at("growing")),
                .unsettled = json_soups(json.at("unsettled")),
                .symmetry = std::string{symmetry_named(json.value("symmetry", "C1")).name}};
  for (const auto& [code, count] : json.at("objects").get_ref<const CensusJson::object_t&>())
    census.objects.push_back(
        {code, "", json_count(count), json_soups(json.at("samples").at(code))});
  for (const CensusJson& soup : json.at("longest")) {
    census.longest.push_back(
        {json_count(soup.at("soup")), json_count<std::int64_t>(soup.at("lifespan"))});
  }
  if (json.contains("soup_size"))
    census.soup_size = SoupSize::parse(json.at("soup_size").get<std::string>());
  if (json.contains("first")) census.first = json_count(json.at("first"));
  if (json.contains("limit")) census.limit = json_count<std::int64_t>(json.at("limit"));
  if (json.contains("gaps")) {
    for (const CensusJson& gap : json.at("gaps"))
      census.gaps.push_back({json_count(gap.at("first")), json_count(gap.at("soups"))});
  }
  if (json.contains("growth")) {
    for (const auto& [code, soups] : json.at("growth").get_ref<const CensusJson::object_t&>())
      census.growth[code] = json_soups(soups);
  }
  return census;
}

/// Checks the start before reading the rest, since a file of another kind may be huge.
std::string census_text(const Source& source) {
  constexpr std::size_t most_bytes = 1 << 30;
  std::string text;
  bool has_ended = false;
  const auto read_up_to = [&](std::size_t size) {
    while (!has_ended && text.size() < size) {
      const std::string_view more = source();
      text += more;
      has_ended = more.empty();
    }
  };
  read_up_to(1024);
  const std::size_t start = text.find_first_not_of(" \t\r\n");
  if (start == nowhere) throw Error("the file is empty");
  if (text.starts_with("apgcode,") || text.starts_with("Soups "))
    throw Error("a table lacks data that a merge needs; write the census with -o FILE.json");
  if (text[start] != '{' && !text.starts_with(CensusCheckpoint::file.label()))
    throw Error("it is neither the JSON nor the checkpoint of a census");
  read_up_to(most_bytes);
  if (!has_ended) throw Error("it is larger than 1 GiB, the limit for a census");
  return text;
}

Census parse_census(const std::string& text, const RuleFolders& folders) try {
  return text.starts_with(CensusCheckpoint::file.label())
             ? checkpoint_census(text, folders)
             : json_census(CensusJson::parse(text), folders);
} catch (const CensusJson::parse_error& error) {
  throw Error(error.byte > text.size()
                  ? "the JSON is cut short"
                  : fmt::format("it is not one whole JSON object; see byte {}", error.byte));
} catch (const CensusJson::exception& error) {
  const std::string_view cause = error.what();  // after the library's own tag
  throw Error("the JSON of the census is damaged: " +
              abbreviate(cause.substr(cause.find(' ') + 1)));
}

/// Codes go into tables unescaped, so commas and control characters must be rejected.
void check_code(std::string_view code) {
  const auto is_allowed = [](char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == '-';
  };
  if (code.empty() || !std::ranges::all_of(code, is_allowed))
    throw Error(fmt::format("{} is not an apgcode", quote(code)));
}

}  // namespace

std::string census_json(const Census& census, bool is_of_soups, std::string_view stopped) {
  Json json{{"version", version()},
            {"soups", census.soups},
            {"seed", is_of_soups ? Json(census.seed) : Json{}},
            {"rule", census.rule.to_string()}};
  if (is_of_soups) {
    if (const std::string table = rule_file_table(census.rule); !table.empty())
      json["rule_table"] = table;
    json["symmetry"] = census.symmetry;
    if (census.soup_size != SoupSize{}) json["soup_size"] = census.soup_size.to_string();
    if (census.limit) json["limit"] = std::to_string(*census.limit);
    json["first"] = census.first;
    json["gaps"] = Json::array();
    for (const auto& [first, soups] : census.gaps)
      json["gaps"].push_back({{"first", first}, {"soups", soups}});
  }
  add_objects(census.objects, json);
  Json::object_t periods;
  Json::object_t speeds;
  Json::object_t populations;
  Json::object_t samples;
  for (const ObjectCount& object : census.objects) {
    if (object.period) periods.emplace_back(object.apgcode, *object.period);
    if (!object.speed.empty()) speeds.emplace_back(object.apgcode, object.speed);
    if (object.population)
      populations.emplace_back(object.apgcode, std::to_string(*object.population));
    samples.emplace_back(object.apgcode, object.samples);
  }
  json["periods"] = std::move(periods);
  json["speeds"] = std::move(speeds);
  json["populations"] = std::move(populations);
  json["samples"] = std::move(samples);
  json["longest"] = Json::array();
  for (const auto& [soup, lifespan] : census.longest)
    json["longest"].push_back({{"soup", soup}, {"lifespan", std::to_string(lifespan)}});
  json["growing"] = census.growing;
  json["unsettled"] = census.unsettled;
  json["growth"] = census.growth;
  return json_line(json, stopped);
}

Census load_census(const std::filesystem::path& path, const RuleFolders& rules) try {
  RuleFolders folders{path.has_parent_path() ? path.parent_path() : "."};
  folders.insert(folders.end(), rules.begin(), rules.end());
  const Census census = parse_census(census_text(decoded(file_source(path))), folders);
  census_rule(census.rule);  // throws if it has no soups
  counted_ranges(census);    // throws if the gaps are invalid
  for (const ObjectCount& object : census.objects) check_code(object.apgcode);
  for (const auto& [code, soups] : census.growth) check_code(code);
  return up_to_date(census);
} catch (const FileError&) {
  throw;
} catch (const Error& error) {
  throw Error(fmt::format("{}: {}", printable(path_text(path)), error.what()));
}

}  // namespace lifelab
