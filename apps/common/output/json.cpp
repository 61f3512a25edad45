// The JSON of all results, in one file because the JSON library is slow to compile. Generations,
// populations and coordinates are strings, because JSON readers round numbers above 2^53.
#include <lifelab/file.hpp>
#include <lifelab/rule_and_grid.hpp>
#include <lifelab/version.hpp>

#include "common/output/findings.hpp"
#include "common/output/report.hpp"
#include "common/search_request.hpp"
#include "job/result_json.hpp"
#include "support/text.hpp"

namespace lifelab::cli {
namespace {

// Each of these gives null for a value that is empty.

Json json_of(const std::string& text) { return text.empty() ? Json{} : Json(text); }
Json json_of(const BigInt& number) { return number.to_string(); }

Json json_of(const Window& window) {
  return {{"x", json_of(window.x)},
          {"y", json_of(window.y)},
          {"width", json_of(window.width)},
          {"height", json_of(window.height)}};
}

template <typename Value>
Json json_of(const std::optional<Value>& value) {
  if constexpr (std::is_arithmetic_v<Value>)
    return value ? Json(*value) : Json{};
  else
    return value ? json_of(*value) : Json{};
}

Json json_of(const std::map<std::int64_t, std::int64_t>& counts) {
  Json json;
  for (const auto& [key, count] : counts) json[std::to_string(key)] = count;
  return json;
}

void add_drawing(Json& json, const Report::Drawing& drawing) {
  if (const Image* image = drawing.image) {
    json["window"] = json_of(image->window);
    json["scale"] = image->scale.to_string();
    json["pixels"] = {{"width", image->width}, {"height", image->height}};
  }
  if (drawing.frames) json["frames"] = *drawing.frames;
  if (!drawing.series.empty()) json.erase("bounds");
  for (const auto& [generation, population] : drawing.series) {
    json["series"].push_back(
        {{"generation", generation.to_string()}, {"population", population.to_string()}});
  }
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

void add_identity(const Identity& identity, Json& json) {
  using Kind = Identity::Kind;
  json["kind"] = to_string(identity.kind);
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
    json["apgcode"] = json_of(identity.apgcode);
  }
  if (is_periodic || !identity.name.empty()) json["name"] = json_of(identity.name);
  if (identity.lifespan) json["lifespan"] = identity.lifespan->to_string();
  if (identity.final_population) json["final_population"] = identity.final_population->to_string();
  if (is_periodic || identity.kind == Kind::settles) add_objects(identity.objects, json);
  if (identity.growth) add_growth(identity, json);
  identity.for_each_statistic([&](const char* key, const auto& value) {
    if (Json known = json_of(value); !known.is_null()) json[key] = std::move(known);
  });
  json["generations"] = identity.generations.to_string();
}

void add_recipe_check(const SynthesisCheck& check, Json& json) {
  json["gliders"] = check.gliders;
  add_objects(check.others, json["others"]);
  json["loose_cells"] = check.loose_cells;
  json["from_afar"] = json_of(check.from_afar);
  json["obstacle"] = json_of(check.obstacle);
  add_identity(check.makes, json["makes"]);
}

}  // namespace

std::string to_json(const Report& report) {
  Json json{{"version", version()},
            {"generation", report.generation.to_string()},
            {"population", report.population.to_string()},
            {"bounds", json_of(report.bounds)},
            {"rule", report.rule},
            {"background", report.background_is_live ? "live" : "dead"}};
  if (report.states) {
    Json& states = json["states"] = Json::object();
    for (const auto& [state, count] : *report.states)
      states[std::to_string(state)] = count.to_string();
  }
  if (report.seed) json["seed"] = std::to_string(*report.seed);
  if (const auto& run = report.run) {
    json["engine"] = to_string(run->engine);
    if (run->ranks) json["ranks"] = *run->ranks;
    json["seconds"] = {{"load", run->load_seconds}, {"step", run->step_seconds}};
  }
  if (const auto& picture = report.picture) {
    json["window"] = json_of(picture->window);
    json["scale"] = picture->scale.to_string();
    std::string marks = picture->marks;
    std::erase(marks, ' ');
    json["rows"] = marks.empty() ? std::vector<std::string_view>{} : split(marks, '\n');
  }
  if (report.drawing) add_drawing(json, *report.drawing);
  if (report.is_stable) {
    json["stable"] = *report.is_stable;
    json["period"] = report.period ? Json(report.period->to_int64()) : Json(nullptr);
  }
  return json_line(json, report.stopped.value_or(""));
}

std::string to_json(const PredecessorReport& search) {
  const auto& [found, wrong_cells, is_finished, margin] = search.result;
  const bool is_exact = found && wrong_cells == 0;
  Json json{{"version", version()},
            {"found", is_exact || is_finished ? Json(is_exact) : Json{}},
            {"finished", is_finished},
            {"generations", search.generations.to_string()},
            {"margin", json_of(margin)}};
  if (search.seed) json["seed"] = std::to_string(*search.seed);
  if (found) {
    if (search.options.closest) json["wrong_cells"] = wrong_cells;
    json["population"] = found->population().to_string();
    json["bounds"] = json_of(found->bounds());
    json["rle"] = to_text(*found);
  }
  return json_line(json, search.stopped.value_or(""));
}

std::string search_find_json(const World& find) {
  return Json{{"apgcode", find.info().comments.front()},
              {"name", json_of(find.info().name)},
              {"population", json_of(find.population())},
              {"rle", to_text(find.with_info({}))}}
      .dump(-1, ' ', /*ensure_ascii=*/true);
}

std::string search_json(const SearchStatus& status, std::span<const std::string> finds,
                        const std::optional<Stop>& stop) {
  Json json{{"version", version()},
            {"found", json_of(status.found())},
            {"finished", status.is_finished},
            {"space", status.space},
            {"earlier_spaces", status.earlier_spaces},
            {"count", finds.size()},
            {"patterns", Json::array()}};
  if (finds.empty() && !status.partial.empty()) json["partial"] = to_text(status.partial);
  std::string patterns;
  for (const std::string& find : finds) patterns.append(patterns.empty() ? "" : ",").append(find);
  std::string line = json_line(json, stop ? stop->reason : "");
  return line.insert(line.rfind("[]") + 1, patterns);
}

std::string list_to_json(const std::vector<PatternEntry>& entries) {
  Json list = Json::array();
  for (const PatternEntry& entry : entries) {
    // A user's file may be huge or broken, so it is not opened.
    const auto world = entry.file.empty() ? std::optional{builtin(entry.name)} : std::nullopt;
    list.push_back({{"name", entry.name},
                    {"full_name", entry.full_name},
                    {"description", entry.description},
                    {"kind", json_of(entry.kind)},
                    {"period", json_of(entry.period)},
                    {"speed", json_of(entry.speed)},
                    {"rule", json_of(entry.rule)},
                    {"population", world ? Json(world->population().to_string()) : Json()},
                    {"bounds", world ? json_of(world->bounds()) : Json()},
                    {"file", json_of(printable(path_text(entry.file)))}});
  }
  return Json{{"version", version()}, {"patterns", list}}.dump() + '\n';
}

std::string identity_json(const Identity& identity, const std::string& pattern, const World& world,
                          const std::optional<Stop>& stop) {
  Json json{{"version", version()}, {"pattern", pattern}, {"rule", rule_with_suffix(world)}};
  add_identity(identity, json);
  return json_line(json, stop ? stop->reason : "");
}

std::string collisions_json(std::span<const Collision> collisions) {
  Json rows = Json::array();
  for (const Collision& it : collisions) {
    Json row{{"number", rows.size() + 1},
             {"angle", json_of(it.angle)},
             {"contact", std::to_string(it.contact)},
             {"lifespan", it.lifespan ? Json(std::to_string(*it.lifespan)) : Json{}},
             {"result", it.result}};
    add_objects(it.objects, row);
    row["rle"] = to_text(it.world);
    rows.push_back(std::move(row));
  }
  Json json{{"version", version()}, {"count", rows.size()}, {"collisions", std::move(rows)}};
  return json_line(json, "");
}

std::string synthesis_json(const std::optional<World>& recipe, int most_gliders,
                           const std::optional<Stop>& stop) {
  constexpr int glider_cells = 5;
  Json json{{"version", version()},
            {"found", stop ? Json{} : Json(recipe.has_value())},
            {"range", synthesis_range(most_gliders)}};
  if (recipe) {
    json["gliders"] = recipe->population().to_int64() / glider_cells;
    json["rle"] = to_text(*recipe);
  }
  return json_line(json, stop ? stop->reason : "");
}

std::string recipe_check_json(const SynthesisCheck& check) {
  Json json{{"version", version()}};
  add_recipe_check(check, json);
  json["parts"] = Json::array();
  for (const SynthesisCheck& part : check.parts) {
    add_recipe_check(part, json["parts"].emplace_back());
    json["parts"].back()["rle"] = to_text(part.world);
  }
  return json_line(json, "");
}

std::string trials_json(std::span<const Trial> trials, const std::optional<Stop>& stop) {
  Json rows = Json::array();
  for (const Trial& trial : trials) {
    rows.push_back({{"density", trial.density},
                    {"seed", std::to_string(trial.seed)},
                    {"generation", trial.generation.to_string()},
                    {"period", trial.period ? Json(trial.period->to_int64()) : Json{}},
                    {"final_density", json_of(trial.final_density)},
                    {"population", trial.population.to_string()}});
  }
  Json json{{"version", version()}, {"trials", std::move(rows)}};
  return json_line(json, stop ? stop->reason : "");
}

}  // namespace lifelab::cli
