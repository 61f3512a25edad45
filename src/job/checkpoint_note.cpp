#include "job/checkpoint_note.hpp"

#include <lifelab/rule_and_grid.hpp>

#include "job/save_schedule.hpp"
#include "support/big_math.hpp"

namespace lifelab {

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

}  // namespace lifelab
