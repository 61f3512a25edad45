// A drawing is split into ink and paper, and then scaled in a way that keeps its thin lines. A
// photo is scaled and then dithered, so that the density of live cells shows its shades.
#include "format/images/image_cells.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <optional>
#include <typeinfo>

#include <fmt/core.h>

#include "format/images/gray_image.hpp"
#include "support/limits.hpp"
#include "support/poll.hpp"

namespace lifelab {
namespace {

constexpr std::string_view png_signature = "\x89PNG";
constexpr std::string_view jpeg_signature = "\xFF\xD8\xFF";

/// Without a width, a larger image is scaled down to this many cells along its longer side.
constexpr int default_longest_side = 256;
/// An image with no more shades than this is pixel art or flat colors.
constexpr int most_flat_shades = 16;
/// Shades that differ by less than this are taken to be the same, with noise.
constexpr int shade_noise = 24;
/// The part of a drawing, at least, that is plain ink or paper, and the part of a photographed page
/// that is paper.
constexpr double least_plain_part = 0.85;
constexpr double least_paper_part = 0.8;
/// Where ink ends, between the darkest shade (0) and the paper (1). It is past halfway, so that a
/// thin line that is blurred over two pixels is still ink.
constexpr double ink_limit = 0.6;
/// The paper's brightness is measured in this many tiles along each side.
constexpr int paper_tiles = 12;
/// A shadow leaves the paper at least this part of its full brightness.
constexpr double deepest_shadow = 0.4;

/// The pixels, from `first` up to `end`, that one of `count` equal parts of a side covers.
struct PixelRange {
  PixelRange(std::int64_t part, std::int64_t count, std::int64_t side)
      : first(static_cast<int>((part * side + std::min(side, count) / 2) / count)),
        end(std::max(static_cast<int>(((part + 1) * side + std::min(side, count) / 2) / count),
                     first + 1)) {}

  int first;
  int end;
};

/// Calls `visit` with each pixel of one part, when the image is cut into `parts`.
template <typename Visit>
void for_each_pixel(const GrayImage& image, const Cell& part, const Cell& parts, Visit visit) {
  const PixelRange columns{part.x, parts.x, image.width};
  const PixelRange rows{part.y, parts.y, image.height};
  for (int y = rows.first; y < rows.end; ++y) {
    const std::uint8_t* const row = &image.pixels[image.index(0, y)];
    for (int x = columns.first; x < columns.end; ++x) visit(row[x]);
  }
}

/// The mean brightness under `cell`, from 0 to 1, when the image is scaled to `size`.
double mean_under(const GrayImage& image, const Cell& cell, const Cell& size) {
  std::int64_t sum = 0;
  std::int64_t count = 0;
  for_each_pixel(image, cell, size, [&](int pixel) {
    sum += pixel;
    ++count;
  });
  return static_cast<double>(sum) / static_cast<double>(255 * count);
}

/// A histogram of brightness.
class Shades {
 public:
  explicit Shades(const GrayImage& image, const Cell& part = {0, 0}, const Cell& parts = {1, 1}) {
    for_each_pixel(image, part, parts, [counts = counts_.data()](int pixel) { ++counts[pixel]; });
    total_ = std::reduce(counts_.begin(), counts_.end());
  }

  /// The number of shades that occur.
  [[nodiscard]] int count() const { return 256 - static_cast<int>(std::ranges::count(counts_, 0)); }

  /// The shade that has `part` of the pixels below it: the darkest for 0, and the lightest for 1.
  [[nodiscard]] int percentile(double part) const {
    int rank = static_cast<int>(part * (total_ - 1));
    int shade = 0;
    while ((rank -= counts_[shade]) >= 0) ++shade;
    return shade;
  }

  /// The part of the pixels that have `shade`, give or take noise.
  [[nodiscard]] double part_near(int shade) const {
    return std::reduce(counts_.begin() + std::max(shade - shade_noise + 1, 0),
                       counts_.begin() + std::min(shade + shade_noise, 256), 0.0) /
           total_;
  }

