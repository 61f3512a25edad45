#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lifelab {

/// The release, as `major.minor.patch`.
std::string_view version();

/// The instruction set that the engines use: `avx512`, `avx2`, `sse2`, `neon` or `portable`. It is
/// the best that the processor has, unless the environment variable `LIFELAB_ISA` names another.
/// Throws `Error` if that one is unknown or cannot run here.
std::string_view instruction_set();

struct GpuDevice {
  std::string name;
  bool is_chosen = false;  ///< whether the `gpu` engine uses it
};

/// The OpenCL devices, with graphics cards first. The first is chosen, unless the environment
/// variable `LIFELAB_GPU` holds another index. Throws `Error` if there is no such device.
std::vector<GpuDevice> gpu_devices();

}  // namespace lifelab
