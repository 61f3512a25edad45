#include <algorithm>

#include <fmt/core.h>

#include <lifelab/animation.hpp>

#include "format/formats.hpp"
#include "interactive/failure.hpp"
#include "interactive/web/commands.hpp"
#include "render/names.hpp"
#include "support/count.hpp"
#include "support/text.hpp"

namespace lifelab::interactive {
namespace {

BackgroundTask pattern_file(const World& world, Format format, std::size_t most_bytes) {
  return [=](Reply& reply, const std::stop_token& stop) {
    std::string text;
    Sink sink{[&](std::string_view bytes) {
      Control{stop}.check({});
      if (text.size() + bytes.size() > most_bytes) {
        throw Error(fmt::format("the file would pass {}; select less{}",
                                describe_bytes(static_cast<double>(most_bytes)),
                                format == Format::macrocell ? "" : ", or choose macrocell"));
      }
      text += bytes;
    }};
    write_pattern(world, {format}, sink, reply.on_warning());
    reply.payload = std::move(text);
  };
}

ImageOptions image_options(const Context& context) {
  ImageOptions options{.view = context.tab.view,
                       .theme = theme_named(context.request.text("theme")),
                       .mark_live = true};
  if (context.request.has("selection") && context.editor.selection()) {
    options.window = context.editor.selection();
  } else if (context.request.has("screen")) {
    const Viewport viewport = context.tab.whole_camera().viewport();
    options.window = viewport.window;
    options.cell_size = viewport.zoom == 0 ? viewport.block_size : 0;
    options.size = std::max(viewport.blocks.x, viewport.blocks.y);  // which gives the same zoom
  }
  return options;
}

}  // namespace

BackgroundTask download(Context& context) {
  const Request& request = context.request;
  const Editor& editor = context.editor;
  const std::string& format = request.text("format");
  const bool is_picture = format == "png" || format == "gif";
  const History history = context.editor.player().playback().history(context.tab.view);
  const World world = !is_picture && request.has("selection") ? editor.selected() : history.world();
  context.reply.generation = world.generation();
  // The page could not open a larger file again, and the browser must hold it all in memory.
  if (!is_picture) return pattern_file(world, format_named(format), most_payload_bytes);
  const ImageOptions look = image_options(context);
  if (history.view() != look.view)
    throw Error(fmt::format("the {} view is not ready yet; try again", to_string(look.view)));
  if (format == "png") {
    return [=](Reply& reply, const std::stop_token& stop) {
      reply.payload =
          with_control({stop}, [&] { return image(history, ImageFormat::png, look).bytes; });
    };
  }
  const BigInt generations = parse_count(request.text("generations"));
  const AnimationOptions options{.image = look,
                                 .step = parse_count(request.text("step")),
                                 .simulation = editor.options(),
                                 .past = history};
  return [=](Reply& reply, const std::stop_token& stop) {
    Animation animation = animate(world, generations, AnimationFormat::gif, options, {stop});
    Control{stop}.check({});
    reply.payload = std::move(animation.image.bytes);
  };
}

void snapshot(Context& context) {
  const Request& request = context.request;
  const Playback playback = context.editor.player().playback();
  Reply& reply = context.reply;
  reply.generation = playback.world.generation();
  reply.run = playback.run;
  pattern_file(request.flag("ofStart") ? playback.start : playback.world,
               format_named(request.text("format")),
               request.integer("mostBytes", 1, most_payload_bytes))(reply, {});
  reply.notes.clear();  // they are about other programs, which will not read this file
}

void fill_for_keeping(Reply& reply, const Playback& playback, const Origin& origin) {
  // The rest of a payload is for the checkpoint that comes back with the start.
  constexpr std::size_t most_bytes = most_payload_bytes / 8 * 7;
  reply.run = playback.run;
  reply.origin = origin;
  reply.kept = playback.start;
  failure_of([&] { pattern_file(playback.start, Format::macrocell, most_bytes)(reply, {}); });
  reply.notes.clear();
}

void keep(Context& context) {
  fill_for_keeping(context.reply, context.editor.player().playback(), context.editor.origin());
  context.tab.kept_run = context.reply.run;
}

}  // namespace lifelab::interactive
