#pragma once

#include <vector>

#include "kernel/kernel.hpp"

namespace lifelab {

/// The kernels that this processor runs, fastest first.
std::vector<const Kernel*> available_kernels();

/// The fastest kernel, or the one named by `LIFELAB_ISA`. Throws `Error` if that one cannot run.
const Kernel& chosen_kernel();

}  // namespace lifelab