 private:
  std::array<int, 256> counts_{};
  int total_ = 0;
};

/// Whether nearly all pixels are one of two shades, as in a drawing made on a computer or scanned.
bool has_two_tones(const Shades& shades) {
  const int dark = shades.percentile(0.02);
  const int light = shades.percentile(0.98);
  if (light - dark < 2 * shade_noise) return shades.part_near(light) >= least_plain_part;
  return shades.part_near(dark) + shades.part_near(light) >= least_plain_part;
}

/// The image with its shadows removed, if it is a photo of a drawing on paper.
std::optional<GrayImage> evenly_lit(const GrayImage& image) {
  std::array<std::array<double, paper_tiles>, paper_tiles> paper{};
  double darkest = 255;
  double lightest = 0;
  for (int y = 0; y < paper_tiles; ++y) {
    poll_control();
    for (int x = 0; x < paper_tiles; ++x) {
      paper[y][x] = Shades{image, {x, y}, {paper_tiles, paper_tiles}}.percentile(0.8);
      darkest = std::min(darkest, paper[y][x]);
      lightest = std::max(lightest, paper[y][x]);
    }
  }
  if (darkest <= deepest_shadow * lightest) return std::nullopt;

  // Interpolates between the centres of the tiles.
  const auto between = [](int pixel, int side, const auto& of_tile) {
    const double place =
        std::clamp(paper_tiles * (pixel + 0.5) / side - 0.5, 0.0, paper_tiles - 1.0);
    const int tile = std::min(static_cast<int>(place), paper_tiles - 2);
    return of_tile(tile) + (of_tile(tile + 1) - of_tile(tile)) * (place - tile);
  };
  GrayImage lit = image;
  std::array<double, paper_tiles> row{};
  for (int y = 0; y < image.height; ++y) {
    poll_control(16);
    for (int x = 0; x < paper_tiles; ++x)
      row[x] = between(y, image.height, [&](int tile) { return paper[tile][x]; });
    for (int x = 0; x < image.width; ++x) {
      std::uint8_t& pixel = lit.pixels[lit.index(x, y)];
      const double white = between(x, image.width, [&](int tile) { return row[tile]; });
      pixel = static_cast<std::uint8_t>(std::min(255 * pixel / white, 255.0));
    }
  }
  const Shades shades{lit};
  const bool has_ink = shades.percentile(0.0002) < 255 - 2 * shade_noise;
  if (!has_ink || shades.part_near(255) < least_paper_part) return std::nullopt;
  return lit;
}

/// Whether `cell` is in the foreground, which is white in `mask`: either most of it is, or a thin
/// line passes through. A line that lies across two cells takes the one that has more of it.
bool is_foreground(const GrayImage& mask, const Cell& cell, const Cell& size) {
  const auto cover = [&](int dx, int dy) {
    const Cell other{cell.x + dx, cell.y + dy};
    const bool is_inside = other.x >= 0 && other.x < size.x && other.y >= 0 && other.y < size.y;
    return is_inside ? mean_under(mask, other, size) : 0;
  };
  const double own = cover(0, 0);
  if (own >= 0.5) return true;
  // Less than half of a line that is one pixel thick is a speck.
  if (own < 0.45 * static_cast<double>(size.x) / mask.width) return false;
  // Across a line the cover peaks here, and falls away on both sides within two cells.
  const auto is_ridge = [&](int dx, int dy) {
    const auto falls = [&](int way) {
      return std::min(cover(way * dx, way * dy), cover(2 * way * dx, 2 * way * dy)) <= own / 2;
    };
    const double before = cover(-dx, -dy);
    const double after = cover(dx, dy);
    return own > before && own >= after && std::min(before, after) <= own / 2 && falls(-1) &&
           falls(1);
  };
  return is_ridge(1, 0) || is_ridge(0, 1);
}

void trace_drawing(GrayImage image, const Cell& size, QuadtreeBuilder& cells) {
  const Shades shades{image};
  const int darkest = shades.percentile(0);
  const int lightest = shades.percentile(1);
  const double limit =
      lightest - darkest < shade_noise ? 128 : std::lerp(darkest, lightest, ink_limit);
  // On a blackboard the lines to keep are the light ones.
  const bool is_on_dark = shades.percentile(0.5) < limit;
  for (std::uint8_t& pixel : image.pixels) pixel = (pixel < limit) != is_on_dark ? 255 : 0;
  for (std::int64_t y = 0; y < size.y; ++y) {
    poll_control(16);
    for (std::int64_t x = 0; x < size.x; ++x) {
      if (is_foreground(image, {x, y}, size) != is_on_dark) cells.add({x, y});
    }
  }
}

/// Atkinson's dithering, after stretching the contrast. It passes on only 3/4 of each error, which
/// keeps highlights and shadows clean.
void dither_photo(const GrayImage& image, const Cell& size, QuadtreeBuilder& cells) {
  const Shades shades{image};
  const bool is_flat = shades.percentile(0.99) - shades.percentile(0.01) < shade_noise;
  const double black = is_flat ? 0 : shades.percentile(0.01) / 255.0;
  const double white = is_flat ? 1 : shades.percentile(0.99) / 255.0;
  // For this row and the next two. Cell x is at x + 1, which leaves room at both ends.
  std::array<std::vector<double>, 3> errors;
  errors.fill(std::vector<double>(static_cast<std::size_t>(size.x) + 3));
  for (int y = 0; y < size.y; ++y) {
    poll_control(16);
    for (int x = 0; x < size.x; ++x) {
      const double shade = (mean_under(image, {x, y}, size) - black) / (white - black);
      const double wanted = std::clamp(shade, 0.0, 1.0) + errors[0][x + 1];
      if (wanted < 0.5) cells.add({x, y});
      for (double* later : {&errors[0][x + 2], &errors[0][x + 3], &errors[1][x], &errors[1][x + 1],
                            &errors[1][x + 2], &errors[2][x + 1]})
        *later += (wanted < 0.5 ? wanted : wanted - 1) / 8;
    }
    std::ranges::fill(errors[0], 0);
    std::ranges::rotate(errors, errors.begin() + 1);
  }
}

Cell size_in_cells(const GrayImage& image, std::optional<std::int64_t> width, bool is_bitmap) {
  const auto scaled = [](std::int64_t side, std::int64_t to, std::int64_t from) {
    return std::max<std::int64_t>((side * to + from / 2) / from, 1);
  };
  if (!width) {
    const int longest = std::max(image.width, image.height);
    const int wanted = is_bitmap ? longest : std::min(longest, default_longest_side);
    return {scaled(image.width, wanted, longest), scaled(image.height, wanted, longest)};
  }
  if (*width < 1 || *width > limits::photo_side)
    throw Error(fmt::format("the width must be from 1 to {}, not {}", limits::photo_side, *width));
  const Cell size{*width, scaled(image.height, *width, image.width)};
  if (size.x * size.y <= limits::photo_pixels) return size;
  throw Error(fmt::format("{}x{} cells are more than the limit of {}; choose a smaller width",
                          size.x, size.y, limits::photo_pixels));
}

}  // namespace

bool starts_an_image(std::string_view start) {
  return start.starts_with(png_signature) || start.starts_with(jpeg_signature);
}

Pattern read_image(Reading& reading) {
  Lines& lines = reading.lines;
  const ReadAs& read_as = reading.read_as;
  try {
    GrayImage image = lines.peek(4) == png_signature ? read_png(lines) : read_jpeg(lines);
    const Shades shades{image};
    const Cell size = size_in_cells(image, read_as.width, shades.count() <= 2);
    const bool is_plain = shades.count() <= most_flat_shades || has_two_tones(shades);
    QuadtreeBuilder cells;
    if (auto page = is_plain || read_as.is_photo ? std::nullopt : evenly_lit(image)) {
      trace_drawing(std::move(*page), size, cells);
    } else if (read_as.is_drawing || (is_plain && !read_as.is_photo)) {
      trace_drawing(std::move(image), size, cells);
    } else {
      dither_photo(image, size, cells);
    }
    Pattern pattern = reading.finish({cells.finish()}, Window{0, 0, size.x, size.y});
    pattern.is_image = true;
    return pattern;
  } catch (const Error& error) {
    // Only a plain `Error` is about the image. A stop or a failed read keeps its type.
    if (typeid(error) != typeid(Error)) throw;
    lines.fail_at(0, error.what());
  }
}

}  // namespace lifelab
