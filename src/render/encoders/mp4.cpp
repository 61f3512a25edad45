#include "render/encoders/mp4.hpp"

#include <cmath>
#include <random>

#include <fmt/core.h>

#include "format/streams/source.hpp"
#include "support/file_error.hpp"
#include "support/platform/child.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

/// A new private folder, which is deleted with its contents.
class ScratchFolder {
 public:
  ScratchFolder() {
    std::error_code fault;
    const std::filesystem::path parent = std::filesystem::temp_directory_path(fault);
    if (fault) throw file_error("cannot use", "the temporary folder", ENOENT);
    do {
      path_ = parent / fmt::format("lifelab-{:x}", std::random_device{}());
    } while (!std::filesystem::create_directory(path_, fault) && !fault);
    if (fault)
      throw file_error("cannot create", path_text(path_), fault.default_error_condition().value());
    std::filesystem::permissions(path_, std::filesystem::perms::owner_all, fault);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] std::filesystem::path operator/(const char* name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

std::string contents_of(const std::filesystem::path& path) {
  const auto source = file_source(path);
  std::string bytes;
  for (std::string_view chunk; !(chunk = source()).empty();) {
    bytes += chunk;
    check_animation_bytes(bytes.size());
  }
  return bytes;
}

/// Three bytes for each pixel, with even sides.
std::string video_pixels(const Raster& canvas, const Palette& colors) {
  const int width = video_side(canvas.width);
  const int height = video_side(canvas.height);
  std::string bytes(std::size_t{3} * width * height, '\0');
  char* next = bytes.data();
  for (int y = 0; y < height; ++y) {
    const auto row = y < canvas.height ? canvas.row(y) : std::span<const Ink>{};
    for (int x = 0; x < width; ++x) {
      const Color& color = colors[x < std::ssize(row) ? row[x] : ink::paper];
      for (const std::uint8_t part : {color.red, color.green, color.blue})
        *next++ = static_cast<char>(part);
    }
  }
  return bytes;
}

/// The codec is ffmpeg's default, which is H.264 in most builds. With yuv420p it plays everywhere.
std::vector<std::string> ffmpeg_arguments(const Layout& layout, double tick,
                                          const std::filesystem::path& video) {
  const std::string options = fmt::format(
      "ffmpeg -loglevel error -f rawvideo -pixel_format rgb24 -video_size {}x{} -framerate {} "
      "-i pipe:0 -pix_fmt yuv420p -colorspace smpte170m -q:v 2 -movflags +faststart",
      video_side(layout.width), video_side(layout.height), 1 / tick);
  const auto words = words_of(options);
  std::vector<std::string> arguments{words.begin(), words.end()};
  arguments.push_back("file:" + path_text(video));
  return arguments;
}

}  // namespace

void check_ffmpeg() {
  const ScratchFolder folder;
  try {
    platform::Child{{"ffmpeg", "-version"}, folder / "log"}.finish();
  } catch (const FileError& error) {
    if (error.code() != std::errc::no_such_file_or_directory) throw;
    throw FileError("MP4 needs ffmpeg, which is not on PATH; install it, or save as .gif or .html",
                    error.code());
  }
}

// An MP4 file is not written in order, so ffmpeg cannot send it through a pipe.
std::string to_mp4(const Frames& frames, const Figure& figure, const Layout& layout, double tick) {
  const ScratchFolder folder;
  platform::Child ffmpeg{ffmpeg_arguments(layout, tick, folder / "video.mp4"), folder / "log"};
  const auto failure = [&] {
    const std::string log = contents_of(folder / "log");
    const std::string cause = printable(log.substr(0, log.find('\n')));
    return Error(fmt::format("ffmpeg failed: {}", cause.empty() ? "it gave no reason" : cause));
  };
  frames([&](const Frame& frame) {
    const std::string pixels =
        video_pixels(compose(frame.cells, figure, layout, frame.status), figure.colors);
    for (auto repeats = std::lround(frame.seconds / tick); repeats > 0; --repeats) {
      if (ffmpeg.write(pixels)) continue;
      ffmpeg.finish();
      throw failure();
    }
  });
  if (!ffmpeg.finish()) throw failure();
  return contents_of(folder / "video.mp4");
}

}  // namespace lifelab
