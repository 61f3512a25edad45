#include "interactive/web/page_files.hpp"

#include <array>

namespace lifelab::interactive {

std::span<const PageFile> page_files() {
  static constexpr auto files = std::to_array<PageFile>({
#include "embedded/page_files.inc"
  });
  return files;
}

}  // namespace lifelab::interactive
