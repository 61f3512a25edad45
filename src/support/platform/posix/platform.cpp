#include "support/platform/platform.hpp"

#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <numeric>
#include <thread>

#include "support/file_error.hpp"
#include "support/platform/cgroup.hpp"

namespace lifelab::platform {
namespace {

std::uint64_t ulimit_of(int resource) {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(resource, &limit);
  return limit.rlim_cur;
}

/// Takes the result of `mmap` or `mremap`.
void* with_huge_pages(void* start, [[maybe_unused]] std::size_t bytes) {
  if (start == MAP_FAILED) return nullptr;
#ifdef MADV_HUGEPAGE
  madvise(start, bytes, MADV_HUGEPAGE);
#endif
  return start;
}

/// The address toward which this thread's stack grows down, or 0 if that is not known.
std::uintptr_t stack_end() {
#ifdef __APPLE__
  return reinterpret_cast<std::uintptr_t>(pthread_get_stackaddr_np(pthread_self())) -
         pthread_get_stacksize_np(pthread_self());
#else
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return 0;
  void* end = nullptr;
  std::size_t bytes = 0;
  pthread_attr_getstack(&attributes, &end, &bytes);
  pthread_attr_destroy(&attributes);
  return reinterpret_cast<std::uintptr_t>(end);
#endif
}

}  // namespace

std::vector<unsigned> allowed_cores() {
  std::vector<unsigned> cores;
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    for (unsigned core = 0; core < CPU_SETSIZE; ++core) {
      if (CPU_ISSET(core, &allowed)) cores.push_back(core);
    }
    return cores;
  }
#endif
  cores.resize(std::thread::hardware_concurrency());
  std::iota(cores.begin(), cores.end(), 0U);
  return cores;
}

unsigned core_quota() { return cgroup_cores(); }

std::uint64_t memory_limit() {
  const auto bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return std::min(bytes, cgroup_memory());
}

std::uint64_t address_space_limit() {
  return std::min(ulimit_of(RLIMIT_AS), ulimit_of(RLIMIT_DATA));
}

void* allocate_pages(std::size_t bytes) {
  return with_huge_pages(
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), bytes);
}

void* remap_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t old_bytes,
                  [[maybe_unused]] std::size_t bytes) {
  // The thread sanitizer does not follow memory through mremap.
#if defined(__linux__) && !defined(LIFELAB_THREAD_SANITIZER)
  return with_huge_pages(mremap(start, old_bytes, bytes, MREMAP_MAYMOVE), bytes);
#else
  return nullptr;
#endif
}

void free_pages(void* start, std::size_t bytes) { munmap(start, bytes); }

std::size_t stack_left() {
  thread_local const std::uintptr_t end = stack_end();
  return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - end;
}

void run_on_thread(std::size_t stack_bytes, std::function<void()> work,
                   const std::function<void()>& meanwhile) {
  const auto start = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));  // macOS wants whole pages
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, (stack_bytes + page - 1) / page * page);
  pthread_t thread{};
  const int fault = pthread_create(&thread, &attributes, start, &work);
  pthread_attr_destroy(&attributes);
  if (fault != 0) throw MemoryError("out of memory: the system refused a thread's stack");
  meanwhile();
  pthread_join(thread, nullptr);
}

void fill_with_random_bytes(std::span<unsigned char> bytes) {
  if (getentropy(bytes.data(), bytes.size()) != 0) throw file_error("cannot draw", "random bytes");
}

const char* opencl_library() {
#ifdef __APPLE__
  return "/System/Library/Frameworks/OpenCL.framework/OpenCL";
#else
  return "libOpenCL.so.1";
#endif
}

void* library_function(const char* library, const char* name) {
  void* handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
  return handle != nullptr ? dlsym(handle, name) : nullptr;
}

bool should_reuse_address() { return true; }

}  // namespace lifelab::platform
