
#include <gif_lib.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <new>

#include <fmt/core.h>

#include "render/encoders/encoders.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

/// Leaves a pixel as it was. No ink has this number.
constexpr Ink transparent = ink::shades - 1;

struct Rectangle {
  int left;
  int top;
  int right;
  int bottom;
};

/// An unchanged frame is still written, as one pixel.
Rectangle changes(const Raster& before, const Raster& after) {
  Rectangle changed{after.width, after.height, 0, 0};
  for (int y = 0; y < after.height; ++y) {
    const auto old_row = before.row(y);
    const auto row = after.row(y);
    if (std::equal(row.begin(), row.end(), old_row.begin())) continue;
    const auto first = std::mismatch(row.begin(), row.begin() + changed.left, old_row.begin());
    const auto last = std::mismatch(row.rbegin(), row.rend() - changed.right, old_row.rbegin());
    changed = {static_cast<int>(first.first - row.begin()), std::min(changed.top, y),
               static_cast<int>(row.rend() - last.first), y + 1};
  }
  return changed.bottom != 0 ? changed : Rectangle{0, 0, 1, 1};
}

class GifWriter {
 public:
  /// The file's palette is `colors`, whose size is a power of two.
  GifWriter(int width, int height, std::span<const Color> colors)
      : file_(EGifOpen(&bytes_, append, nullptr)), shown_(width, height, transparent) {
    if (!file_) throw std::bad_alloc{};
    std::vector<GifColorType> table;
    for (const auto& [red, green, blue] : colors) table.push_back({red, green, blue});
    const ColorMapObject map{static_cast<int>(table.size()),
                             GifBitSize(static_cast<int>(table.size())), false, table.data()};
    EGifSetGifVersion(file_.get(), true);
    check(EGifPutScreenDesc(file_.get(), width, height, 8, 0, &map));
    constexpr std::array<GifByteType, 3> for_ever{1, 0, 0};
    constexpr std::string_view looping = "NETSCAPE2.0";
    check(EGifPutExtensionLeader(file_.get(), APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(file_.get(), looping.size(), looping.data()));
    check(EGifPutExtensionBlock(file_.get(), for_ever.size(), for_ever.data()));
    check(EGifPutExtensionTrailer(file_.get()));
  }

  void add(Raster canvas, int hundredths) {
    const bool is_first = shown_.pixels.front() == transparent;
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths,
                                       is_first ? NO_TRANSPARENT_COLOR : transparent};
    std::array<GifByteType, 4> block{};
    EGifGCBToExtension(&control, block.data());
    check(EGifPutExtension(file_.get(), GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()));

    const auto [left, top, right, bottom] = changes(shown_, canvas);
    check(EGifPutImageDesc(file_.get(), left, top, right - left, bottom - top, false, nullptr));
    std::vector<Ink> line(right - left);
    for (int y = top; y < bottom; ++y) {
      std::ranges::transform(canvas.row(y).subspan(left, line.size()), shown_.row(y).subspan(left),
                             line.begin(),
                             [](Ink now, Ink before) { return now == before ? transparent : now; });
      check(EGifPutLine(file_.get(), line.data(), right - left));
    }
    shown_ = std::move(canvas);
    check_animation_bytes(bytes_.size());
  }

  std::string finish() {
    file_.reset();
    if (!bytes_.ends_with(';')) throw std::bad_alloc{};
    return std::move(bytes_);
  }

 private:
  struct Closer {
    void operator()(GifFileType* file) const { EGifCloseFile(file, nullptr); }
  };

  /// No exception may pass through giflib.
  static int append(GifFileType* file, const GifByteType* bytes, int count) noexcept {
    try {
      static_cast<std::string*>(file->UserData)
          ->append(reinterpret_cast<const char*>(bytes), count);
      return count;
    } catch (const std::bad_alloc&) {
      return 0;
    }
  }

  void check(int result) const {
    if (result == GIF_ERROR)
      throw Error(fmt::format("cannot make a GIF image: {}", GifErrorString(file_->Error)));
  }

  std::string bytes_;
  std::unique_ptr<GifFileType, Closer> file_;
  Raster shown_;
};

}  // namespace

void check_animation_bytes(std::size_t bytes) {
  if (bytes <= limits::animation_bytes) return;
  throw TooLarge(
      fmt::format("the animation has passed the limit of {}; choose fewer frames or a smaller size",
                  describe_bytes(limits::animation_bytes)));
}

int gif_hundredths(double seconds) {
  return static_cast<int>(std::lround(std::clamp(100 * seconds, 2.0, 65535.0)));
}

std::string to_gif(const Frames& frames, const Figure& figure, const Layout& layout) {
  // With fewer inks, the codes are shorter.
  const int inks = figure.has_states ? ink::count : figure.zoom == 0 ? ink::shades : ink::dot;
  GifWriter gif{layout.width, layout.height, std::span{figure.colors}.first(inks)};
  frames([&](const Frame& frame) {
    gif.add(compose(frame.cells, figure, layout, frame.status), gif_hundredths(frame.seconds));
  });
  return gif.finish();
}

}  // namespace lifelab
