#include "interactive/web/download.hpp"

#include <fmt/core.h>

#include <lifelab/animation.hpp>

#include "format/formats.hpp"
#include "render/names.hpp"
#include "support/count.hpp"
#include "support/text.hpp"

namespace lifelab::interactive {
namespace {

void throw_if(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Error("stopped");
}

Errand pattern_file(const World& world, Format format) {
  return [=](Reply& reply, const std::stop_token& stop) {
    std::string text;
    Sink sink{[&](std::string_view bytes) {
      throw_if(stop);
      // What could not be opened again is of little use, and a browser must hold it all.
      if (text.size() + bytes.size() > most_payload_bytes) {
        throw Error(fmt::format("the file would pass {}; select less{}",
                                describe_bytes(most_payload_bytes),
                                format == Format::macrocell ? "" : ", or choose macrocell"));
      }
      text += bytes;
    }};
    write_pattern(world, {format}, sink, reply.on_warning());
    reply.payload = std::move(text);
  };
}

}  // namespace

Errand download(const Request& request, const Editor& editor, View view) {
  const std::string& format = request.text("format");
  const bool is_partial = request.has("selection");
  const World world = editor.world();
  if (format != "png" && format != "gif")
    return pattern_file(is_partial ? editor.selected() : world, format_named(format));
  const ImageOptions look{.window = is_partial ? editor.selection() : std::nullopt,
                          .view = view,
                          .theme = theme_named(request.text("theme"))};
  if (format == "png") {
    return [=](Reply& reply, const std::stop_token& /*stop*/) {
      reply.payload = image(world, ImageFormat::png, look).bytes;
    };
  }
  const BigInt generations = parse_count(request.text("generations"));
  const AnimationOptions options{
      .image = look, .step = parse_count(request.text("step")), .simulation = editor.options()};
  return [=](Reply& reply, const std::stop_token& stop) {
    Animation animation = animate(world, generations, AnimationFormat::gif, options, stop);
    throw_if(stop);
    reply.payload = std::move(animation.image.bytes);
  };
}

}  // namespace lifelab::interactive
