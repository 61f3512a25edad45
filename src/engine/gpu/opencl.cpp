#include "engine/gpu/opencl.hpp"

#include <algorithm>
#include <functional>
#include <vector>

#include <fmt/core.h>

#include <lifelab/error.hpp>
#include <lifelab/version.hpp>

#include "support/environment.hpp"
#include "support/platform/platform.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace gpu {
namespace {

/// Calls `clGetPlatformIDs` or `clGetDeviceIDs`. A driver that fails lists nothing.
template <typename Id, typename List>
std::vector<Id> ids_from(const List& list) {
  cl_uint count = 0;
  if (list(0, nullptr, &count) != CL_SUCCESS) return {};
  std::vector<Id> ids(count);
  if (list(count, ids.data(), nullptr) != CL_SUCCESS) return {};
  return ids;
}

template <typename Value>
Value property(cl_device_id id, cl_device_info name) {
  Value value{};
  LIFELAB_CL(clGetDeviceInfo)(id, name, sizeof value, &value, nullptr);
  return value;
}

Device describe(cl_device_id id) {
  constexpr cl_uint nvidia = 0x10DE;
  const std::string name =
      text_from(std::bind_front(LIFELAB_CL(clGetDeviceInfo), id, CL_DEVICE_NAME));
  const bool is_gpu = (property<cl_device_type>(id, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU) != 0;
  const bool is_integrated = property<cl_bool>(id, CL_DEVICE_HOST_UNIFIED_MEMORY) != 0;
  return {.id = id,
          .name = printable(trim(name)) + (is_gpu ? "" : " (not a GPU)"),
          .rank = is_gpu ? static_cast<int>(is_integrated) : 2,
          .is_nvidia = property<cl_uint>(id, CL_DEVICE_VENDOR_ID) == nvidia,
          .compute_units = std::max(property<cl_uint>(id, CL_DEVICE_MAX_COMPUTE_UNITS), 1U),
          .memory = property<cl_ulong>(id, CL_DEVICE_GLOBAL_MEM_SIZE),
          .largest_buffer = property<cl_ulong>(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE)};
}

std::vector<Device> all_devices() {
  std::vector<Device> devices;
  for (cl_platform_id driver : ids_from<cl_platform_id>(LIFELAB_CL(clGetPlatformIDs))) {
    const auto list = [&](cl_uint most, cl_device_id* ids, cl_uint* count) {
      return LIFELAB_CL(clGetDeviceIDs)(driver, CL_DEVICE_TYPE_ALL, most, ids, count);
    };
    for (cl_device_id id : ids_from<cl_device_id>(list)) devices.push_back(describe(id));
  }
  if (devices.empty())
    throw Error("the gpu engine found no OpenCL device; install your GPU's OpenCL driver");
  std::ranges::stable_sort(devices, {}, &Device::rank);
  return devices;
}

std::size_t chosen_among(const std::vector<Device>& devices) {
  const std::string_view wanted = environment_variable("LIFELAB_GPU");
  const auto index = wanted.empty() ? 0 : parse_number<std::size_t>(wanted);
  if (index && *index < devices.size()) return *index;
  std::string choices;
  for (std::size_t i = 0; i < devices.size(); ++i)
    choices += fmt::format("{}{} for {}", i == 0 ? "" : ", ", i, devices[i].name);
  throw Error(fmt::format("LIFELAB_GPU is {}; choose {}", quote(wanted), choices));
}

Device open_device() {
  const std::vector<Device> devices = all_devices();
  Device device = devices[chosen_among(devices)];
  device.context = create("clCreateContext", LIFELAB_CL(clCreateContext),
                          LIFELAB_CL(clReleaseContext), nullptr, 1, &device.id, nullptr, nullptr);
  return device;
}

}  // namespace

void* function(const char* name) {
  const std::string_view own = environment_variable("LIFELAB_OPENCL");
  const std::string library{own.empty() ? platform::opencl_library() : own};
  if (void* found = platform::library_function(library.c_str(), name)) return found;
  throw Error(fmt::format("the gpu engine cannot load {}; install your GPU's OpenCL driver",
                          printable(library)));
}

void check(cl_int status, std::string_view call) {
  if (status != CL_SUCCESS)
    throw DeviceError(fmt::format("the GPU failed: OpenCL error {} in {}", status, call));
}

const Device& Device::chosen() {
  // Never destroyed, since the driver may shut down first when the program exits.
  static const Device& device = *new Device{open_device()};
  return device;
}

}  // namespace gpu

std::vector<GpuDevice> gpu_devices() {
  const std::vector<gpu::Device> devices = gpu::all_devices();
  std::vector<GpuDevice> found(devices.size());
  for (std::size_t i = 0; i < devices.size(); ++i) found[i].name = devices[i].name;
  found[gpu::chosen_among(devices)].is_chosen = true;
  return found;
}

}  // namespace lifelab
