#include "support/choice.hpp"

#include <fmt/core.h>

#include <lifelab/error.hpp>

#include "support/text.hpp"

namespace lifelab {

std::size_t choose(std::string_view name, std::span<const std::string_view> names,
                   const std::string& complaint) {
  std::string choices;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == to_lower(name)) return i;
    choices.append(i == 0 ? "" : i + 1 == names.size() ? " or " : ", ").append(names[i]);
  }
  throw Error(fmt::format("{} {}", complaint, choices));
}

}  // namespace lifelab
