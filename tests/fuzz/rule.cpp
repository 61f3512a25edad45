// Any text is a rule and a grid or an error, and what is printed reads back as the same.
#include <cstdlib>

#include <lifelab/rule_and_grid.hpp>

#include "kernel/dispatch.hpp"
#include "kernel/kernel_rule.hpp"
#include "support/text.hpp"
#include "target.hpp"
#include "world/topology.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace lifelab;
  RuleAndGrid parsed;
  try {
    parsed = parse_rule_and_grid({reinterpret_cast<const char*>(data), size});
  } catch (const Error& error) {
    if (error.what() != printable(error.what())) std::abort();
    return 0;
  }
  const Grid grid = parsed.grid.value_or(Grid{});
  if (parsed.rule.to_text() != parsed.rule.to_string()) return 0;  // rule_file.cpp has those
  const RuleAndGrid back = parse_rule_and_grid(parsed.rule.to_string() + Topology::suffix(grid));
  if (back.rule != parsed.rule || back.grid.value_or(Grid{}) != grid) std::abort();
  const KernelRules compiled{parsed.rule, chosen_kernel()};
  return 0;
}
