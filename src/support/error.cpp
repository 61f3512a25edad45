#include <utility>

#include <fmt/core.h>

#include <lifelab/error.hpp>

#include "support/text.hpp"

namespace lifelab {

std::string at_line(std::string_view file, std::uint64_t line, std::uint64_t column,
                    std::string_view message) {
  std::string place = printable(file);
  if (line != 0) place += fmt::format(", line {}", line);
  if (column != 0) place += fmt::format(", column {}", column);
  return fmt::format("{}: {}", place, message);
}

ParseError::ParseError(std::string file, std::uint64_t line, std::uint64_t column,
                       const std::string& cause)
    : Error(at_line(file, line, column, cause)),
      file_(std::move(file)),
      line_(line),
      column_(column) {}

}  // namespace lifelab
