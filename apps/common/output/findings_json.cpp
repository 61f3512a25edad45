#include <lifelab/rule_and_grid.hpp>
#include <lifelab/version.hpp>

#include "common/output/findings.hpp"
#include "job/result_json.hpp"

namespace lifelab::cli {
namespace {

Json or_null(const std::string& text) { return text.empty() ? Json{} : Json(text); }

Json or_null(const std::optional<BigInt>& number) {
  return number ? Json(number->to_string()) : Json{};
}

template <typename Number>
Json or_null(const std::optional<Number>& number) {
  return number ? Json(*number) : Json{};
}

Json or_null(const std::map<std::int64_t, std::int64_t>& counts) {
  Json json;
  for (const auto& [key, count] : counts) json[std::to_string(key)] = count;
  return json;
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
  identity.for_each_statistic([&](const char* key, const auto& value) {
    if (Json known = or_null(value); !known.is_null()) json[key] = std::move(known);
  });
  json["generations"] = identity.generations.to_string();
  return json_line(json, stop ? stop->reason : "");
}

std::string trials_json(std::span<const Trial> trials, const std::optional<Stop>& stop) {
  Json rows = Json::array();
  for (const Trial& trial : trials) {
    rows.push_back({{"density", trial.density},
                    {"seed", std::to_string(trial.seed)},
                    {"generation", trial.generation.to_string()},
                    {"period", trial.period ? Json(trial.period->to_int64()) : Json{}},
                    {"final_density", or_null(trial.final_density)},
                    {"population", trial.population.to_string()}});
  }
  Json json{{"version", version()}, {"trials", std::move(rows)}};
  return json_line(json, stop ? stop->reason : "");
}

}  // namespace lifelab::cli
