// What the JSON of a census shares with that of the command's other results.
#pragma once

#include <nlohmann/json.hpp>

#include <lifelab/identify.hpp>

namespace lifelab {

using Json = nlohmann::ordered_json;

/// Appends to the maps directly, since inserting by key would search all the earlier keys.
inline void add_objects(const std::vector<ObjectCount>& objects, Json& json) {
  Json::object_t counts;
  Json::object_t names;
  for (const ObjectCount& object : objects) {
    counts.emplace_back(object.apgcode, object.count);
    if (!object.name.empty()) names.emplace_back(object.apgcode, object.name);
  }
  json["objects"] = std::move(counts);
  json["names"] = std::move(names);
}

/// `stopped` is why the work ended early, or empty.
inline std::string json_line(Json& json, std::string_view stopped) {
  if (!stopped.empty()) json["stopped"] = stopped;
  // All but ASCII is escaped, since a terminal would obey non-ASCII control characters.
  return json.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + '\n';
}

}  // namespace lifelab
