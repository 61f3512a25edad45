#include "support/pages.hpp"

#include <algorithm>
#include <cstring>
#include <new>

#include <lifelab/error.hpp>

#include "support/platform/platform.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

/// Up to this size the heap is faster: it saves two system calls and a fault per page.
constexpr std::size_t most_from_heap = std::size_t{1} << 18;
constexpr std::align_val_t alignment{128};

void* allocate_zeroed(std::size_t bytes) {
  if (bytes > most_from_heap) return platform::allocate_pages(bytes);
  void* const start = operator new(bytes, alignment, std::nothrow);
  return start != nullptr ? std::memset(start, 0, bytes) : nullptr;
}

void release(void* start, std::size_t bytes) {
  bytes > most_from_heap ? platform::free_pages(start, bytes) : operator delete(start, alignment);
}

void* reallocate(void* start, std::size_t old_bytes, std::size_t bytes) {
  if (std::min(old_bytes, bytes) > most_from_heap) {
    if (void* const remapped = platform::remap_pages(start, old_bytes, bytes)) return remapped;
  }
  void* const moved = allocate_zeroed(bytes);
  if (moved != nullptr && start != nullptr) {
    std::memcpy(moved, start, std::min(old_bytes, bytes));
    release(start, old_bytes);
  }
  return moved;
}

}  // namespace

Pages::~Pages() { release(start_, bytes_); }

void Pages::resize(std::size_t bytes) {
  if (bytes == bytes_) return;
  void* const start = reallocate(start_, bytes_, bytes);
  if (start == nullptr) {
    throw MemoryError("out of memory: the system refused " +
                      describe_bytes(static_cast<double>(bytes)));
  }
  start_ = start;
  bytes_ = bytes;
}

}  // namespace lifelab
