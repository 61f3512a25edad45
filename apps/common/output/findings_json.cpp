#include <nlohmann/json.hpp>

#include <lifelab/rule_and_grid.hpp>
#include <lifelab/version.hpp>

#include "common/output/findings.hpp"
#include "job/soup_census.hpp"
#include "support/text.hpp"

namespace lifelab::cli {
namespace {

using Json = nlohmann::ordered_json;

/// Filled by appending, since looking up a key takes time for every key before it.
Json by_apgcode(const std::vector<ObjectCount>& objects, Json (*value_of)(const ObjectCount&)) {
  Json::object_t map;
  for (const ObjectCount& object : objects) {
    if (Json value = value_of(object); !value.is_null())
      map.push_back({object.apgcode, std::move(value)});
  }
  return map;
}

Json or_null(const std::string& text) { return text.empty() ? Json{} : Json(text); }

void add_objects(const std::vector<ObjectCount>& objects, Json& json) {
  json["objects"] =
      by_apgcode(objects, [](const ObjectCount& object) { return Json(object.count); });
  json["names"] =
      by_apgcode(objects, [](const ObjectCount& object) { return or_null(object.name); });
}

/// What `load_census` needs besides the results, to tell whether two censuses can be merged.
void add_which_soups(const Census& census, Json& json) {
  if (const std::string table = rule_file_table(census.rule); !table.empty())
    json["rule_table"] = table;
  json["symmetry"] = census.symmetry;
  if (census.limit) json["limit"] = std::to_string(*census.limit);
  json["first"] = census.first;
  json["gaps"] = Json::array();
  for (const auto& [first, soups] : census.gaps)
    json["gaps"].push_back({{"first", first}, {"soups", soups}});
}

void add_growth(const Identity& identity, Json& json) {
  json["growth"] = to_string(*identity.growth);
  if (identity.growth == Identity::Growth::quadratic) return;
  if (identity.growth == Identity::Growth::gun || !identity.speed.empty()) {
    json["dx"] = identity.dx;
    json["dy"] = identity.dy;
  }
  if (!identity.speed.empty()) json["speed"] = identity.speed;
  json["apgcode"] = identity.apgcode;
  json["emits"] = Json::array();
  json["names"] = Json::object();
  for (const auto& [apgcode, dx, dy, count, name] : identity.emits) {
    json["emits"].push_back({{"apgcode", apgcode}, {"dx", dx}, {"dy", dy}, {"count", count}});
    if (!name.empty()) json["names"][apgcode] = name;
  }
}

/// What is not known is left out.
void add_statistics(const Identity& identity, Json& json) {
  const auto add_digits = [&](const char* key, const std::optional<BigInt>& number) {
    if (number) json[key] = number->to_string();
  };
  const auto add_number = [&](const char* key, const auto& number) {
    if (number) json[key] = *number;
  };
  const auto add_text = [&](const char* key, const std::string& text) {
    if (!text.empty()) json[key] = text;
  };
  add_digits("min_population", identity.min_population);
  add_digits("max_population", identity.max_population);
  add_digits("width", identity.width);
  add_digits("height", identity.height);
  add_text("symmetry", identity.symmetry);
  add_number("mod", identity.mod);
  add_text("min_rule", identity.min_rule);
  add_text("max_rule", identity.max_rule);
  add_text("min_isotropic_rule", identity.min_isotropic_rule);
  add_text("max_isotropic_rule", identity.max_isotropic_rule);
  add_number("rotor", identity.rotor);
  add_number("stator", identity.stator);
  add_number("volatility", identity.volatility);
  add_number("strict_volatility", identity.strict_volatility);
  add_number("temperature", identity.temperature);
  for (const auto& [period, cells] : identity.cell_periods)
    json["cell_periods"][std::to_string(period)] = cells;
}

std::string finish(Json& json, const std::optional<Stop>& stop) {
  if (stop) json["stopped"] = stop->reason;
  // All but ASCII is escaped, since a terminal would obey the control characters beyond it.
  return json.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + '\n';
}

}  // namespace

std::string identity_json(const Identity& identity, const std::string& pattern, const World& world,
                          const std::optional<Stop>& stop) {
  using Kind = Identity::Kind;
  Json json{{"version", version()},
            {"pattern", pattern},
            {"rule", rule_with_suffix(world)},
            {"kind", to_string(identity.kind)}};
  if (identity.period) json["period"] = *identity.period;
  const bool is_periodic = identity.kind == Kind::still_life || identity.kind == Kind::oscillator ||
                           identity.kind == Kind::spaceship;
  if (is_periodic || (identity.kind == Kind::settles && !identity.speed.empty())) {
    json["dx"] = identity.dx;
    json["dy"] = identity.dy;
    if (!identity.speed.empty()) json["speed"] = identity.speed;
  }
  if (is_periodic) {
    if (identity.heat) json["heat"] = *identity.heat;
    json["apgcode"] = or_null(identity.apgcode);
  }
  if (is_periodic || !identity.name.empty()) json["name"] = or_null(identity.name);
  if (identity.lifespan) json["lifespan"] = identity.lifespan->to_string();
  if (identity.final_population) json["final_population"] = identity.final_population->to_string();
  if (is_periodic || identity.kind == Kind::settles) add_objects(identity.objects, json);
  if (identity.growth) add_growth(identity, json);
  add_statistics(identity, json);
  json["generations"] = identity.generations.to_string();
  return finish(json, stop);
}

std::string census_json(const Census& census, bool is_of_soups, const std::optional<Stop>& stop) {
  Json json{{"version", version()},
            {"soups", census.soups},
            {"seed", is_of_soups ? Json(census.seed) : Json{}},
            {"rule", census.rule.to_string()}};
  if (is_of_soups) add_which_soups(census, json);
  add_objects(census.objects, json);
  json["samples"] =
      by_apgcode(census.objects, [](const ObjectCount& object) { return Json(object.samples); });
  json["longest"] = Json::array();
  for (const auto& [soup, lifespan] : census.longest) {
    json["longest"].push_back({{"soup", soup}, {"lifespan", std::to_string(lifespan)}});
  }
  json["growing"] = census.growing;
  json["unsettled"] = census.unsettled;
  json["growth"] = census.growth;
  return finish(json, stop);
}

std::string trials_json(std::span<const Trial> trials, const std::optional<Stop>& stop) {
  Json rows = Json::array();
  for (const Trial& trial : trials) {
    rows.push_back({{"density", trial.density},
                    {"seed", std::to_string(trial.seed)},
                    {"generation", trial.generation.to_string()},
                    {"period", trial.period ? Json(trial.period->to_int64()) : Json{}},
                    {"final_density", trial.final_density ? Json(*trial.final_density) : Json{}},
                    {"population", trial.population.to_string()}});
  }
  Json json{{"version", version()}, {"trials", std::move(rows)}};
  return finish(json, stop);
}

}  // namespace lifelab::cli
