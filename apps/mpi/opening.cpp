#include <lifelab/file.hpp>

#include "format/codecs/pbm.hpp"
#include "format/seal.hpp"
#include "grid_io.hpp"
#include "world/access.hpp"
#include "world/random.hpp"
#include "world/window.hpp"

namespace lifelab::mpi {
namespace {

/// The position of a pattern's frame on a grid, unless that depends on which of its cells are live.
std::optional<Window> placed_frame(const Pattern& pattern, const Grid& grid) {
  const Window& frame = *pattern.frame;
  auto area = grid.window();
  if (!area || encloses(*area, frame)) return frame;
  if (!pattern.is_placed && frame.width == area->width && frame.height == area->height) return area;
  return std::nullopt;
}

std::unique_ptr<SharedGrid> open_random(const Ranks& ranks, const RandomFill& fill,
                                        const Start& start, const SimulationOptions& options) {
  Window frame;
  World setting;
  ranks.together([&] {
    const Grid grid = grid_for(start.grid.value_or(Grid{}), fill.width, fill.height);
    frame = random_frame_on(grid, fill.width, fill.height);
    setting = World{}.with_rule(start.rule.value_or(Rule{})).on(grid);
  });
  auto shared = std::make_unique<SharedGrid>(ranks, setting, options);
  const RandomCells cells{fill.density, fill.seed};
  const Word flip = setting.background_is_live() ? ~Word{0} : 0;
  shared->fill(frame,
               [&](std::uint64_t column, std::uint64_t y) { return cells.word(column, y) ^ flip; });
  return shared;
}

std::unique_ptr<SharedGrid> open_bitmap(const Ranks& ranks, const std::string& path,
                                        const Start& start, const SimulationOptions& options,
                                        const WarningHandler& on_warning) {
  std::optional<PbmHeader> header;
  std::optional<Window> frame;
  World setting;
  std::vector<std::string> warnings;  // delayed, since the root may have to read it all again
  const auto keep = [&](const std::string& warning) { warnings.push_back(warning); };
  ranks.together([&] {
    header = path != "-" ? read_pbm_header(path, keep, start.rule) : std::nullopt;
    if (!header) return;
    setting = place(header->pattern, path, start, keep);
    frame = placed_frame(header->pattern, setting.grid());
  });
  if (ranks.greatest({frame ? 0 : 1}).front() != 0) return nullptr;
  for (const std::string& warning : warnings) on_warning(warning);
  auto shared = std::make_unique<SharedGrid>(ranks, setting, options);
  read_bitmap(ranks, path, header->size, *frame, *shared);
  const auto seal = Seal::in(setting.info());
  if (seal && !start.rule && setting.grid() == header->pattern.grid) {
    const WorldSummary summary = shared->sealed_summary();
    ranks.together([&] { seal->check(summary, path, on_warning); });
  }
  return shared;
}

}  // namespace

std::unique_ptr<SharedGrid> open_grid(const Ranks& ranks, const Start& start,
                                      const SimulationOptions& options,
                                      const WarningHandler& on_warning) {
  if (const auto* fill = std::get_if<RandomFill>(&start.pattern))
    return open_random(ranks, *fill, start, options);
  if (auto shared =
          open_bitmap(ranks, std::get<std::string>(start.pattern), start, options, on_warning))
    return shared;
  std::string text;
  std::string seal;  // of a checkpoint, which `to_text` leaves out
  ranks.on_root([&] {
    const World world = make_world(start, {.on_warning = on_warning});
    text = to_text(world, Format::macrocell);
    if (Seal::in(world.info())) seal = world.info().comments.back();
  });
  ranks.broadcast(text);
  ranks.broadcast(seal);
  World world;
  ranks.together([&] { world = from_text(std::exchange(text, {})); });
  Info info = world.info();
  if (!seal.empty()) info.comments.push_back(seal);
  world = world.with_info(info);
  auto shared = std::make_unique<SharedGrid>(ranks, world.cropped({}), options);
  ranks.together([&] { shared->slab().load(cells_of(world.cropped(shared->slab().window()))); });
  return shared;
}

}  // namespace lifelab::mpi
