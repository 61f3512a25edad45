#include "format/streams/source.hpp"

#include <cerrno>
#include <memory>
#include <vector>

#include "support/file_error.hpp"
#include "support/platform/files.hpp"
#include "support/poll.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

constexpr std::size_t chunk_size = 1 << 16;

Source descriptor_source(int descriptor, const std::string& name) {
  const std::shared_ptr<void> closer{nullptr, [descriptor](void*) {
                                       if (descriptor != platform::standard_input)
                                         platform::close_file(descriptor);
                                     }};
  // Reading a terminal again after its end would block, hence `has_ended`.
  return [descriptor, name, closer, chunk = std::vector<char>(chunk_size),
          has_ended = false]() mutable {
    std::size_t size = 0;
    while (size < chunk.size() && !has_ended) {
      poll_control();
      if (!platform::wait_briefly_to_read(descriptor)) continue;
      const std::ptrdiff_t count = platform::read_some(descriptor, std::span{chunk}.subspan(size));
      if (count < 0 && (errno == EINTR || errno == EAGAIN)) continue;
      if (count < 0) throw file_error("cannot read", name);
      has_ended = count == 0;
      size += static_cast<std::size_t>(count);
    }
    return std::string_view{chunk.data(), size};
  };
}

}  // namespace

Source file_source(const std::filesystem::path& path) {
  const int descriptor = platform::open_to_read(path);
  if (descriptor < 0) throw file_error("cannot read", path_text(path));
  return descriptor_source(descriptor, path_text(path));
}

Source standard_input_source() {
  return descriptor_source(platform::standard_input, "standard input");
}

Source text_source(std::string_view text) {
  return [text]() mutable {
    const std::string_view chunk = text.substr(0, chunk_size);
    text.remove_prefix(chunk.size());
    return chunk;
  };
}

}  // namespace lifelab
