#pragma once

#include <span>
#include <string_view>

namespace lifelab::interactive {

struct PageFile {
  std::string_view name;
  std::string_view text;
};

/// The files of src/interactive/page/, as they were when lifelab was built.
std::span<const PageFile> page_files();

}  // namespace lifelab::interactive
