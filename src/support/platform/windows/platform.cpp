#include "support/platform/platform.hpp"

#include <bit>
#include <limits>
#include <numeric>

#include "support/file_error.hpp"
#include "support/platform/windows/win32.hpp"

// windows.h must be included first.
#include <bcrypt.h>

namespace lifelab::platform {

std::vector<unsigned> allowed_cores() {
  std::vector<unsigned> cores;
  DWORD_PTR allowed = 0;
  DWORD_PTR present = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present);
  if (allowed != present) {
    for (; allowed != 0; allowed &= allowed - 1) cores.push_back(std::countr_zero(allowed));
    return cores;
  }
  // A mask has room for only 64 cores.
  cores.resize(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS));
  std::iota(cores.begin(), cores.end(), 0U);
  return cores;
}

unsigned core_quota() { return std::numeric_limits<unsigned>::max(); }

std::uint64_t memory_limit() {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  GlobalMemoryStatusEx(&status);
  return status.ullTotalPhys;
}

std::uint64_t address_space_limit() { return std::numeric_limits<std::uint64_t>::max(); }

void* allocate_pages(std::size_t bytes) {
  return VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void* remap_pages(void* /*start*/, std::size_t /*old_bytes*/, std::size_t /*bytes*/) {
  return nullptr;
}

void free_pages(void* start, std::size_t /*bytes*/) { VirtualFree(start, 0, MEM_RELEASE); }

std::size_t stack_left() {
  ULONG_PTR end = 0;
  ULONG_PTR start = 0;
  GetCurrentThreadStackLimits(&end, &start);
  return reinterpret_cast<ULONG_PTR>(__builtin_frame_address(0)) - end;
}

void run_on_thread(std::size_t stack_bytes, std::function<void()> work,
                   const std::function<void()>& meanwhile) {
  const auto start = [](void* function) -> DWORD {
    (*static_cast<std::function<void()>*>(function))();
    return 0;
  };
  const HANDLE thread =
      CreateThread(nullptr, stack_bytes, start, &work, STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr);
  if (thread == nullptr) throw MemoryError("out of memory: the system refused a thread's stack");
  meanwhile();
  WaitForSingleObject(thread, INFINITE);
  CloseHandle(thread);
}

void fill_with_random_bytes(std::span<unsigned char> bytes) {
  if (!BCRYPT_SUCCESS(BCryptGenRandom(nullptr, bytes.data(), static_cast<ULONG>(bytes.size()),
                                      BCRYPT_USE_SYSTEM_PREFERRED_RNG))) {
    throw file_error("cannot draw", "random bytes", EIO);
  }
}

const char* opencl_library() { return "OpenCL.dll"; }

void* library_function(const char* library, const char* name) {
  // The flag keeps the current folder out of the search.
  const HMODULE module = LoadLibraryExA(library, nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  return module != nullptr ? reinterpret_cast<void*>(GetProcAddress(module, name)) : nullptr;
}

bool should_reuse_address() { return false; }

}  // namespace lifelab::platform
