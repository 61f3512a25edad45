#include "support/pages.hpp"

#include <lifelab/error.hpp>

#include "support/platform/platform.hpp"
#include "support/text.hpp"

namespace lifelab {

Pages::~Pages() {
  if (start_ != nullptr) platform::free_pages(start_, bytes_);
}

void Pages::resize(std::size_t bytes) {
  if (bytes == bytes_) return;
  void* start = start_ == nullptr ? platform::allocate_pages(bytes)
                                  : platform::resize_pages(start_, bytes_, bytes);
  if (start == nullptr) {
    throw MemoryError("out of memory: the system refused " +
                      describe_bytes(static_cast<double>(bytes)));
  }
  start_ = start;
  bytes_ = bytes;
}

}  // namespace lifelab
