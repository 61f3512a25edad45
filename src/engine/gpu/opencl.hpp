#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

#include <CL/cl.h>

/// The driver's function of this name. Each place that uses it looks it up once.
#define LIFELAB_CL(name)                                                                   \
  [] {                                                                                     \
    static const auto address = reinterpret_cast<decltype(&(name))>(gpu::function(#name)); \
    return address;                                                                        \
  }()
/// Calls a function that returns a status, and checks it.
#define LIFELAB_CL_CALL(name, ...) gpu::check(LIFELAB_CL(name)(__VA_ARGS__), #name)

namespace lifelab::gpu {

/// Throws `Error` if there is no driver.
void* function(const char* name);

/// Throws `DeviceError` unless `status` is success.
void check(cl_int status, std::string_view call);

/// An OpenCL object, released with its last copy.
template <typename Handle>
using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;

/// Calls one of the `clCreate` functions.
template <typename Create, typename Release, typename... Arguments>
auto create(std::string_view what, Create make, Release release, Arguments... arguments) {
  cl_int status = CL_SUCCESS;
  const auto handle = make(arguments..., &status);
  check(status, what);
  return Owned<decltype(make(arguments..., &status))>{handle, release};
}

/// Calls a `clGet…Info` function for text. `ask` takes its last three arguments.
template <typename Ask>
std::string text_from(const Ask& ask) {
  std::size_t size = 0;
  if (ask(0, nullptr, &size) != CL_SUCCESS) return "";
  std::string text(size + 1, '\0');
  ask(size, text.data(), nullptr);
  return text.substr(0, text.find('\0'));
}

struct Device {
  /// The one that `LIFELAB_GPU` picks, or else the first. Throws `Error` if there is none.
  static const Device& chosen();

  cl_device_id id;
  std::string name;
  int rank;  ///< 0 for a graphics card, 1 for an integrated GPU, 2 for anything else
  bool is_nvidia;
  std::int64_t compute_units;
  std::uint64_t memory;
  std::uint64_t largest_buffer;
  Owned<cl_context> context{};  ///< only the chosen device has one
};

}  // namespace lifelab::gpu
