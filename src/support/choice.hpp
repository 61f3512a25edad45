#pragma once

#include <span>
#include <string>
#include <string_view>

namespace lifelab {

/// The index of `name` in `names`, ignoring case. If it is missing, throws `Error` with `complaint`
/// followed by the names.
std::size_t choose(std::string_view name, std::span<const std::string_view> names,
                   const std::string& complaint);

}  // namespace lifelab
