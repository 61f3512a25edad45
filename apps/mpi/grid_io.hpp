// Loads and saves a `SharedGrid`. In a binary PBM file, each rank reads and writes its own rows.
#pragma once

#include <filesystem>
#include <memory>

#include "job/start.hpp"
#include "shared_grid.hpp"

namespace lifelab::mpi {

/// Each rank generates its own random cells, or reads its own rows of a binary PBM file that fits
/// on the grid. The root reads any other pattern whole.
std::unique_ptr<SharedGrid> open_grid(const Ranks& ranks, const Start& start,
                                      const SimulationOptions& options,
                                      const WarningHandler& on_warning);

/// Fills `frame` from the pixels that start `offset` bytes into the file.
void read_bitmap(const Ranks& ranks, const std::filesystem::path& path, std::uint64_t offset,
                 const Window& frame, SharedGrid& shared);

/// Writes the whole grid to a temporary file, and renames that to `path`.
void write_bitmap(const Ranks& ranks, const std::filesystem::path& path, const SharedGrid& shared,
                  const Info& info);

}  // namespace lifelab::mpi
