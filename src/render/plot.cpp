#include <algorithm>
#include <cmath>

#include <lifelab/plot.hpp>

#include "render/axis.hpp"
#include "render/markup.hpp"
#include "render/names.hpp"
#include "render/saving.hpp"
#include "render/svg.hpp"
#include "support/big_math.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

// The image, and the edges of the area between the axes, in pixels.
constexpr int width = 800;
constexpr int height = 480;
constexpr int left = 110;
constexpr int right = width - 45;
constexpr int top = 50;
constexpr int bottom = height - 65;

struct Point {
  double x;
  double y;
};

PlotAxis axis_for(std::span<const Sample> series, BigInt Sample::*member, bool is_logarithmic) {
  std::optional<std::pair<BigInt, BigInt>> range;
  for (const Sample& sample : series) {
    const BigInt& value = sample.*member;
    if (is_logarithmic && value <= 0) continue;
    range = range ? std::pair{std::min(range->first, value), std::max(range->second, value)}
                  : std::pair{value, value};
  }
  const auto [least, most] = range.value_or(std::pair{BigInt{1}, BigInt{1}});
  const bool is_population = member == &Sample::population;
  if (is_logarithmic) return PlotAxis::logarithmic(least, most, is_population);
  return PlotAxis::linear(is_population ? std::min(least, BigInt{}) : least, most, is_population);
}

class Plot {
 public:
  Plot(std::span<const Sample> series, const PlotOptions& options)
      : series_(series),
        x_(axis_for(series, &Sample::generation, options.log_x)),
        y_(axis_for(series, &Sample::population, options.log_y)) {}

  /// The outline of a line across the area for each tick.
  [[nodiscard]] std::string grid() const {
    std::string outline;
    for (const auto& tick : x_.ticks())
      outline += fmt::format("M{:.1f} {}V{}", x_of(tick.value), top, bottom);
    for (const auto& tick : y_.ticks())
      outline += fmt::format("M{} {:.1f}H{}", left, y_of(tick.value), right);
    return outline;
  }

  /// It breaks off where a logarithmic axis cannot show a sample.
  [[nodiscard]] std::string curve() const {
    std::string outline;
    std::vector<Point> piece;
    for (const Sample& sample : series_) {
      if (x_.can_show(sample.generation) && y_.can_show(sample.population)) {
        piece.push_back({x_of(sample.generation), y_of(sample.population)});
      } else {
        outline += outline_of(std::exchange(piece, {}));
      }
    }
    return outline + outline_of(piece);
  }

  [[nodiscard]] std::string labels() const {
    std::string elements;
    for (const auto& tick : x_.ticks()) elements += label(tick, x_of(tick.value), bottom + 24, "");
    for (const auto& tick : y_.ticks())
      elements += label(tick, left - 8, y_of(tick.value) + 5, R"( text-anchor="end")");
    const std::string since =
        x_.origin() == 0 ? "" : "s since " + abbreviate(x_.origin().to_string());
    return elements + fmt::format(R"svg(<text x="{}" y="{}" font-size="15">Generation{}</text>
<text transform="translate(26 {}) rotate(-90)" font-size="15">Population</text>
)svg",
                                  (left + right) / 2, height - 14, since, (top + bottom) / 2);
  }

 private:
  [[nodiscard]] double x_of(const BigInt& value) const {
    return std::lerp(left, right, x_.place(value));
  }
  [[nodiscard]] double y_of(const BigInt& value) const {
    return std::lerp(bottom, top, y_.place(value));
  }

  /// Of all the points in half a pixel's width, only the highest and the lowest can be seen.
  static std::string outline_of(const std::vector<Point>& points) {
    if (points.empty()) return "";
    const auto spell = [](const Point& at) { return fmt::format("{:.1f},{:.1f} ", at.x, at.y); };
    std::string outline = fmt::format("M{}", spell(points.front()));
    for (auto first = points.begin(); first != points.end();) {
      const auto end = std::find_if(
          first, points.end(), [&](const Point& at) { return std::abs(at.x - first->x) >= 0.5; });
      const auto [lowest, highest] = std::ranges::minmax_element(first, end, {}, &Point::y);
      outline += spell(*std::min(lowest, highest));
      if (lowest != highest) outline += spell(*std::max(lowest, highest));
      first = end;
    }
    return outline + spell(points.back());
  }

  static std::string label(const PlotAxis::Tick& tick, double x, double y,
                           std::string_view attributes) {
    const std::string raised =
        tick.exponent.empty()
            ? ""
            : fmt::format(R"(<tspan dy="-6" font-size="10">{}</tspan>)", tick.exponent);
    return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\"{}>{}{}</text>\n", x, y, attributes,
                       tick.label, raised);
  }

  std::span<const Sample> series_;
  PlotAxis x_;
  PlotAxis y_;
};

}  // namespace

std::string plot(std::span<const Sample> series, const PlotOptions& options) {
  if (series.empty()) throw Error("a plot needs at least one sample");
  const Plot drawing{series, options};
  const Palette colors = palette(options.theme);
  const std::string title = abbreviate(options.title);
  return open_svg(width, height, title.empty() ? "Population against generation" : title,
                  colors[ink::paper]) +
         fmt::format(R"(<path fill="none" stroke="{0}" d="{1}"/>
<path fill="none" stroke="{2}" d="M{3} {4}V{5}H{6}"/>
<path fill="none" stroke="{7}" stroke-width="1.6" stroke-linejoin="round" stroke-linecap="round" d="{8}"/>
<g fill="{2}" font-family="sans-serif" font-size="13" text-anchor="middle">
<text x="{9}" y="30" font-size="17">{10}</text>
{11}</g>
</svg>
)",
                     to_hex(colors[ink::outside]), drawing.grid(), to_hex(colors[ink::text]), left,
                     top, bottom, right, to_hex(colors[ink::neighbors + 2]), drawing.curve(),
                     (left + right) / 2, escape(title), drawing.labels());
}

void save_plot(std::span<const Sample> series, const std::filesystem::path& path,
               const PlotOptions& options) {
  check_plot_extension(path);
  save_bytes(path, plot(series, options));
}

}  // namespace lifelab
