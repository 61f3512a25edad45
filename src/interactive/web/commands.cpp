#include "interactive/web/commands.hpp"

#include <algorithm>
#include <array>
#include <random>

#include <lifelab/builtin.hpp>
#include <lifelab/random.hpp>

#include "format/formats.hpp"
#include "interactive/web/download.hpp"
#include "render/framing.hpp"
#include "render/names.hpp"
#include "support/big_math.hpp"
#include "support/count.hpp"
#include "support/limits.hpp"
#include "world/rule_and_grid.hpp"
#include "world/window.hpp"

namespace lifelab::interactive {
namespace {

// Looking.

void resize(Call& call) {
  constexpr int widest = 1 << 13;
  const Pixel screen{call.request.integer("width", 1, widest),
                     call.request.integer("height", 1, widest)};
  call.tab.pixel_ratio = call.request.number("ratio", 0.1, 16);
  call.tab.camera.resize(screen);
}

void fit(Call& call) { call.tab.fit(overview_of(call.editor.world())); }

void fit_all_tabs(Call& call) {
  const Window window = overview_of(call.editor.world());
  for (auto& [id, tab] : call.tabs) tab.fit(window);
}

/// A page that is loaded again tells how it was looking.
void hello(Call& call) {
  const Request& request = call.request;
  resize(call);
  fit(call);
  if (!request.has("view")) return;
  call.tab.view = view_named(request.text("view"));
  call.tab.camera.set_following(request.flag("follow"));
  call.tab.camera.set_pose({request.big("centreX"), request.big("centreY"),
                            request.integer("level", -limits::levels, 100)});
}

// Playing.

void go_to(Call& call) {
  const BigInt generation = parse_count(call.request.text("generation"));
  Player& player = call.editor.player();
  if (const BigInt start = player.playback().start.generation(); generation < start) {
    throw Error(fmt::format("this run starts at generation {}{}", start,
                            call.editor.can_undo() ? "; Undo goes back before an edit" : ""));
  }
  player.go_to(generation);
}

// Editing.

/// The bytes are the pattern, and `name` only stands for them in messages.
World read_payload(Call& call, const std::string& name) {
  return read_world(text_source(call.request.payload()), name, call.reply.on_warning());
}

void open(Call& call, const World& world) {
  call.editor.open(world);
  fit_all_tabs(call);
}

void open_file(Call& call) {
  const std::string name = abbreviate(call.request.text("name"));
  open(call, named_if_nameless(read_payload(call, name), name));
}

void open_empty(Call& call) {
  const World world = call.editor.world();
  open(call, World{}.with_rule(world.rule()).on(world.grid()));
}

void open_soup(Call& call) {
  static constexpr std::int64_t longest_side = 2048;
  const World world = call.editor.world();
  const auto side = [](std::int64_t of_grid, std::int64_t otherwise) {
    return of_grid != 0 ? std::min(of_grid, longest_side) : otherwise;
  };
  const std::int64_t width = side(world.grid().width(), 96);
  const std::int64_t height = side(world.grid().height(), 64);
  const World soup = random_world(width, height, 0.35, std::random_device{}());
  open(call, soup.moved(-(width / 2), -(height / 2)).with_rule(world.rule()).on(world.grid()));
}

/// Into an empty world a pattern brings its rule and its grid, if they are not Life and the plane.
void paste(Call& call) {
  const World pasted = read_payload(call, "the pasted text");
  const World world = call.editor.world();
  const bool brings_something = pasted.rule() != Rule{} || pasted.grid() != Grid{};
  if (world.empty() && (brings_something || (world.rule() == Rule{} && world.grid() == Grid{}))) {
    return open(call, pasted.on(pasted.grid() != Grid{} ? pasted.grid() : world.grid(),
                                call.reply.on_warning()));
  }
  const Viewport viewport = call.tab.camera.viewport();
  call.editor.stamp(pasted, viewport.cell_at(call.tab.centre()));
  if (const Window& place = *call.editor.selection(); !encloses(viewport.window, place))
    call.tab.fit(widened(place, 2));
  if (pasted.rule() != world.rule()) {
    call.reply.notes.push_back(fmt::format("the pattern is for {}, and the rule stays {}",
                                           pasted.rule().to_string(), world.rule().to_string()));
  }
}

void stamp(Call& call) {
  const World pattern = builtin(call.request.text("name"));
  call.editor.stamp(pattern.rotated(90 * call.request.integer("turns", 0, 3)),
                    call.tab.camera.viewport().cell_at(call.request.pixel()));
  call.editor.select({});
}

void set_rule(Call& call) {
  const auto [rule, suffix] = parse_rule_and_grid(call.request.text("rule"));
  const Grid grid = suffix ? *suffix : Grid{trim(call.request.text("grid"))};
  const bool is_new_grid = grid != call.editor.world().grid();
  call.editor.set_rule(rule, grid, call.reply.on_warning());
  if (is_new_grid) fit_all_tabs(call);
}

/// Undoing and redoing can bring back another pattern, which may lie anywhere.
void revisit(Call& call, void (Editor::*go)()) {
  const World before = call.editor.world();
  (call.editor.*go)();
  const World after = call.editor.world();
  if (after.info() != before.info() && !after.empty()) fit_all_tabs(call);
}

void release(Call& call) {
  if (auto stroke = std::exchange(call.tab.stroke, {})) stroke->release();
}

void press(Call& call) {
  const std::string& name = call.request.text("tool");
  if (name != "draw" && name != "erase" && name != "select")
    throw Error(fmt::format("{} is not a tool", quote(name)));
  const Tool tool = name == "draw" ? Tool::draw : name == "erase" ? Tool::erase : Tool::select;
  release(call);
  call.tab.stroke.emplace(call.editor, tool, call.tab.camera.viewport(), call.request.pixel());
}

void drag(Call& call) {
  if (call.tab.stroke) call.tab.stroke->drag(call.tab.camera.viewport(), call.request.pixel());
}

void nudge(Call& call) {
  const auto [x, y] = call.request.pixel();
  const int zoom = call.tab.camera.viewport().zoom;
  call.editor.move({BigInt{x} << zoom, BigInt{y} << zoom});
}

void start_identify(Call& call) {
  call.errand = [world = call.editor.selected(), options = call.editor.options()](
                    Reply& reply, const std::stop_token& stop) {
    reply.identity = identify(world, default_limit, options, stop);
  };
}

struct Command {
  std::string_view name;
  void (*execute)(Call&);
};

// clang-format off
constexpr std::array commands = std::to_array<Command>({
    {"hello", hello},
    {"resize", resize},
    {"pan", [](Call& c) { c.tab.camera.pan(c.request.pixel()); }},
    {"zoom", [](Call& c) { c.tab.camera.zoom(c.request.integer("steps", -64, 64), c.request.pixel()); }},
    {"fit", fit},
    {"follow", [](Call& c) { c.tab.camera.set_following(c.request.flag("on")); }},
    {"view", [](Call& c) { c.tab.view = view_named(c.request.text("name")); }},

    {"play", [](Call& c) { c.editor.player().play_or_pause(); }},
    {"step", [](Call& c) { c.editor.player().step(); }},
    {"back", [](Call& c) { c.editor.player().step_back(); }},
    {"reset", [](Call& c) { c.editor.player().reset(); }},
    {"go", go_to},
    {"faster", [](Call& c) { c.editor.player().faster(); }},
    {"slower", [](Call& c) { c.editor.player().slower(); }},
    {"speed", [](Call& c) { c.editor.player().set_speed(Speed::at_level(c.request.integer("level", -999, 999))); }},

    {"new", open_empty},
    {"soup", open_soup},
    {"builtin", [](Call& c) { open(c, builtin(c.request.text("name"))); }},
    {"open", open_file},
    {"paste", paste},
    {"stamp", stamp},
    {"rule", set_rule},
    {"undo", [](Call& c) { revisit(c, &Editor::undo); }},
    {"redo", [](Call& c) { revisit(c, &Editor::redo); }},

    {"press", press},
    {"drag", drag},
    {"release", release},
    {"select-all", [](Call& c) { c.editor.select(default_window(c.editor.world())); }},
    {"deselect", [](Call& c) { c.editor.select({}); }},
    {"nudge", nudge},
    {"rotate", [](Call& c) { c.editor.rotate(); }},
    {"flip-x", [](Call& c) { c.editor.flip(Axis::x); }},
    {"flip-y", [](Call& c) { c.editor.flip(Axis::y); }},
    {"clear", [](Call& c) { c.editor.clear(); }},
    {"fill", [](Call& c) { c.editor.fill(c.request.number("percent", 0, 100) / 100, std::random_device{}()); }},

    {"identify", start_identify},
    {"download", [](Call& c) { c.errand = download(c.request, c.editor, c.tab.view); }},
});
// clang-format on

}  // namespace

void execute(Call& call) {
  const std::string& name = call.request.text("command");
  const auto* command = std::ranges::find(commands, name, &Command::name);
  if (command == commands.end()) throw Error(fmt::format("{} is not a command", quote(name)));
  command->execute(call);
}

}  // namespace lifelab::interactive
