#include "format/streams/gzip.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <memory>
#include <new>
#include <vector>

#include <fmt/core.h>

#include <lifelab/error.hpp>

#include "support/limits.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

constexpr int gzip_window = 15 + 16;  // zlib's way to ask for the gzip wrapper
constexpr std::size_t gzip_chunk_size = 1 << 16;

void set_input(z_stream& stream, std::string_view bytes) {
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
}

void set_output(z_stream& stream, std::vector<char>& room) {
  stream.next_out = reinterpret_cast<Bytef*>(room.data());
  stream.avail_out = static_cast<uInt>(room.size());
}

class Gunzipped {
 public:
  explicit Gunzipped(Source packed) : packed_(std::move(packed)) {
    if (inflateInit2(&stream_, gzip_window) != Z_OK) throw std::bad_alloc{};
  }
  Gunzipped(const Gunzipped&) = delete;
  Gunzipped& operator=(const Gunzipped&) = delete;
  ~Gunzipped() { inflateEnd(&stream_); }

  std::string_view read() {
    set_output(stream_, chunk_);
    while (stream_.avail_out != 0 && unpack()) {
    }
    const std::size_t size = chunk_.size() - stream_.avail_out;
    unpacked_ += static_cast<double>(size);
    if (unpacked_ > limits::unpacked_bytes.after(packed_bytes_)) {
      throw Error(fmt::format(
          "it unpacks to more than the limit of {} plus {} times its size; "
          "unpack it first",
          describe_bytes(limits::unpacked_bytes.base), limits::unpacked_bytes.per_byte));
    }
    return {chunk_.data(), size};
  }

 private:
  /// False at the end. A gzip file may be several members in a row, and end in zeros.
  bool unpack() {
    if (stream_.avail_in == 0) {
      set_input(stream_, packed_());
      packed_bytes_ += stream_.avail_in;
    }
    if (stream_.avail_in == 0) {
      if (between_members_) return false;
      throw Error("the gzip stream ends early; the file was cut short");
    }
    if (between_members_ && *stream_.next_in == 0) {
      ++stream_.next_in;
      --stream_.avail_in;
      return true;
    }
    const int status = inflate(&stream_, Z_NO_FLUSH);
    if (status == Z_MEM_ERROR) throw std::bad_alloc{};
    if (status != Z_OK && status != Z_STREAM_END) {
      throw Error(fmt::format("the gzip stream is damaged ({})",
                              stream_.msg != nullptr ? stream_.msg : "unreadable"));
    }
    between_members_ = status == Z_STREAM_END;
    if (between_members_) inflateReset(&stream_);
    return true;
  }

  Source packed_;
  z_stream stream_{};
  bool between_members_ = false;
  std::uint64_t packed_bytes_ = 0;
  double unpacked_ = 0;
  std::vector<char> chunk_ = std::vector<char>(gzip_chunk_size);
};

}  // namespace

std::uint32_t crc_after(std::uint32_t crc, std::string_view bytes) {
  // zlib treats a null pointer as a request to reset.
  return bytes.empty() ? crc
                       : crc32_z(crc, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

Source gunzipped(Source packed) {
  return [stream = std::make_shared<Gunzipped>(std::move(packed))] { return stream->read(); };
}

void write_gzipped(Sink& packed, const std::function<void(Sink&)>& write) {
  // Level 3: on RLE the default takes four times as long, for files a tenth smaller.
  z_stream stream{};
  if (deflateInit2(&stream, 3, Z_DEFLATED, gzip_window, 8, Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc{};
  }
  const std::unique_ptr<z_stream, decltype(&deflateEnd)> cleanup{&stream, deflateEnd};
  std::vector<char> chunk(gzip_chunk_size);
  const auto pack = [&](std::string_view bytes, int flush) {
    set_input(stream, bytes);
    do {
      set_output(stream, chunk);
      deflate(&stream, flush);
      packed.write({chunk.data(), chunk.size() - stream.avail_out});
    } while (stream.avail_out == 0);
  };
  Sink plain{[&](std::string_view bytes) { pack(bytes, Z_NO_FLUSH); }};
  write(plain);
  plain.flush();
  pack({}, Z_FINISH);
}

}  // namespace lifelab
