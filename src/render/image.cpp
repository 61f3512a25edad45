#include <lifelab/image.hpp>

#include "format/streams/output_file.hpp"
#include "render/encoders/encoders.hpp"
#include "render/framing.hpp"
#include "render/names.hpp"
#include "support/big_math.hpp"

namespace lifelab {

Image image(const Drawable& drawable, ImageFormat format, const ImageOptions& options) {
  const Window window =
      options.window ? *options.window : or_blank(default_window(drawable, options.view));
  const Figure figure{drawable, window, format, options};
  const std::string status = status_line(drawable, options.as_mistakes);
  const Raster cells = rasterize(drawable, window, figure.zoom, options.view, figure.has_dots);
  const BigInt scale = power_of_two(figure.zoom);
  if (format == ImageFormat::html)
    return {to_html(cells, figure, window, status), figure.width(), figure.height(), window, scale};
  const Layout layout{figure, status.size()};
  return {format == ImageFormat::svg
              ? to_svg(cells, figure, layout, status)
              : to_png(compose(cells, figure, layout, status), figure.colors),
          layout.width, layout.height, window, scale};
}

Image save_image(const Drawable& drawable, const std::filesystem::path& path,
                 const ImageOptions& options) {
  const ImageFormat format = image_format_for(path);
  OutputFile::check(path);
  Image saved = image(drawable, format, options);
  if (format == ImageFormat::html)
    saved.bytes = in_page(saved.bytes, world_of(drawable), options.theme);
  save_bytes(path, saved.bytes);
  return saved;
}

}  // namespace lifelab
