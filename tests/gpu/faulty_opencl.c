// Stands in front of the OpenCL library that it is linked with, and adds the faults that the
// environment variable FAULT names.
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 120
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include <CL/cl.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static int has(const char* fault) { return getenv("FAULT") && strstr(getenv("FAULT"), fault); }

cl_int clGetPlatformIDs(cl_uint most, cl_platform_id* ids, cl_uint* count) {
  if (has("crash")) abort();
  return has("no-device") ? -1001 : REAL(clGetPlatformIDs)(most, ids, count);
}

cl_int clGetDeviceInfo(cl_device_id id, cl_device_info name, size_t size, void* value,
                       size_t* needed) {
  const cl_int status = REAL(clGetDeviceInfo)(id, name, size, value, needed);
  if (name == CL_DEVICE_MAX_COMPUTE_UNITS) *(cl_uint*)value = 1;  // the same launches everywhere
  if (name == CL_DEVICE_VENDOR_ID && has("nvidia")) *(cl_uint*)value = 0x10DE;
  if (name == CL_DEVICE_MAX_MEM_ALLOC_SIZE && has("small")) *(cl_ulong*)value = 1 << 16;
  return status;
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* host,
                      cl_int* status) {
  if (size <= 1 << 16 || !has("full"))
    return REAL(clCreateBuffer)(context, flags, size, host, status);
  *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
  return NULL;
}

cl_int clFinish(cl_command_queue queue) {
  static _Atomic int calls;
  const cl_int status = REAL(clFinish)(queue);
  return has("lost-now") || (has("lost-soon") && ++calls > 40) ? CL_OUT_OF_RESOURCES : status;
}

// Both texts have the same length.
static void edit(char* source, const char* fault, const char* before, const char* after) {
  if (has(fault)) memcpy(strstr(source, before), after, strlen(after));
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** texts,
                                     const size_t* lengths, cl_int* status) {
  char* source = strdup(texts[0]);
  edit(source, "syntax", "share_of(job)", "no_such_name_");
  edit(source, "wrong", "cells & own", "cells ^ own");
  edit(source, "race", "if (atomic_add(totals, count) + count < count)",
       "if ((totals[0] += count) < count)             ");
  edit(source, "overrun", "min(top + job.rows, job.height)", "min(top+job.rows, job.height+1)");
  const cl_program program =
      REAL(clCreateProgramWithSource)(context, count, (const char**)&source, lengths, status);
  free(source);
  return program;
}
