#include <algorithm>

#include <nlohmann/json.hpp>

#include <lifelab/builtin.hpp>
#include <lifelab/file.hpp>

#include "format/names/own_patterns.hpp"
#include "interactive/web/commands.hpp"
#include "support/environment.hpp"

namespace lifelab::interactive {
namespace {

/// From (0, 0). There are none if the pattern is too large for a thumbnail.
nlohmann::json thumbnail_cells(const World& world) {
  constexpr int most = 10'000;
  auto cells = nlohmann::json::array();
  const Window bounds = world.bounds().value_or(Window{});
  if (world.population() > most || std::max(bounds.width, bounds.height) > most) return cells;
  for (const Cell& cell : world.on(Grid::plane()).moved(-bounds.x, -bounds.y))
    cells.push_back({cell.x, cell.y});
  return cells;
}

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
