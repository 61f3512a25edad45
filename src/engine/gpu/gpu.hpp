// The `gpu` engine steps a box or a torus through OpenCL. opencl.hpp loads the driver and picks the
// `Device`. A `Program` is kernels.cl with a rule's circuit, compiled and tested on that device.
// `DeviceBoards` holds cells there and steps them, for the engine in gpu.cpp and for `run_batch`.
#pragma once

#include "engine/engine.hpp"

namespace lifelab {

extern const EngineTraits gpu_traits;

}  // namespace lifelab
