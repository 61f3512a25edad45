#pragma once

#include <charconv>
#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

namespace lifelab {

/// Buffers output bytes into chunks. The last chunk needs a `flush`.
class Sink {
 public:
  using Drain = std::function<void(std::string_view)>;
  explicit Sink(Drain drain) : drain_(std::move(drain)) {}

  void put(char byte) {
    if (size_ == chunk_.size()) flush();
    chunk_[size_++] = byte;
  }

  void write(std::string_view bytes) {
    while (bytes.size() > chunk_.size() - size_) {
      bytes.remove_prefix(append(bytes));
      flush();
    }
    append(bytes);
  }

  void write_number(std::int64_t number) {
    constexpr std::size_t longest = 20;
    if (chunk_.size() - size_ < longest) flush();
    char* const start = chunk_.data() + size_;
    size_ += std::to_chars(start, start + longest, number).ptr - start;
  }

  void repeat(char byte, std::uint64_t count) {
    for (; count > 0; --count) put(byte);
  }

  void flush() {
    if (size_ != 0) drain_({chunk_.data(), std::exchange(size_, 0)});
  }

 private:
  std::size_t append(std::string_view bytes) {
    const std::size_t count = bytes.copy(chunk_.data() + size_, chunk_.size() - size_);
    size_ += count;
    return count;
  }

  Drain drain_;
  std::vector<char> chunk_ = std::vector<char>(1 << 16);
  std::size_t size_ = 0;
};

}  // namespace lifelab
