#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace lifelab {

inline constexpr int soup_size = 16;
/// Bit 0 of a row is its leftmost cell.
using SoupRows = std::array<std::uint16_t, soup_size>;

SoupRows soup_rows(std::string_view name);

inline std::string soup_name(std::string_view seed, std::uint64_t number) {
  return std::string{seed} + std::to_string(number);
}

}  // namespace lifelab
