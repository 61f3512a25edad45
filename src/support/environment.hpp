#pragma once

#include <cstdlib>
#include <filesystem>
#include <string_view>
#include <vector>

#include "support/platform/compiler.hpp"
#include "support/text.hpp"

namespace lifelab {

/// The site has no file system. Code that it links opens files only under `if constexpr`.
inline constexpr bool has_files = processor != Processor::wasm;

/// Empty if it is not set.
inline std::string_view environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

/// The folders in a variable that separates them as `PATH` does.
inline std::vector<std::filesystem::path> folders_in_variable(const char* name) {
  const char separator = std::filesystem::path::preferred_separator == '/' ? ':' : ';';
  std::vector<std::filesystem::path> folders;
  for (const std::string_view folder : split(environment_variable(name), separator)) {
    if (!folder.empty()) folders.emplace_back(folder);
  }
  return folders;
}

}  // namespace lifelab
