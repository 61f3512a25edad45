#include "job/checkpoint_note.hpp"

#include "job/save_schedule.hpp"
#include "support/big_math.hpp"
#include "world/access.hpp"
#include "world/align.hpp"
#include "world/bands.hpp"
#include "world/rule_and_grid.hpp"

namespace lifelab {
namespace {

// Stored checkpoints depend on the label and on all hashes, bit for bit.
constexpr std::string_view label = "lifelab checkpoint ";
constexpr std::string_view format_version = "1";

Word outline_hash(const Outline& outline) {
  const Window bounds = outline.bounds.value_or(Window{});
  return hash_of(fmt::format("{} {} {} {} {} {} {}", rule_with_suffix(outline.setting),
                             outline.setting.generation(), outline.population, bounds.x, bounds.y,
                             bounds.width, bounds.height));
}

Word node_hash(const Node* node, int level, Memo<1, Word>& memo) {
  if (node == nullptr) return 0;
  return memo.recall({node}, [&] {
    Word hash = 1;
    if (level == leaf_level) {
      for (const Word row : rows_of(node)) hash = mix(hash ^ row);
    } else {
      for (const NodePtr& quadrant : quadrants_of(node))
        hash = mix(hash ^ node_hash(quadrant.get(), level - 1, memo));
    }
    return hash;
  });
}

std::string seal_of(const Outline& outline) {
  return fmt::format("{:016x}", outline_hash(outline));
}

}  // namespace

Word row_digest(std::uint64_t y, std::span<const Word> row) {
  Word sum = 0;
  for (std::size_t column = 0; column < row.size(); ++column) {
    if (row[column] != 0) sum += mix(mix(mix(y) + column) ^ row[column]);
  }
  return sum;
}

Word cells_digest(const World& world) {
  const auto area = world.grid().window();
  if (area && area->width <= 1 << 26 && area->width * area->height <= power_of_two(38)) {
    Word sum = 0;
    for_each_row(cells_of(world), *area,
                 [&](std::uint64_t y, std::span<const Word> row) { sum += row_digest(y, row); });
    return sum;
  }
  const Window bounds = world.bounds().value_or(Window{0, 0, 1, 1});
  const int level = level_for(bounds);
  Memo<1, Word> memo;
  return node_hash(square_at(cells_of(world), bounds.x, bounds.y, level).get(), level, memo);
}

CheckpointNote::CheckpointNote(const Outline& start, Word digest)
    : origin_(fmt::format("{:016x}", mix(digest) ^ outline_hash(start))) {}

Info CheckpointNote::info_for(const Outline& outline) const {
  Info info = outline.setting.info();
  info.comments.push_back(
      fmt::format("{}{} {} {}", label, format_version, origin_, seal_of(outline)));
  return info;
}

void CheckpointNote::verify(const std::filesystem::path& path, const Outline& saved,
                            const BigInt& last_generation) const {
  const auto& comments = saved.setting.info().comments;
  std::string_view note = comments.empty() ? "" : std::string_view{comments.back()};
  if (!consume(note, label)) refuse_checkpoint(path, "it is not a checkpoint");
  const auto words = words_of(note);
  if (words.size() != 3 || words[0] != format_version)
    refuse_checkpoint(path, "it is a checkpoint of another version of lifelab");
  if (words[1] != origin_)
    refuse_checkpoint(path, "it is the checkpoint of another pattern, rule or grid");
  if (words[2] != seal_of(saved)) refuse_checkpoint(path, "the checkpoint is damaged");
  if (saved.setting.generation() > last_generation) {
    refuse_checkpoint(path, fmt::format("the checkpoint is at generation {}, past the {} asked for",
                                        saved.setting.generation(), last_generation));
  }
}

}  // namespace lifelab
