#pragma once

#include <cstddef>
#include <utility>

namespace lifelab {

/// Zeroed memory for tables. A large block comes directly from the OS: it costs nothing until it is
/// touched, is returned when freed, and uses huge pages if available.
class Pages {
 public:
  Pages() = default;
  /// Throws `MemoryError`, as `resize` does.
  explicit Pages(std::size_t bytes) { resize(bytes); }
  Pages(Pages&& other) noexcept
      : start_(std::exchange(other.start_, nullptr)), bytes_(std::exchange(other.bytes_, 0)) {}
  // Not by value: in a template, Clang 16 never destroys the argument of `pages = {}`.
  Pages& operator=(Pages&& other) noexcept {
    Pages taken{std::move(other)};
    std::swap(start_, taken.start_);
    std::swap(bytes_, taken.bytes_);
    return *this;
  }
  ~Pages();

  /// Keeps the contents, which may move.
  void resize(std::size_t bytes);

  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  template <typename T>
  [[nodiscard]] T* as() const {
    return static_cast<T*>(start_);
  }

 private:
  void* start_ = nullptr;
  std::size_t bytes_ = 0;
};

}  // namespace lifelab
