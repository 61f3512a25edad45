// html_player.js describes the data that this writes. With scripts disabled, a browser shows the
// first frame.

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "format/streams/gzip.hpp"
#include "render/encoders/encoders.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

constexpr std::string_view script =
#include "embedded/html_player.js.inc"
    ;

/// Every output in a notebook includes the script, so comments and indentation are stripped.
std::string compact_script() {
  std::string text;
  for (const std::string_view line : split(script, '\n')) {
    const std::string_view code = trim(line);
    if (!code.empty() && code[0] != '/' && code[0] != '*') text.append(code).push_back('\n');
  }
  return text;
}

void append_number(std::string& bytes, std::size_t number) {
  for (; number >= 128; number >>= 7) bytes += static_cast<char>(number | 128);
  bytes += static_cast<char>(number);
}

void append_sized(std::string& bytes, const std::string& part) {
  append_number(bytes, part.size());
  bytes += part;
}

std::string encode(const Frame& frame, const Raster& before) {
  const std::vector<Ink>& after = frame.cells.pixels;
  std::string changes;
  for (std::size_t i = 0, last = 0; i < after.size(); ++i) {
    if (after[i] == before.pixels[i]) continue;
    append_number(changes, i - std::exchange(last, i));
    append_number(changes, after[i] ^ before.pixels[i]);
  }
  std::string bytes;
  append_number(bytes, std::lround(std::clamp(1000 * frame.seconds, 1.0, 1e9)));
  append_sized(bytes, frame.status);
  append_sized(bytes, changes);
  return bytes;
}

std::string still_image(const Frame& frame, Figure figure) {
  figure.caption = false;
  figure.legend.clear();
  const std::string png = to_png(compose(frame.cells, figure, {figure, 0}, ""), figure.colors);
  return fmt::format(
      R"(<img alt="{}" style="display:block;max-width:100%;margin:0" src="data:image/png;base64,{}">)",
      escape(figure.title(frame.status)), to_base64(png));
}

}  // namespace

std::string to_html_player(const Frames& frames, const Figure& figure) {
  std::string still;
  std::string packed;
  Sink sink{[&](std::string_view bytes) { packed += bytes; }};
  write_gzipped(sink, [&](Sink& data) {
    for (const Color& color : std::span{figure.colors}) {
      for (const auto part : {color.red, color.green, color.blue})
        data.put(static_cast<char>(part));
    }
    for (int number = 0; number < ink::count; ++number) {
      const auto cell = static_cast<Ink>(number);
      data.put(static_cast<char>(ink::has_dot(cell) ? dot_on(cell, figure.colors) : 0));
    }
    Raster shown{figure.columns, figure.rows, 0};
    std::size_t size = 0;  // the browser holds the data unpacked
    frames([&](Frame frame) {
      if (still.empty()) still = still_image(frame, figure);
      const std::string bytes = encode(frame, shown);
      check_animation_bytes(size += bytes.size());
      data.write(bytes);
      shown = std::move(frame.cells);
    });
  });
  sink.flush();
  const std::string player = fmt::format(
      R"(<div data-lifelab-frames="{}" data-columns="{}" data-rows="{}" data-cell="{}" )"
      R"(data-line="{}">{}<script>{}</script></div>)",
      to_base64(packed), figure.columns, figure.rows, figure.cell,
      figure.lines ? to_hex(figure.colors[ink::line]) : "", still, compact_script());
  return in_panel(player, figure.caption ? escape(figure.name) : "", figure);
}

}  // namespace lifelab
