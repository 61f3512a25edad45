#include "format/streams/source.hpp"

#include <array>
#include <cerrno>
#include <utility>

#include "support/file_error.hpp"
#include "support/platform/files.hpp"
#include "support/poll.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

constexpr std::size_t chunk_size = 1 << 16;

class DescriptorSource final : public Source {
 public:
  DescriptorSource(int descriptor, std::string name)
      : descriptor_(descriptor), name_(std::move(name)) {}
  DescriptorSource(const DescriptorSource&) = delete;
  DescriptorSource& operator=(const DescriptorSource&) = delete;
  ~DescriptorSource() override {
    if (descriptor_ != platform::standard_input) platform::close_file(descriptor_);
  }

  std::string_view read() override {
    std::size_t size = 0;
    while (size < chunk_.size() && !ended_) {
      do {
        poll_control();
      } while (!platform::wait_briefly_to_read(descriptor_));
      const std::ptrdiff_t count =
          platform::read_some(descriptor_, std::span{chunk_}.subspan(size));
      if (count < 0 && (errno == EINTR || errno == EAGAIN)) continue;
      if (count < 0) throw file_error("cannot read", name_);
      ended_ = count == 0;
      size += static_cast<std::size_t>(count);
    }
    total_ += size;
    return {chunk_.data(), size};
  }

  [[nodiscard]] std::uint64_t file_bytes() const override { return total_; }

 private:
  int descriptor_;
  std::string name_;

  bool ended_ = false;  // reading a terminal again after its end would block
  std::uint64_t total_ = 0;
  std::array<char, chunk_size> chunk_;
};

class TextSource final : public Source {
 public:
  explicit TextSource(std::string_view text) : text_(text) {}

  std::string_view read() override {
    const std::string_view chunk = text_.substr(done_, chunk_size);
    done_ += chunk.size();
    return chunk;
  }

  [[nodiscard]] std::uint64_t file_bytes() const override { return done_; }

 private:
  std::string_view text_;
  std::size_t done_ = 0;
};

}  // namespace

std::unique_ptr<Source> file_source(const std::filesystem::path& path) {
  const int descriptor = platform::open_to_read(path);
  if (descriptor < 0) throw file_error("cannot read", path_text(path));
  return std::make_unique<DescriptorSource>(descriptor, path_text(path));
}

std::unique_ptr<Source> standard_input_source() {
  return std::make_unique<DescriptorSource>(platform::standard_input, "standard input");
}

std::unique_ptr<Source> text_source(std::string_view text) {
  return std::make_unique<TextSource>(text);
}

}  // namespace lifelab
