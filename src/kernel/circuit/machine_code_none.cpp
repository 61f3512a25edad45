// For processors other than x86-64, where circuits are interpreted.
#include "kernel/circuit/program.hpp"

namespace lifelab {

bool can_compile(int /*lanes*/) { return false; }
std::optional<MachineCode> compile(const Circuit& /*circuit*/, int /*lanes*/) { return {}; }

}  // namespace lifelab
