// lifelab-view, which `lifelab view` starts. `serve` relays messages between the browser and
// the library's `Host`, and a `Guard` keeps other pages and users out.
#include <filesystem>
#include <random>

#include <fmt/core.h>

#include <lifelab/file.hpp>

#include "common/options/input.hpp"
#include "common/options/shared_commands.hpp"
#include "common/output/console.hpp"
#include "common/signals.hpp"
#include "common/watch.hpp"
#include "server.hpp"
#include "support/platform/process.hpp"
#include "support/text.hpp"

namespace lifelab::cli {
namespace {

unsigned parse_port(std::string_view text) {
  if (const auto port = parse_number<std::uint16_t>(text)) return *port;
  throw Error(fmt::format("{} is not a port from 0 to 65535", quote(text)));
}

/// Without a pattern, the world is empty but has the requested rule and grid.
World first_world(Arguments arguments) {
  const bool is_empty = !arguments.has("PATTERN") && !arguments.has("--random");
  if (is_empty) arguments.set("PATTERN", "x = 0, y = 0\n!");
  const Start start = parse_start(arguments);
  note_drawn_seed(start, arguments);
  World world = open_start(start, {.on_warning = messages(arguments)});
  const std::filesystem::path file = arguments.text("PATTERN").value_or("");
  std::error_code is_no_path;
  if (!std::filesystem::is_regular_file(file, is_no_path)) return world;
  return interactive::named_if_nameless(world, file.filename().string());
}

/// The user has not asked for these files, so they go in the temporary folder.
void save_edits(interactive::Host& host) {
  for (const auto& [opening, world] : host.edited_starts()) {
    if (world.empty()) continue;
    const auto path = std::filesystem::temp_directory_path() /
                      fmt::format("lifelab-edit-{}-{:08x}.mc", opening, std::random_device{}());
    save(world, path);
    print_error(fmt::format("Saved an edited world as {}\n", path.string()));
  }
}

ExitCode execute_view(const Arguments& arguments) {
  const auto port = arguments.get("--port", parse_port);
  const SimulationOptions options = SteppingOptions{arguments}.simulation;
  interactive::Host host{first_world(arguments), options};
  view::serve(host, port, [&](const std::string& url) {
    defer_interrupt();
    print(url + '\n');
    flush_output();
    const bool is_opened = !arguments.has("--no-browser") && platform::open_in_browser(url);
    messages(arguments, "note")(
        fmt::format("{}; Ctrl-C closes the editor",
                    is_opened ? "opening a browser" : "open that address in a browser"));
  });
  save_edits(host);
  abandon(done);  // open connections and running tasks are not worth waiting for
}

}  // namespace
}  // namespace lifelab::cli

int main(int argc, char** argv) {
  using namespace lifelab::cli;
  return run_program(
      argc, argv,
      {"lifelab", "The editor's server.", "  lifelab view", {view_command(execute_view)}});
}
