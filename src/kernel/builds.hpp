// Each build of steps.cpp keeps all its code in its own namespace. If an inline function were
// shared, the linker could pick the AVX-512 copy for every processor.
#pragma once

#include "kernel/kernel.hpp"

namespace lifelab {

namespace avx512 {
extern const Kernel kernel;
}
namespace avx2 {
extern const Kernel kernel;
}
namespace sse2 {
extern const Kernel kernel;
}
namespace neon {
extern const Kernel kernel;
}
namespace simd128 {
extern const Kernel kernel;
}
namespace portable {
extern const Kernel kernel;
}

}  // namespace lifelab
