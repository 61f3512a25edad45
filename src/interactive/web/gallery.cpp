#include <nlohmann/json.hpp>

#include <lifelab/builtin.hpp>
#include <lifelab/file.hpp>

#include "format/names/own_patterns.hpp"
#include "interactive/web/commands.hpp"
#include "interactive/web/thumbnail.hpp"
#include "support/environment.hpp"

namespace lifelab::interactive {
namespace {

std::string tiles_json(const std::vector<PatternEntry>& entries) {
  auto tiles = nlohmann::json::array();
  for (const PatternEntry& entry : entries) {
    const bool is_own = !entry.file.empty();
    tiles.push_back({{"name", entry.name},
                     {"fullName", entry.full_name},
                     {"about", entry.description},
                     {"kind", is_own ? "own" : entry.kind},
                     {"period", entry.period ? std::to_string(*entry.period) : ""},
                     {"speed", entry.speed}});
    if (!is_own) tiles.back()["cells"] = thumbnail_cells(builtin(entry.name));
  }
  return tiles.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

std::string gallery_json(const WarningHandler& on_warning) {
  return tiles_json(patterns({}, {.on_warning = on_warning}));
}

std::string preview_json([[maybe_unused]] std::string_view name) {
  if constexpr (has_files) {
    constexpr std::uintmax_t most_bytes = 1 << 16;
    const auto file = find_own_pattern(name, {});
    std::error_code error;
    try {
      if (file && std::filesystem::file_size(*file, error) <= most_bytes)
        return thumbnail_cells(load(*file)).dump();
    } catch (const Error&) {
      return "[]";  // opening it reports the cause
    }
  }
  return "[]";
}

}  // namespace lifelab::interactive
