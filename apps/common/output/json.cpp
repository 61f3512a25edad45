// Separate from report.cpp, since the JSON library is slow to compile. Generations,
// populations and coordinates are strings, because JSON readers round numbers above 2^53.
#include <nlohmann/json.hpp>

#include <lifelab/file.hpp>
#include <lifelab/version.hpp>

#include "common/output/report.hpp"
#include "support/text.hpp"

namespace lifelab::cli {
namespace {

using Json = nlohmann::ordered_json;

Json json_of(const std::optional<Window>& window) {
  if (!window) return nullptr;
  return {{"x", window->x.to_string()},
          {"y", window->y.to_string()},
          {"width", window->width.to_string()},
          {"height", window->height.to_string()}};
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
  if (report.stopped) json["stopped"] = *report.stopped;
  return json.dump() + '\n';
}

std::string to_json(const PredecessorReport& search) {
  Json json{{"version", version()},
            {"found", search.stopped ? Json{} : Json(search.found.has_value())},
            {"generations", search.generations.to_string()},
            {"margin", search.margin ? Json(search.margin->to_string()) : Json{}}};
  if (search.seed) json["seed"] = std::to_string(*search.seed);
  if (const auto& found = search.found) {
    json["population"] = found->population().to_string();
    json["bounds"] = json_of(found->bounds());
    json["rle"] = to_text(*found);
  }
  if (search.stopped) json["stopped"] = *search.stopped;
  return json.dump() + '\n';
}

std::string list_to_json(const std::vector<PatternEntry>& entries) {
  const auto or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  Json list = Json::array();
  for (const PatternEntry& entry : entries) {
    // A user's file may be huge or broken, so it is not opened.
    const auto world = entry.file.empty() ? std::optional{builtin(entry.name)} : std::nullopt;
    list.push_back({{"name", entry.name},
                    {"full_name", entry.full_name},
                    {"description", entry.description},
                    {"kind", or_null(entry.kind)},
                    {"period", entry.period ? Json(*entry.period) : Json()},
                    {"speed", or_null(entry.speed)},
                    {"rule", or_null(entry.rule)},
                    {"population", world ? Json(world->population().to_string()) : Json()},
                    {"bounds", world ? json_of(world->bounds()) : Json()},
                    {"file", or_null(printable(path_text(entry.file)))}});
  }
  return Json{{"version", version()}, {"patterns", list}}.dump() + '\n';
}

}  // namespace lifelab::cli
