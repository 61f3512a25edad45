#include "cli/commands/collection.hpp"

#include <lifelab/file.hpp>

#include "support/big_math.hpp"
#include "support/text.hpp"

namespace lifelab::cli {
namespace {

/// Only lower-case letters, digits, `_` and `-`, which are safe on every system.
std::string file_stem_for(const PlacedObject& row) {
  constexpr std::size_t longest = 40;
  std::string stem;
  for (const char c : to_lower(row.name.empty() ? row.apgcode : row.name).substr(0, longest))
    stem += (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_' ? c : '-';
  return stem.empty() ? "cluster" : stem;
}

/// The row's cells, moved to the middle of a torus if they lie across its edge.
World in_one_piece(const PlacedObject& row) {
  if (row.cells.bounds() == Window{row.x, row.y, row.width, row.height}) return row.cells;
  return row.cells.moved(-row.x - row.width / 2, -row.y - row.height / 2);
}

}  // namespace

const Identity& Collection::identity_of(const World& piece) {
  constexpr int limit = 10'000;
  const Window bounds = *piece.bounds();
  const auto [entry, is_new] = known_.try_emplace(piece.on({}).moved(-bounds.x, -bounds.y));
  if (is_new) entry->second = identify(entry->first, limit, options_, control_);
  if (control_.is_stopped()) throw StoppedError{};
  return entry->second;
}

std::vector<PlacedObject> Collection::pieces(const World& world, const BigInt& gap) {
  std::vector<PlacedObject> rows;
  for (const World& piece : with_control(control_, [&] { return components(world, gap); })) {
    const Identity& it = identity_of(piece);
    const bool repeats = it.period && it.kind != Identity::Kind::settles;
    if (repeats && !it.growth) {  // `objects` adds the phase and the course
      if (auto inside = objects(piece, options_, control_); inside.size() == 1) {
        rows.push_back(std::move(inside.front()));
        continue;
      }
    }
    const auto [x, y, width, height] = *piece.bounds();
    rows.push_back({x, y, width.to_int64(), height.to_int64(), it.apgcode, it.name,
                    repeats ? it.period : std::nullopt, 0, it.dx, it.dy, piece});
  }
  return rows;
}

void Collection::write(const std::vector<PlacedObject>& rows, const std::filesystem::path& folder) {
  const auto path_for = [&](std::size_t i) {
    const std::size_t digits = std::to_string(rows.size()).size();
    return folder / fmt::format("{:0{}}-{}.rle", i + 1, digits, file_stem_for(rows[i]));
  };
  std::error_code error;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (exists(symlink_status(path_for(i), error))) {
      throw Error(fmt::format("{} already exists; give --split another folder",
                              printable(path_for(i).string())));
    }
    identity_of(in_one_piece(rows[i]));  // so that a stop comes before any file
  }
  create_directories(folder, error);
  if (error) {
    throw FileError(
        fmt::format("cannot create {}: {}", printable(folder.string()), error.message()), error);
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::string what = to_string(identity_of(in_one_piece(rows[i])));
    save(rows[i].cells.with_info({rows[i].name, "", {what}}), path_for(i));
  }
}

}  // namespace lifelab::cli
