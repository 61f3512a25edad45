#include <algorithm>
#include <array>
#include <cstdio>

// These need <cstdio> first.
#include <jerror.h>
#include <jpeglib.h>

#include <fmt/core.h>

#include "format/images/gray_image.hpp"
#include "support/limits.hpp"
#include "support/poll.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

constexpr int exif_marker = JPEG_APP0 + 1;

/// libjpeg's decoder, with callbacks that read from `Lines` and throw on errors.
class JpegReader {
 public:
  explicit JpegReader(Lines& lines) : lines_(lines) {
    decoder.err = jpeg_std_error(&errors_);
    errors_.error_exit = fail;
    errors_.emit_message = check_warning;
    jpeg_create_decompress(&decoder);
    decoder.client_data = this;
    decoder.src = &source_;
    decoder.progress = &progress_;
    source_.init_source = source_.term_source = [](j_decompress_ptr) {};
    source_.fill_input_buffer = fill;
    source_.skip_input_data = skip;
    source_.resync_to_restart = jpeg_resync_to_restart;
    progress_.progress_monitor = check_progress;
  }
  JpegReader(const JpegReader&) = delete;
  JpegReader& operator=(const JpegReader&) = delete;
  ~JpegReader() { jpeg_destroy_decompress(&decoder); }

  jpeg_decompress_struct decoder{};

 private:
  [[noreturn]] static void fail(j_common_ptr common) {
    std::array<char, JMSG_LENGTH_MAX> message{};
    common->err->format_message(common, message.data());
    throw Error(fmt::format("cannot decode the JPEG image: {}", printable(message.data())));
  }

  /// After these warnings libjpeg would make up the missing pixels. The others are harmless.
  static void check_warning(j_common_ptr common, int /*level*/) {
    const int code = common->err->msg_code;
    if (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC)
      fail(common);
  }

  static void check_progress(j_common_ptr common) {
    poll_control(16);
    if (static_cast<JpegReader*>(common->client_data)->decoder.input_scan_number >
        limits::jpeg_scans)
      throw Error(fmt::format("the image has more than the limit of {} scans", limits::jpeg_scans));
  }

  static boolean fill(j_decompress_ptr from) {
    Lines& lines = static_cast<JpegReader*>(from->client_data)->lines_;
    const std::string_view bytes = lines.peek(1 << 12);
    if (bytes.empty()) throw Error("the JPEG image ends early; the file was cut short");
    lines.skip(bytes.size());
    from->src->next_input_byte = reinterpret_cast<const JOCTET*>(bytes.data());
    from->src->bytes_in_buffer = bytes.size();
    return TRUE;
  }

  static void skip(j_decompress_ptr from, long count) {
    auto left = static_cast<std::size_t>(std::max(count, 0L));
    for (; left > from->src->bytes_in_buffer; fill(from)) left -= from->src->bytes_in_buffer;
    from->src->next_input_byte += left;
    from->src->bytes_in_buffer -= left;
  }

  Lines& lines_;
  jpeg_error_mgr errors_{};
  jpeg_source_mgr source_{};
  jpeg_progress_mgr progress_{};
};

/// Valid while the decoder is. Other data, such as XMP, uses the same marker.
std::span<const std::uint8_t> exif_of(const jpeg_decompress_struct& decoder) {
  constexpr std::array<JOCTET, 6> label{'E', 'x', 'i', 'f', 0, 0};
  for (const auto* marker = decoder.marker_list; marker != nullptr; marker = marker->next) {
    const std::span data{marker->data, marker->data_length};
    if (data.size() > label.size() && std::ranges::equal(data.first(label.size()), label))
      return data.subspan(label.size());
  }
  return {};
}

/// Adobe's programs store 255 for no ink, and others store 0.
std::uint8_t brightness_of_inks(const JSAMPLE* cmyk, bool is_adobe) {
  const auto light = [&](int ink) { return is_adobe ? cmyk[ink] : 255 - cmyk[ink]; };
  return static_cast<std::uint8_t>(brightness(light(0), light(1), light(2)) * light(3) / 255);
}

}  // namespace

GrayImage read_jpeg(Lines& lines) {
  JpegReader reader{lines};
  jpeg_decompress_struct& decoder = reader.decoder;
  jpeg_save_markers(&decoder, exif_marker, 0xFFFF);
  jpeg_read_header(&decoder, TRUE);
  GrayImage image{decoder.image_width, decoder.image_height};
  const bool is_cmyk = decoder.out_color_space == JCS_CMYK;
  if (!is_cmyk) decoder.out_color_space = JCS_GRAYSCALE;
  jpeg_start_decompress(&decoder);
  std::vector<JSAMPLE> inks(is_cmyk ? std::size_t{4} * image.width : 0);
  for (int y = 0; y < image.height; ++y) {
    std::uint8_t* const gray = &image.pixels[image.index(0, y)];
    JSAMPROW row = is_cmyk ? inks.data() : gray;
    jpeg_read_scanlines(&decoder, &row, 1);
    for (std::size_t i = 0; i < inks.size(); i += 4)
      gray[i / 4] = brightness_of_inks(&inks[i], decoder.saw_Adobe_marker != 0);
  }
  return upright(std::move(image), exif_of(decoder));
}

}  // namespace lifelab
