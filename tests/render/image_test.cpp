#include <lifelab/lifelab.hpp>

#include "render/axis.hpp"
#include "render/encoders/encoders.hpp"
#include "render/encoders/font.hpp"
#include "render/encoders/layout.hpp"
#include "render/framing.hpp"
#include "support/big_math.hpp"
#include "testing/dice.hpp"
#include "testing/helpers.hpp"
#include "world/window.hpp"

namespace lifelab::test {
namespace {

using testing::StartsWith;

std::pair<int, int> size_of(const Image& drawn) { return {drawn.width, drawn.height}; }

TEST(Image, TheCellSizeFitsTheWindow) {
  const auto drawn = [](const BigInt& width, const BigInt& height) {
    return image(builtin("glider"), ImageFormat::png, {.window = Window{0, 0, width, height}});
  };
  EXPECT_EQ(size_of(drawn(3, 4)), std::pair(96, 128));
  EXPECT_EQ(size_of(drawn(100, 50)), std::pair(1000, 500));
  EXPECT_EQ(size_of(drawn(1024, 1)), std::pair(1024, 1));
  EXPECT_EQ(size_of(drawn(1025, 1)), std::pair(513, 1));
  const Image vast = drawn(power_of_two(200), power_of_two(200));
  EXPECT_EQ(size_of(vast), std::pair(1024, 1024));
  EXPECT_EQ(vast.scale, power_of_two(190));
}

TEST(Image, BadOptionsAreRefused) {
  const auto refusal = [](const ImageOptions& options) {
    return error_of([&] { image(builtin("glider"), ImageFormat::png, options); });
  };
  EXPECT_THAT(refusal({.window = Window{0, 0, 0, 0}}), HasSubstr("0x0 cells"));
  EXPECT_THAT(refusal({.cell_size = -1}), HasSubstr("-1 pixels"));
  EXPECT_THAT(refusal({.size = 0}), HasSubstr("0 pixels"));
  EXPECT_THAT(refusal({.cell_size = 2'000'000'000}), HasSubstr("too large"));
}

TEST(Image, ASavedFileHoldsTheBytes) {
  const Folder folder;
  const World glider = builtin("glider");
  EXPECT_EQ(save_image(glider, folder / "a.PNG").bytes, image(glider, ImageFormat::png).bytes);
  EXPECT_EQ(read_file(folder / "a.PNG"), image(glider, ImageFormat::png).bytes);
  save_image(glider, folder / "a.html");
  EXPECT_THAT(read_file(folder / "a.html"), StartsWith("<!DOCTYPE html>"));
  EXPECT_THAT(read_file(folder / "a.html"), HasSubstr(image(glider, ImageFormat::html).bytes));
  EXPECT_THAT(error_of([&] { save_image(glider, folder / "a.jpg"); }),
              HasSubstr(".png, .svg or .html"));
  EXPECT_THAT(folder.names(), ElementsAre("a.PNG", "a.html"));
}

TEST(Image, CaptionsAndLegendsFitAnyWindow) {
  for_all(100, [](Dice& dice) {
    const World world = World{}.with_info({.name = std::string(dice.between(0, 100), '\xE9')});
    const ImageOptions options{.view = dice.pick({View::cells, View::neighbors, View::diff}),
                               .size = static_cast<int>(dice.between(1, 2000)),
                               .caption = dice.one_in(2),
                               .legend = true,
                               .title = std::string(dice.pick({0, 0, 7, 300}), '\xE9')};
    const std::string status = status_line(power_of_two(dice.pick({1, 60, 3000})), 5);
    const Figure figure{world, {0, 0, dice.between(1, 80), 10}, ImageFormat::png, options};
    const Layout layout{figure, status.size()};
    std::vector<Window> taken{{layout.left, 0, figure.width(), figure.height()}};
    for (const auto& [x, y, color] : layout.swatches)
      taken.push_back({x, y, layout.swatch_side(), layout.swatch_side()});
    for (const auto& [x, y, text] : layout.labels(status)) {
      taken.push_back({x, y, font::characters_of(text).size() * font::advance * layout.scale,
                       font::height * layout.scale});
    }
    for (std::size_t i = 0; i < taken.size(); ++i) {
      EXPECT_TRUE(encloses({0, 0, layout.width, layout.height}, taken[i]));
      for (std::size_t j = 0; j < i; ++j) EXPECT_TRUE(is_empty(intersection(taken[i], taken[j])));
    }
  });
}

TEST(Markup, EscapesAndEncodes) {
  EXPECT_EQ(escape("<a href='x'>&\"\x01\xEF\xBF\xBF\xE9"),
            "&#60;a href=&#39;x&#39;&#62;&#38;&#34;\xC3\xA9");
  EXPECT_EQ(to_base64("f"), "Zg==");
  EXPECT_EQ(to_base64("fo"), "Zm8=");
  EXPECT_EQ(to_base64("foo\xFF"), "Zm9v/w==");
}

std::string labels_of(const PlotAxis& axis) {
  std::string text;
  for (const auto& tick : axis.ticks())
    text += fmt::format("{}{}{} ", tick.label, tick.exponent.empty() ? "" : "^", tick.exponent);
  return text;
}

TEST(PlotAxis, TicksAreRound) {
  EXPECT_EQ(labels_of(PlotAxis::linear(0, 1103, false)), "0 200 400 600 800 1,000 ");
  EXPECT_EQ(labels_of(PlotAxis::linear(0, 9, true)), "0 2 4 6 8 10 ");
  EXPECT_EQ(labels_of(PlotAxis::linear(0, 0, true)), "0 1 ");
  EXPECT_EQ(labels_of(PlotAxis::linear(0, power_of_two(64), false)),
            "0 5×10^18 1×10^19 1.5×10^19 ");
  EXPECT_EQ(labels_of(PlotAxis::logarithmic(2, 40, true)), "1 2 5 10 20 50 100 ");
  EXPECT_EQ(labels_of(PlotAxis::logarithmic(1, power_of_two(64), false)), "10^0 10^5 10^10 10^15 ");
}

TEST(PlotAxis, AShortRunFarAheadCountsFromItsStart) {
  const PlotAxis axis = PlotAxis::linear(power_of_two(100), power_of_two(100) + 4, false);
  EXPECT_EQ(labels_of(axis), "0 1 2 3 4 ");
  EXPECT_EQ(axis.origin(), power_of_two(100));
  EXPECT_EQ(axis.place(power_of_two(100) + 1), 0.25);
}

TEST(PlotAxis, AnyRangeLiesOnItsAxisWithAFewTicks) {
  for_all(200, [](Dice& dice) {
    const auto number = [&] {
      return BigInt{dice.between(1, 999)} << dice.pick({0, 0, 9, 70, 1500});
    };
    const BigInt least = number();
    const BigInt most = least + number() - 1;
    for (const auto make : {PlotAxis::linear, PlotAxis::logarithmic}) {
      const PlotAxis axis = make(least, most, dice.one_in(2));
      EXPECT_GE(axis.place(least), 0);
      EXPECT_LE(axis.place(most), 1);
      EXPECT_THAT(axis.ticks(), testing::SizeIs(testing::AllOf(testing::Ge(2), testing::Le(9))))
          << least << ' ' << most;
    }
  });
}

TEST(Plots, RefusePopulationsThatDoNotMatchTheSamples) {
  const std::vector<Sample> series{{0, 1}, {1, 1}};
  PlotOptions options;
  options.populations.resize(1);
  EXPECT_THAT(error_of([&] { (void)plot(series, options); }), HasSubstr("2 samples"));
}

}  // namespace
}  // namespace lifelab::test
