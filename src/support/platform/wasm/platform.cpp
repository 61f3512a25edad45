// A browser's worker: one thread, and one block of memory that can grow but never shrinks.
#include "support/platform/platform.hpp"

#include <emscripten/heap.h>
#include <emscripten/stack.h>

#include <cstdlib>
#include <cstring>
#include <limits>

#include <lifelab/error.hpp>

namespace lifelab::platform {

std::vector<unsigned> allowed_cores() { return {0}; }

unsigned core_quota() { return 1; }

std::uint64_t memory_limit() { return emscripten_get_heap_max(); }

std::uint64_t address_space_limit() { return std::numeric_limits<std::uint64_t>::max(); }

void* allocate_pages(std::size_t bytes) {
  constexpr std::size_t cache_line = 64;
  void* start = nullptr;
  return posix_memalign(&start, cache_line, bytes) == 0 ? std::memset(start, 0, bytes) : nullptr;
}

void* remap_pages(void* /*start*/, std::size_t /*old_bytes*/, std::size_t /*bytes*/) {
  return nullptr;
}

void free_pages(void* start, std::size_t /*bytes*/) { std::free(start); }

/// This is the stack for variables whose address is taken. Calls use the browser's own stack, which
/// cannot be measured, so `limits::levels` is lower here.
std::size_t stack_left() { return emscripten_stack_get_free(); }

void run_on_thread(std::size_t /*stack_bytes*/, std::function<void()> /*work*/,
                   const std::function<void()>& /*meanwhile*/) {
  throw MemoryError("out of memory: the browser's stack is full");
}

const char* opencl_library() { return "OpenCL"; }

void* library_function(const char* /*library*/, const char* /*name*/) { return nullptr; }

}  // namespace lifelab::platform
