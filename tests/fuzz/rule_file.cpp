// Any text is a rule file or an error, and what is kept of the file reads back as the same rule.
#include "world/rule_file/rule_file.hpp"

#include <cstdlib>

#include "support/text.hpp"
#include "target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace lifelab;
  RuleDefinition rule;
  try {
    rule = parse_rule_file({reinterpret_cast<const char*>(data), size}, "input");
  } catch (const Error& error) {
    if (error.what() != printable(error.what())) std::abort();
    return 0;
  }
  const RuleDefinition back = parse_rule_file(rule.source, "source");
  if (back.tree != rule.tree || back.table != rule.table || back.text != rule.text) std::abort();
  StateBlock block{};
  for (std::size_t i = 0; i < size; ++i) {
    block[i % 9] = static_cast<std::uint8_t>(data[i] % rule.states);
    if (rule.next_state(block) >= rule.states) std::abort();
  }
  return 0;
}
