#include <png.h>

#include <algorithm>
#include <new>

#include <fmt/core.h>

#include "format/images/gray_image.hpp"
#include "support/poll.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

struct PngReader {
  explicit PngReader(Lines& lines) {
    if (png == nullptr || info == nullptr) {
      png_destroy_read_struct(&png, &info, nullptr);
      throw std::bad_alloc{};
    }
    png_set_read_fn(png, &lines, read);
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png, &info, nullptr); }

  [[noreturn]] static void fail(png_struct* /*png*/, const char* message) {
    throw Error(fmt::format("the PNG image is damaged: {}", printable(message)));
  }

  static void read(png_struct* from, png_byte* data, std::size_t size) {
    Lines& lines = *static_cast<Lines*>(png_get_io_ptr(from));
    const std::string_view bytes = lines.peek(size);
    if (bytes.size() < size) throw Error("the PNG image ends early; the file was cut short");
    std::ranges::copy(bytes, data);
    lines.skip(size);
  }

  png_struct* png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, fail,
                                           [](png_struct*, const char* /*warning*/) {});
  png_info* info = png_create_info_struct(png);
};

/// Decodes each pixel to two bytes: its brightness and its opacity.
std::vector<png_byte> read_gray_and_alpha(png_struct* png, png_info* info, const GrayImage& size) {
  png_set_expand(png);
  png_set_scale_16(png);
  png_set_rgb_to_gray(png, PNG_ERROR_ACTION_NONE, 0.299, 0.587);  // JPEG's weights
  png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
  const int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  std::vector<png_byte> bytes(2 * size.pixels.size());
  for (int row = 0; row < passes * size.height; ++row) {
    poll_control(16);
    png_read_row(png, &bytes[2 * size.index(0, row % size.height)], nullptr);
  }
  png_read_end(png, info);
  return bytes;
}

/// A white drawing on a transparent background would vanish over white, so it is made black.
void lay_over_white(std::span<const png_byte> gray_and_alpha, GrayImage& image) {
  constexpr int nearly_white = 224;
  const auto blend = [&](bool as_black) {
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
      const int darkness = as_black ? 255 : 255 - gray_and_alpha[2 * i];
      image.pixels[i] = static_cast<png_byte>(255 - darkness * gray_and_alpha[2 * i + 1] / 255);
    }
  };
  blend(false);
  if (std::ranges::min(image.pixels) < nearly_white) return;
  for (std::size_t i = 1; i < gray_and_alpha.size(); i += 2) {
    if (gray_and_alpha[i] == 0) return blend(true);
  }
}

}  // namespace

GrayImage read_png(Lines& lines) {
  const PngReader reader{lines};
  png_struct* const png = reader.png;
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // `GrayImage` has a better message
  // Skip text and color profiles, which can unpack to any size.
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT,
                              reinterpret_cast<const png_byte*>("eXIf"), 1);
  png_read_info(png, reader.info);
  GrayImage image{png_get_image_width(png, reader.info), png_get_image_height(png, reader.info)};
  lay_over_white(read_gray_and_alpha(png, reader.info, image), image);

  png_uint_32 exif_size = 0;
  png_byte* exif = nullptr;
  png_get_eXIf_1(png, reader.info, &exif_size, &exif);
  return upright(std::move(image), {exif, exif_size});
}

}  // namespace lifelab
