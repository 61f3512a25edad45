#include "job/checkpoint.hpp"

#include <utility>

#include <lifelab/rule_and_grid.hpp>

#include "format/formats.hpp"
#include "support/big_math.hpp"
#include "world/access.hpp"

namespace lifelab {
namespace {

/// A bitmap for a crowded finite grid, where macrocell would be eight times the size.
Format format_for(const World& world) {
  const Rule& rule = world.rule();
  if (rule.states() > 2 || rule.to_text() != rule.to_string()) return Format::macrocell;
  const auto area = world.grid().window();
  const bool is_crowded =
      area && (area->width * area->height).to_double() <= 8 * 64 * 64 * cells_of(world).leaves();
  return is_crowded ? Format::pbm : Format::macrocell;
}

}  // namespace

CheckpointNote::CheckpointNote(const WorldSummary& start) : origin_(start.hash()) {}

Info CheckpointNote::info_for(const WorldSummary& summary) const {
  Info info = without_seals(summary.setting.info());
  info.comments.push_back(Seal{.start = origin_, .hash = summary.hash()}.to_comment());
  return info;
}

void CheckpointNote::verify(const std::filesystem::path& path, const WorldSummary& saved,
                            const BigInt& last_generation) const {
  const auto seal = Seal::in(saved.setting.info());
  if (!seal) refuse_checkpoint(path, "it is not a checkpoint");
  if (seal->version > Seal::latest_version)
    refuse_checkpoint(path, "it is a checkpoint of another version of lifelab");
  if (seal->start != origin_) {
    refuse_checkpoint(
        path,
        fmt::format("it is the checkpoint of another pattern, rule or grid (its run has --rule {})",
                    abbreviate(rule_with_suffix(saved.setting))));
  }
  if (!seal->matches(saved)) refuse_checkpoint(path, "the checkpoint is damaged");
  if (saved.setting.generation() > last_generation) {
    refuse_checkpoint(path, fmt::format("the checkpoint is at generation {}, past the {} asked for",
                                        saved.setting.generation(), last_generation));
  }
}

Checkpoint::Checkpoint(std::filesystem::path path, std::uint64_t memory)
    : path_(std::move(path)), memory_(memory) {
  check_checkpoint_path(path_);
}

World Checkpoint::resume(const World& start, const BigInt& last_generation) {
  note_.emplace(WorldSummary::of(start));
  if (is_missing_or_empty(path_)) {
    resumed_generation_ = start.generation();
    write(start);  // a failure here ends the run, which has nothing to lose yet
    return start;
  }
  World saved;
  try {
    const std::string name = path_text(path_);
    const Pattern pattern = read_pattern(file_source(path_), name, {}, {},
                                         RuleLookup{}.beside(path_), {.checks_seal = false});
    saved = place_pattern(pattern, pattern.grid, name, {});
  } catch (const ParseError& error) {
    throw Error(fmt::format("{}; it is not a usable checkpoint", error.what()));
  }
  note_->verify(path_, WorldSummary::of(saved), last_generation);
  resumed_generation_ = saved_generation_ = saved.generation();
  return saved.with_info(start.info());
}

void Checkpoint::save(const World& world, const WarningHandler& on_warning) {
  schedule_.attempt(
      [&] {
        if (saved_generation_ != world.generation()) write(world);
      },
      on_warning);
}

void Checkpoint::write(const World& world) {
  Encoding encoding = encoding_for(path_, format_for(world));
  encoding.memory = memory_;
  encoding.is_checkpoint = true;
  OutputFile file{path_};
  write_pattern(world.with_info(note_->info_for(WorldSummary::of(world))), encoding, file.sink(),
                {});
  file.commit();
  saved_generation_ = world.generation();
}

}  // namespace lifelab
