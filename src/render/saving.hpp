#pragma once

#include <filesystem>
#include <string_view>

#include "format/streams/output_file.hpp"

namespace lifelab {

/// Writes the file atomically.
inline void save_bytes(const std::filesystem::path& path, std::string_view bytes,
                       const IsStopped& is_stopped = {}) {
  OutputFile file{path, is_stopped};
  file.sink().write(bytes);
  file.commit();
}

}  // namespace lifelab
