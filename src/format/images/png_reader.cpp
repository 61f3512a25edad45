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

/// The pixels that one pass holds. An interlaced image has seven passes, and any other has one.
struct PngPass {
  int left = 0;
  int top = 0;
  int step_x = 1;
  int step_y = 1;
};

/// Reads RGBA rows, and lays them over white in `image`. `opacity` is empty for an opaque image.
void read_pass(png_struct* png, const PngPass& pass, GrayImage& image,
               std::span<std::uint8_t> opacity) {
  std::vector<png_byte> row(std::size_t{4} * image.width);
  for (int y = pass.top; y < image.height && pass.left < image.width; y += pass.step_y) {
    poll_control(16);
    png_read_row(png, row.data(), nullptr);
    const png_byte* rgba = row.data();
    for (int x = pass.left; x < image.width; x += pass.step_x, rgba += 4) {
      const int darkness = (255 - brightness(rgba[0], rgba[1], rgba[2])) * rgba[3] / 255;
      image.pixels[image.index(x, y)] = static_cast<std::uint8_t>(255 - darkness);
      if (!opacity.empty()) opacity[image.index(x, y)] = rgba[3];
    }
  }
}

/// A white drawing on a transparent background would vanish over white, so it is made black.
void reveal_white_drawing(GrayImage& image, std::span<const std::uint8_t> opacity) {
  constexpr int nearly_white = 224;
  if (opacity.empty() || std::ranges::min(image.pixels) < nearly_white ||
      std::ranges::min(opacity) > 0)
    return;
  std::ranges::transform(opacity, image.pixels.begin(),
                         [](int alpha) { return static_cast<std::uint8_t>(255 - alpha); });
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
  const bool has_alpha = (png_get_color_type(png, reader.info) & PNG_COLOR_MASK_ALPHA) != 0 ||
                         png_get_valid(png, reader.info, PNG_INFO_tRNS) != 0;
  std::vector<std::uint8_t> opacity(has_alpha ? image.pixels.size() : 0);

  png_set_expand(png);
  png_set_scale_16(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
  png_read_update_info(png, reader.info);
  if (png_get_interlace_type(png, reader.info) == PNG_INTERLACE_NONE) {
    read_pass(png, {}, image, opacity);
  } else {
    for (int i = 0; i < PNG_INTERLACE_ADAM7_PASSES; ++i) {
      const PngPass pass{PNG_PASS_START_COL(i), PNG_PASS_START_ROW(i), PNG_PASS_COL_OFFSET(i),
                         PNG_PASS_ROW_OFFSET(i)};
      read_pass(png, pass, image, opacity);
    }
  }
  png_read_end(png, reader.info);
  reveal_white_drawing(image, opacity);

  png_uint_32 exif_size = 0;
  png_byte* exif = nullptr;
  png_get_eXIf_1(png, reader.info, &exif_size, &exif);
  return upright(std::move(image), {exif, exif_size});
}

}  // namespace lifelab
