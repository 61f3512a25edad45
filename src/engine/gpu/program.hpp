#pragma once

#include "engine/engine.hpp"
#include "engine/gpu/opencl.hpp"

namespace lifelab::gpu {

/// The generations for each trip to memory. Each takes 8 registers of a work-item.
inline constexpr int stages = 8;
/// The cells of a strip, between two margins. kernels.cl describes the layout.
inline constexpr int strip_width = 128 - 2 * stages;

using Program = Owned<cl_program>;

/// The kernels for the context's rule on the chosen device. A new program is first compared with
/// the `dense` engine. Throws `Error` if it does not compile, or computes other cells.
Program program_for(const EngineContext& context);

}  // namespace lifelab::gpu
