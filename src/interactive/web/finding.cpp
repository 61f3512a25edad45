#include <fmt/core.h>

#include <lifelab/file.hpp>
#include <lifelab/find.hpp>
#include <lifelab/predecessor.hpp>
#include <lifelab/start.hpp>

#include "interactive/web/commands.hpp"
#include "support/big_math.hpp"

namespace lifelab::interactive {

BackgroundTask find_matches(Context& context) {
  const World world = context.editor.world();
  context.reply.generation = world.generation();
  return [world, text = std::string{context.request.payload()}, options = context.editor.options()](
             Reply& reply, const std::stop_token& stop) {
    constexpr std::uint64_t most_shown = 50'000;
    Start needle = Start::for_needle(text, world);
    needle.takes_paths = false;
    const Matches found = count_matches(make_world(needle), world, most_shown, options, {stop});
    reply.payload = found.count.to_string();
    for (const Match& match : found.listed)
      reply.payload += fmt::format("\n{} {} {} {}", match.x, match.y, match.width, match.height);
  };
}

BackgroundTask find_predecessor(Context& context) {
  return
      [world = context.editor.world(), generations = context.request.integer("generations", 1, 99)](
          Reply& reply, const std::stop_token& stop) {
        if (const auto found = predecessor(world, generations, {}, {stop}))
          reply.payload = to_text(*found);
      };
}

}  // namespace lifelab::interactive
