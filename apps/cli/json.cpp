// The only file that sees the JSON library, which is slow to compile. Generations, populations and
// coordinates are strings, because JSON readers round numbers above 2^53.
#include <nlohmann/json.hpp>

#include <lifelab/version.hpp>

#include "report.hpp"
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

}  // namespace

std::string to_json(const Report& report) {
  Json json{{"version", version()},
            {"generation", report.generation.to_string()},
            {"population", report.population.to_string()},
            {"bounds", json_of(report.bounds)},
            {"rule", report.rule},
            {"background", report.background_is_live ? "live" : "dead"}};
  if (report.seed) json["seed"] = std::to_string(*report.seed);
  if (const auto& run = report.run) {
    json["engine"] = to_string(run->engine);
    json["seconds"] = {{"load", run->load_seconds}, {"step", run->step_seconds}};
    if (run->is_stable) {
      json["stable"] = *run->is_stable;
      json["period"] = run->period ? Json(run->period->to_int64()) : Json(nullptr);
    }
    if (run->stopped) json["stopped"] = *run->stopped;
  }
  if (const auto& picture = report.picture) {
    json["window"] = json_of(picture->window);
    json["scale"] = picture->scale.to_string();
    std::string marks = picture->marks;
    std::erase(marks, ' ');
    json["rows"] = marks.empty() ? std::vector<std::string_view>{} : split(marks, '\n');
  }
  return json.dump() + '\n';
}

std::string list_to_json(const std::vector<World>& patterns) {
  Json list = Json::array();
  for (const World& pattern : patterns) {
    list.push_back({{"name", pattern.info().name},
                    {"description", pattern.info().comments.front()},
                    {"population", pattern.population().to_string()},
                    {"bounds", json_of(pattern.bounds())}});
  }
  return Json{{"version", version()}, {"patterns", list}}.dump() + '\n';
}

}  // namespace lifelab::cli
