#include "job/checkpoint.hpp"

#include <utility>

#include <lifelab/file.hpp>

#include "format/output_file.hpp"
#include "world/access.hpp"

namespace lifelab {
namespace {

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
  note_.emplace(Outline::of(start), cells_digest(start));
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
  note_->verify(path_, Outline::of(saved), last_generation);
  saved_generation_ = saved.generation();
  return saved.with_info(start.info());
}

void Checkpoint::save(const World& world) {
  const Stopwatch saving;
  if (saved_generation_ != world.generation()) {
    lifelab::save(world.with_info(note_->info_for(Outline::of(world))), path_, format_for(world));
    saved_generation_ = world.generation();
  }
  schedule_.note(saving);
}

}  // namespace lifelab
