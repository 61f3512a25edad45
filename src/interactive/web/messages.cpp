#include "interactive/web/messages.hpp"

#include <algorithm>
#include <cstring>

#include <nlohmann/json.hpp>

#include <lifelab/builtin.hpp>
#include <lifelab/search.hpp>

#include "interactive/failure.hpp"
#include "interactive/web/request.hpp"
#include "render/figure.hpp"
#include "render/framing.hpp"
#include "render/legend.hpp"
#include "render/palette.hpp"
#include "support/text.hpp"

namespace lifelab::interactive {
namespace {

using Json = nlohmann::json;

std::string line_of(const Json& object) {
  return object.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

/// Encodes runs as `frame_message` describes, since most of a screen is blank. For speed it looks
/// at eight inks at a time, so a run is a multiple of eight long.
std::string packed(std::span<const Ink> inks) {
  constexpr std::size_t repeats = 1 << 15;
  const auto are_all = [&](std::size_t at, Ink ink) {
    std::uint64_t eight = 0;
    if (at + sizeof eight > inks.size()) return false;
    std::memcpy(&eight, &inks[at], sizeof eight);
    return eight == ink * std::uint64_t{0x0101010101010101};
  };
  std::string bytes;
  for (std::size_t start = 0, end = 0; start < inks.size(); start = end) {
    const bool is_run = are_all(start, inks[start]);
    while (end < inks.size() && end + 8 - start < repeats &&
           (is_run ? are_all(end, inks[start]) : !are_all(end, inks[end]))) {
      end = std::min(end + 8, inks.size());
    }
    const std::size_t count = end - start + (is_run ? repeats : 0);
    bytes += {static_cast<char>(count & 0xff), static_cast<char>(count >> 8)};
    bytes.append(reinterpret_cast<const char*>(&inks[start]), is_run ? 1 : end - start);
  }
  return bytes;
}

/// The positions of the non-blank pixels, or nothing if there are more than `most`.
std::optional<std::vector<std::size_t>> few_pixels(const Raster& raster, View view,
                                                   std::size_t most) {
  std::vector<std::size_t> places;
  const std::vector<Ink> blank_row(raster.width, ink::blank(view));
  for (int y = 0; y < raster.height; ++y) {
    const auto row = raster.row(y);
    if (std::ranges::equal(row, blank_row)) continue;
    for (std::size_t x = 0; x < row.size(); ++x) {
      if (row[x] != ink::blank(view) && row[x] != ink::outside)
        places.push_back(y * row.size() + x);
    }
    if (places.size() > most) return std::nullopt;
  }
  return places;
}

/// Whether there are live cells, and the user would not find them on the screen.
bool is_out_of_sight(const World& world, const Viewport& viewport, const Raster& raster,
                     View view) {
  constexpr std::size_t most_in_a_speck = 100;
  const auto drawn = few_pixels(raster, view, most_in_a_speck);
  return drawn && !world.empty() && (drawn->empty() || viewport.hides(*world.bounds()));
}

/// Only consecutive generations share a line, since the population between others is not known. The
/// points are scaled to a square of 1000 a side, because the numbers can overflow a double.
Json graph_of(const std::deque<PopulationSample>& samples) {
  const auto [low, high] = std::ranges::minmax(samples, {}, &PopulationSample::population);
  const BigInt& first = samples.front().generation;
  const BigInt& last = samples.back().generation;
  const auto share = [](const BigInt& part, const BigInt& whole) {
    return whole == 0 ? 0 : (part * 1000 / whole).to_int64();
  };
  std::vector<std::vector<std::int64_t>> lines;
  BigInt previous;
  for (const auto& [generation, population] : samples) {
    if (lines.empty() || generation != previous + 1) lines.emplace_back();
    lines.back().push_back(share(generation - first, last - first));
    lines.back().push_back(share(population - low.population, high.population - low.population));
    previous = generation;
  }
  return {{"lines", lines},
          {"first", first.to_string()},
          {"low", low.population.to_string()},
          {"high", high.population.to_string()}};
}

/// Comments can run to megabytes, and every frame carries them.
std::string start_of_comments(const Info& info) {
  constexpr std::size_t most_bytes = 2000;
  std::string text;
  for (const std::string& comment : info.comments) {
    text += printable(comment.substr(0, most_bytes)) + '\n';
    if (text.size() > most_bytes) return text + "…";
  }
  return text;
}

Json world_of(const World& world) {
  const auto shortened = [](const std::string& text) { return printable(text.substr(0, 200)); };
  const Window bounds = world.bounds().value_or(Window{});
  return {{"generation", world.generation().to_string()},
          {"population", world.population().to_string()},
          {"width", bounds.width.to_string()},
          {"height", bounds.height.to_string()},
          {"rule", world.rule().to_string()},
          {"grid", world.grid().to_string()},
          {"backgroundIsLive", world.background_is_live()},
          {"name", shortened(world.info().name)},
          {"author", shortened(world.info().author)},
          {"comments", start_of_comments(world.info())}};
}

/// The label includes a thumbnail: the positions of the pixels that have cells.
Json label_of(const World& world) {
  constexpr int side = 40;
  Json picture = Json::array();
  if (const auto bounds = world.bounds()) {
    const Raster raster = rasterize(world, *bounds, zoom_to_fit(*bounds, side, side), View::cells);
    const auto places = few_pixels(raster, View::cells, raster.pixels.size());
    for (const std::size_t place : *places)
      picture.push_back({place % raster.width, place / raster.width});
  }
  return {{"world", world_of(world)}, {"picture", picture}};
}

Json origin_of(const Origin& origin) {
  return {{"opening", origin.opening},
          {"parent", origin.parent},
          {"isEdited", origin.is_edited},
          {"isDemo", origin.is_demo}};
}

Json palettes_of(const Rule& rule) {
  Json palettes;
  for (const Theme theme : {Theme::light, Theme::dark, Theme::accessible}) {
    Json& colors = palettes[std::string{to_string(theme)}];
    for (const Color& color : palette(theme, {}, rule)) colors.push_back(to_hex(color));
  }
  return palettes;
}

/// The states from 1 up, if there is more than one.
Json states_to_draw(const Rule& rule) {
  Json states = Json::array();
  for (int state = 1; state < rule.states() && rule.states() > 2; ++state) {
    const auto [ink, label] = state_entry(rule, state);
    states.push_back({{"ink", ink}, {"label", label}});
  }
  return states;
}

Json playback_of(const Playback& playback) {
  return {{"isRunning", playback.is_running()},
          {"target", playback.target ? Json(playback.target->to_string()) : Json()},
          {"start", playback.start.generation().to_string()},
          {"run", playback.run},
          {"level", playback.speed.level()},
          {"speed", playback.speed.to_string()},
          {"step", playback.speed.step_text()},
          {"failure", playback.failure}};
}

Json viewport_of(const Viewport& viewport) {
  return {{"x", viewport.window.x.to_string()},
          {"y", viewport.window.y.to_string()},
          {"zoom", viewport.zoom},
          {"size", viewport.block_size},
          {"columns", viewport.blocks.x},
          {"rows", viewport.blocks.y},
          {"left", viewport.corner.x},
          {"top", viewport.corner.y}};
}

Json selection_of(const std::optional<Window>& selection, const Viewport& viewport) {
  if (!selection) return nullptr;
  const auto [first, last] = viewport.outline(*selection);
  return {{"left", first.x},
          {"top", first.y},
          {"right", last.x},
          {"bottom", last.y},
          {"width", selection->width.to_string()},
          {"height", selection->height.to_string()}};
}

/// An SVG for a light page and one for a dark page.
Json period_maps_of(const Identity& identity) {
  constexpr int size = 260;  // about the width of the panel
  Json maps;
  if (!identity.period_map) return maps;
  for (const Theme theme : {Theme::light, Theme::dark}) {
    const ImageOptions options{.window = identity.period_map->bounds(),
                               .theme = theme,
                               .size = size,
                               .lines = true,
                               .legend = true};
    maps[std::string{to_string(theme)}] =
        image(*identity.period_map, ImageFormat::svg, options).bytes;
  }
  return maps;
}

Json identity_of(const Identity& identity) {
  Json facts = Json::array();
  for (const auto& [label, value] : facts_of(identity))
    facts.push_back(Json::array({label, value}));
  Json objects = Json::array();
  for (const ObjectCount& object : identity.objects)
    objects.push_back(Json::array(
        {object.name.empty() ? object.apgcode : object.name, std::to_string(object.count)}));
  return {{"kind", identity.growth ? to_string(*identity.growth) : to_string(identity.kind)},
          {"name", identity.name},
          {"facts", facts},
          {"objects", objects},
          {"periodMaps", period_maps_of(identity)}};
}

}  // namespace

Raster screen_raster(const Drawable& drawable, const Window& window, int zoom, View view,
                     bool mark_live) {
  constexpr std::size_t pixels_per_drawn = 100;  // at least, on a nearly blank screen
  constexpr int least_zoom_for_dots = 3;  // closer in, dots would blur the shapes of small objects
  Raster raster = rasterize(drawable, window, zoom, view, mark_live);
  if (zoom == 0) return raster;
  const auto places = few_pixels(raster, view, raster.pixels.size() / pixels_per_drawn);
  if (!places) return raster;
  const int radius = zoom >= least_zoom_for_dots ? 1 : 0;
  for (const std::size_t place : *places) {
    const Ink solid = raster.pixels[place] = ink::solid(raster.pixels[place]);
    const auto x = static_cast<int>(place % raster.width);
    const auto y = static_cast<int>(place / raster.width);
    for (int row = std::max(y - radius, 0); row <= std::min(y + radius, raster.height - 1); ++row) {
      const auto pixels = raster.row(row);
      std::replace(pixels.begin() + std::max(x - radius, 0),
                   pixels.begin() + std::min(x + radius + 1, raster.width), ink::blank(view),
                   solid);
    }
  }
  return raster;
}

std::string welcome_message() {
  Json starters;
  for (const char* name : {"glider", "pulsar", "gosper-gun", "acorn"}) {
    const World pattern = builtin(name);
    Json cells;
    for (const Cell& cell : pattern) cells.push_back({cell.x, cell.y});
    starters.push_back(
        {{"name", name}, {"about", pattern.info().comments.at(0)}, {"cells", cells}});
  }
  return line_of({{"type", "welcome"},
                  {"palettes", palettes_of({})},
                  {"lineInk", ink::line},
                  {"starters", starters},
                  {"hasSolver", has_solver()},
                  {"mostBytes", most_payload_bytes}});
}

std::string frame_message(const Scene& scene) {
  const World& world = scene.playback.world;
  const Viewport viewport = scene.tab.camera.viewport();
  const Camera whole = scene.tab.whole_camera();
  Playback playback = scene.playback;
  const History history = playback.history(scene.tab.view);
  const bool has_dots = viewport.block_size >= least_dotted_cell;
  std::string pixels;
  Json out_of_sight;
  if (scene.has_new_pixels) {
    playback.failure += failure_of([&] {
      const Raster raster =
          screen_raster(history, viewport.window, viewport.zoom, history.view(), has_dots);
      pixels = packed(raster.pixels);
      out_of_sight = is_out_of_sight(world, viewport, raster, history.view());
    });
  }
  Json entries;
  for (const auto& [ink, label] : legend(history, history.view(), has_dots))
    entries.push_back({{"ink", ink}, {"label", label}});
  return line_of({{"type", "frame"},
                  {"lastRequest", scene.tab.last_request},
                  {"world", world_of(world)},
                  {"playback", playback_of(playback)},
                  {"graph", graph_of(scene.populations)},
                  {"canUndo", scene.can_undo},
                  {"canRedo", scene.can_redo},
                  {"selection", selection_of(scene.selection, viewport)},
                  {"origin", origin_of(scene.origin)},
                  {"viewport", viewport_of(viewport)},
                  {"wholeViewport", viewport_of(whole.viewport())},
                  {"blankInk", ink::blank(scene.tab.view)},
                  {"isOutOfSight", out_of_sight},
                  {"legend", entries},
                  {"states", scene.has_new_rule ? states_to_draw(world.rule()) : Json()},
                  {"palettes", scene.has_new_rule ? palettes_of(world.rule()) : Json()},
                  {"look",
                   {{"view", to_string(scene.tab.view)},
                    {"follow", scene.tab.camera.is_following()},
                    {"centreX", whole.pose().x.to_string()},
                    {"centreY", whole.pose().y.to_string()},
                    {"level", whole.pose().level}}}}) +
         pixels;
}

std::string reply_message(const Reply& reply) {
  return line_of({{"type", "reply"},
                  {"request", reply.request},
                  {"error", reply.error},
                  {"notes", reply.notes},
                  {"hasSelection", reply.has_selection},
                  {"generation", reply.generation.to_string()},
                  {"run", reply.run},
                  {"origin", origin_of(reply.origin)},
                  {"kept", reply.kept ? label_of(*reply.kept) : Json()},
                  {"identity", reply.identity ? identity_of(*reply.identity) : Json()}}) +
         reply.payload;
}

std::string progress_message(int request, const std::string& json) {
  return line_of({{"type", "progress"}, {"request", request}}) + json;
}

}  // namespace lifelab::interactive
