#pragma once

namespace lifelab {

/// Starts to fetch `object` into the cache, a line for each 64 bytes.
template <typename Object>
void prefetch(const Object& object) {
  for (unsigned offset = 0; offset < sizeof object; offset += 64)
    __builtin_prefetch(reinterpret_cast<const char*>(&object) + offset);
  // GCC drops the call of a function that does nothing but prefetch.
  asm volatile("");
}

}  // namespace lifelab
