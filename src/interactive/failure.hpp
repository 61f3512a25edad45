#pragma once

#include <exception>
#include <new>
#include <stdexcept>
#include <string>

namespace lifelab::interactive {

/// Runs `work`, and returns the error message if it failed, or else an empty string.
template <typename Work>
std::string failure_of(const Work& work) {
  try {
    work();
    return "";
  } catch (const std::bad_alloc&) {
    return "out of memory";
  } catch (const std::length_error&) {  // a container exceeded its maximum size
    return "out of memory";
  } catch (const std::exception& error) {
    return error.what();
  }
}

}  // namespace lifelab::interactive
