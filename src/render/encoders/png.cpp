#include <png.h>

#include <bit>
#include <new>

#include <fmt/core.h>

#include <lifelab/error.hpp>

#include "render/encoders/encoders.hpp"
#include "support/poll.hpp"

namespace lifelab {
namespace {

[[noreturn]] void throw_png_error(png_struct* /*png*/, const char* message) {
  throw Error(fmt::format("cannot make a PNG image: {}", message));
}

/// libpng's one-call interface cannot be stopped, so the rows are written one by one.
struct PngWriter {
  PngWriter() = default;
  PngWriter(const PngWriter&) = delete;
  PngWriter& operator=(const PngWriter&) = delete;
  ~PngWriter() { png_destroy_write_struct(&png, &info); }

  png_struct* png =
      png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, throw_png_error, nullptr);
  png_info* info = png_create_info_struct(png);
};

/// Renumbers the inks in use from 0, so that two inks take one bit per pixel.
std::vector<png_color> renumber(Raster& canvas, const Palette& colors) {
  std::array<bool, ink::count> is_used{};
  for (const Ink pixel : canvas.pixels) is_used[pixel] = true;
  std::array<Ink, ink::count> numbers{};
  std::vector<png_color> used;
  for (std::size_t i = 0; i < colors.size(); ++i) {
    numbers[i] = static_cast<Ink>(used.size());
    if (is_used[i]) used.push_back({colors[i].red, colors[i].green, colors[i].blue});
  }
  for (Ink& pixel : canvas.pixels) pixel = numbers[pixel];
  return used;
}

}  // namespace

std::string to_png(Raster canvas, const Palette& colors) {
  const std::vector<png_color> used = renumber(canvas, colors);
  const auto depth =
      static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::bit_width(used.size() - 1))));
  std::string bytes;
  const PngWriter writer;
  png_struct* const png = writer.png;
  if (writer.info == nullptr) throw std::bad_alloc{};
  const auto append = [](png_struct* to, png_byte* data, std::size_t size) {
    static_cast<std::string*>(png_get_io_ptr(to))->append(data, data + size);
  };
  png_set_write_fn(png, &bytes, append, [](png_struct*) {});
  png_set_IHDR(png, writer.info, canvas.width, canvas.height, depth, PNG_COLOR_TYPE_PALETTE,
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
  png_set_PLTE(png, writer.info, used.data(), static_cast<int>(used.size()));
  png_set_sRGB(png, writer.info, PNG_sRGB_INTENT_PERCEPTUAL);
  png_write_info(png, writer.info);
  png_set_packing(png);
  for (int y = 0; y < canvas.height; ++y) {
    poll_control();
    png_write_row(png, canvas.row(y).data());
  }
  png_write_end(png, writer.info);
  return bytes;
}

}  // namespace lifelab
