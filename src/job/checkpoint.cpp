#include "job/checkpoint.hpp"

#include <algorithm>
#include <utility>

#include <lifelab/file.hpp>

#include "format/output_file.hpp"
#include "support/big_math.hpp"
#include "support/text.hpp"
#include "world/access.hpp"
#include "world/align.hpp"
#include "world/rule_and_grid.hpp"

namespace lifelab {
namespace {

// Stored checkpoints depend on the label and on both hashes, bit for bit.
constexpr std::string_view label = "lifelab checkpoint ";
constexpr std::string_view format_version = "1";

/// Of everything but the cells themselves. It is enough to tell a file that was cut short.
Word outline_hash(const World& world) {
  const Window bounds = world.bounds().value_or(Window{});
  Word hash = 0;
  for (const char c :
       fmt::format("{} {} {} {} {} {} {}", rule_with_suffix(world), world.generation(),
                   world.population(), bounds.x, bounds.y, bounds.width, bounds.height)) {
    hash = mix(hash ^ static_cast<unsigned char>(c));
  }
  return hash;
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

/// The same for equal worlds of one generation, whatever file they came from.
std::string fingerprint(const World& world) {
  const Window bounds = world.bounds().value_or(Window{0, 0, 1, 1});
  const int level = level_for(bounds);
  Memo<1, Word> memo;
  const Word cells =
      node_hash(square_at(cells_of(world), bounds.x, bounds.y, level).get(), level, memo);
  return fmt::format("{:016x}", mix(cells) ^ outline_hash(world));
}

std::string seal_of(const World& world) { return fmt::format("{:016x}", outline_hash(world)); }

/// A bitmap for a crowded finite grid, where macrocell would be eight times the size.
Format format_for(const World& world) {
  const auto area = world.grid().window();
  const bool is_crowded =
      area && (area->width * area->height).to_double() <= 8 * 64 * 64 * cells_of(world).leaves();
  return is_crowded ? Format::pbm : Format::macrocell;
}

}  // namespace

Checkpoint::Checkpoint(std::filesystem::path path) : path_(std::move(path)) {
  OutputFile::check(path_);
}

World Checkpoint::resume(const World& start, const BigInt& last_generation) {
  origin_ = fingerprint(start);
  if (is_missing_or_empty(path_)) {
    save(start);
    return start;
  }
  World saved;
  try {
    saved = load(path_);
  } catch (const ParseError& error) {
    throw Error(fmt::format("{}; it is not a usable checkpoint", error.what()));
  }
  std::string_view note =
      saved.info().comments.empty() ? "" : std::string_view{saved.info().comments.back()};
  if (!consume(note, label)) refuse_checkpoint(path_, "it is not a checkpoint");
  const auto words = words_of(note);
  if (words.size() != 3 || words[0] != format_version)
    refuse_checkpoint(path_, "it is a checkpoint of another version of lifelab");
  if (words[1] != origin_)
    refuse_checkpoint(path_, "it is the checkpoint of another pattern, rule or grid");
  if (words[2] != seal_of(saved)) refuse_checkpoint(path_, "the checkpoint is damaged");
  if (saved.generation() > last_generation) {
    refuse_checkpoint(path_,
                      fmt::format("the checkpoint is at generation {}, past the {} asked for",
                                  saved.generation(), last_generation));
  }
  saved_generation_ = saved.generation();
  return saved.with_info(start.info());
}

void Checkpoint::save(const World& world) {
  const Stopwatch saving;
  if (saved_generation_ != world.generation()) {
    Info info = world.info();
    info.comments.push_back(
        fmt::format("{}{} {} {}", label, format_version, origin_, seal_of(world)));
    lifelab::save(world.with_info(std::move(info)), path_, format_for(world));
    saved_generation_ = world.generation();
  }
  schedule_.note(saving);
}

}  // namespace lifelab
