#pragma once

#include <memory>

#include "board.hpp"
#include "job/start.hpp"

namespace lifelab::mpi {

/// The board for a start. Each rank makes its own share of random cells, and reads its own rows of
/// a binary PBM file that lies on the grid. Any other pattern is read whole by the root.
std::unique_ptr<Board> open_board(const Ranks& ranks, const Start& start,
                                  const SimulationOptions& options,
                                  const WarningHandler& on_warning);

}  // namespace lifelab::mpi
