#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <lifelab/builtin.hpp>

#include "format/names/name_table.hpp"

namespace lifelab {

/// The row that `name` means, or null.
const NameRow* find_name_row(std::string_view name);
/// The name under which a pattern is listed.
std::string listed_name(const NameRow& row);
std::string description_of(const NameRow& row);
World world_of_row(const NameRow& row);

/// The built-in or user's name that `name` is probably a typo of, if there is one.
std::optional<std::string> suggest_pattern(std::string_view name);

}  // namespace lifelab
