// The `gpu` engine steps a box or a torus through OpenCL. opencl.hpp loads the driver and picks the
// `Device`. A `Program` is kernels.cl with a rule's circuit, compiled and tested on that device.
// `DeviceBoards` holds cells there and steps them, for the engine in gpu.cpp and for `run_batch`.
//
// The sizes and the kind of grid are arguments of the kernels, so a rule is compiled only once.
// NVIDIA devices get gates of three inputs, as inline PTX, and other devices get gates of two.
//
// It has never run on a real GPU, only under PoCL and Oclgrind. So these are untested:
//
// - any vendor's driver, and loading OpenCL on Windows, macOS or Arm;
// - NVIDIA's `lop3` instruction, whose circuits the tests run with plain operators;
// - the ordering of real devices, and the count of more than 2^32 live cells.
#pragma once

#include "engine/engine.hpp"

namespace lifelab {

extern const EngineTraits gpu_traits;

}  // namespace lifelab
