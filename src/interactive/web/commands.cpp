#include "interactive/web/commands.hpp"

#include <algorithm>
#include <array>
#include <random>

#include <lifelab/builtin.hpp>
#include <lifelab/picture.hpp>
#include <lifelab/rule_and_grid.hpp>

#include "format/detection/line_kinds.hpp"
#include "format/file_rule.hpp"
#include "format/formats.hpp"
#include "format/reading.hpp"
#include "render/framing.hpp"
#include "render/names.hpp"
#include "support/big_math.hpp"
#include "support/count.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"
#include "world/window.hpp"

namespace lifelab::interactive {
namespace {

// View commands.

void resize(Context& context) {
  constexpr int widest = 1 << 13;
  const Pixel screen{context.request.integer("width", 1, widest),
                     context.request.integer("height", 1, widest)};
  const auto covered = [&](const std::string& name) {
    return context.request.has(name) ? context.request.integer(name, 0, widest) : 0;
  };
  context.tab.panel = {covered("panelWidth"), covered("panelHeight")};
  context.tab.pixel_ratio = context.request.number("ratio", 0.1, 16);
  context.tab.camera.resize(screen);
}

void fit(Context& context) { context.tab.fit(overview_of(context.editor.world())); }

/// Shows some cells with enough around them to see where they are.
void look_at(Context& context) {
  const Request& request = context.request;
  constexpr int margin = 12;
  constexpr int longest = 1 << 20;
  context.tab.camera.set_following(false);
  context.tab.fit(widened({request.big("x"), request.big("y"), request.integer("width", 1, longest),
                           request.integer("height", 1, longest)},
                          margin));
}

void fit_all_tabs(Context& context) {
  const Window window = overview_of(context.editor.world());
  for (auto& [id, tab] : context.tabs) tab.fit(window);
}

/// Going back in time can leave a screen that was zoomed out or far away with nothing to see.
void fit_tabs_that_hide(Context& context, const World& world) {
  const auto bounds = world.bounds();
  for (auto& [id, tab] : context.tabs) {
    if (bounds && tab.camera.viewport().hides(*bounds)) tab.fit(overview_of(world));
  }
}

/// After a reload the page sends its last view and camera position, to restore them.
void hello(Context& context) {
  const Request& request = context.request;
  resize(context);
  fit(context);
  if (!request.has("view")) return;
  context.tab.view = view_named(request.text("view"));
  context.tab.camera.set_following(request.flag("follow"));
  context.tab.camera.set_pose({request.big("centreX"), request.big("centreY"),
                               request.integer("level", -limits::levels, 100)});
}

// Playback commands.

void go_to(Context& context) {
  const BigInt generation = parse_count(context.request.text("generation"));
  Player& player = context.editor.player();
  if (const BigInt start = player.playback().start.generation(); generation < start) {
    throw Error(fmt::format("this run starts at generation {}{}", start,
                            context.editor.can_undo() ? "; Undo goes back before an edit" : ""));
  }
  player.go_to(generation);
}

void reset(Context& context) {
  Player& player = context.editor.player();
  player.reset();
  fit_tabs_that_hide(context, player.playback().start);
}

// Editing commands.

/// A pattern may name the rule that the editor loaded from a file.
RuleLookup lookup_for(const Editor& editor) {
  const Rule rule = editor.world().rule();
  RuleLookup lookup;
  if (rule.to_text() != rule.to_string()) lookup.known.push_back(rule);
  return lookup;
}

/// Whether the text starts with a rule file, and no pattern follows that.
bool is_lone_rule_file(Lines& lines) {
  RuleLines rule_lines;
  if (!lines.next() || !rule_lines.holds(lines.line())) return false;
  while (lines.next()) {
    const std::string_view line = lines.line();
    if (!rule_lines.holds(line) && (starts_a_pattern(line) || is_rle_runs(line))) return false;
  }
  return true;
}

/// A rule file that is opened or pasted becomes the world's rule.
bool take_rule_file(Context& context, const std::string& name) {
  Lines lines{text_source(context.request.payload()), name, {}};
  if (lines.peek(64).find("@RULE") == nowhere ||
      !lines.look_ahead([&] { return is_lone_rule_file(lines); }))
    return false;
  const Rule rule = read_rule_file(lines, name);
  context.editor.set_rule(rule, context.editor.world().grid(), context.reply.on_warning());
  context.reply.notes.push_back(fmt::format("the rule is now {}", rule.to_string()));
  return true;
}

void open(Context& context, const World& world) {
  context.editor.open(world);
  fit_all_tabs(context);
}

World named_pattern(Context& context) {
  const std::string& name = context.request.text("name");
  return named_if_nameless(builtin(name, {.on_warning = context.reply.on_warning()}), name);
}

void open_file(Context& context) {
  const std::string name = abbreviate(context.request.text("name"));
  if (take_rule_file(context, name)) return;
  const Request& request = context.request;
  ReadAs read_as = ReadAs::named(request.has("readAs") ? request.text("readAs") : "");
  if (request.has("width")) read_as.width = request.integer("width", 1, limits::photo_side);
  const WarningHandler on_warning = context.reply.on_warning();
  const Pattern pattern = read_pattern(text_source(request.payload()), name, on_warning, {},
                                       lookup_for(context.editor), read_as);
  const World world = place_pattern(pattern, pattern.grid, name, on_warning);
  open(context, named_if_nameless(world, name));
}

void open_empty(Context& context) {
  const World world = context.editor.world();
  open(context, World{}.with_rule(world.rule()).on(world.grid()));
}

/// A paste opens like a file, with its name, rule and grid, in three cases: the world is the site's
/// demo, it is empty and the paste needs another rule or grid, or it is a blank sheet of Life on
/// the plane.
bool paste_opens(const Editor& editor, const Pattern& pasted) {
  if (editor.origin().is_demo) return !editor.selection();
  const World world = editor.world();
  if (!world.empty()) return false;
  if (pasted.names_rule && (editor.is_blank() || pasted.world.rule() != world.rule())) return true;
  // A pattern that names no grid is read as on the plane, so the plane is not a request for a grid.
  if (pasted.grid != Grid{} && (editor.is_blank() || pasted.grid != world.grid())) return true;
  return editor.is_blank() && world.rule() == Rule{} && world.grid() == Grid{};
}

void paste(Context& context) {
  const std::string name = "the pasted text";
  if (take_rule_file(context, name)) return;
  const WarningHandler on_warning = context.reply.on_warning();
  std::string_view text = context.request.payload();
  const Pattern pattern = consume(text, "text:") ? Pattern{lettering(text)}
                                                 : read_pattern(text_source(text), name, on_warning,
                                                                {}, lookup_for(context.editor));
  const World pasted = place_pattern(pattern, pattern.grid, name, on_warning);
  const World world = context.editor.world();
  if (paste_opens(context.editor, pattern))
    return open(context, pasted.on(pasted.grid() != Grid{} ? pasted.grid() : world.grid(),
                                   {.on_warning = on_warning}));
  const Viewport viewport = context.tab.camera.viewport();
  context.editor.stamp(pasted, viewport.cell_at(context.tab.centre()), on_warning);
  if (const Window& place = *context.editor.selection(); !encloses(viewport.window, place))
    context.tab.fit(widened(place, 2));
  if (pasted.rule() != world.rule()) {
    context.reply.notes.push_back(fmt::format("the pattern is for {}, and the rule stays {}",
                                              pasted.rule().to_string(), world.rule().to_string()));
  }
}

void stamp(Context& context) {
  World pattern = named_pattern(context).on(Grid::plane());
  if (context.request.flag("mirrored")) pattern = pattern.flipped(Axis::x);
  context.editor.stamp(pattern.rotated(90 * context.request.integer("turns", 0, 3)),
                       context.tab.camera.viewport().cell_at(context.request.pixel()),
                       context.reply.on_warning());
  context.editor.select({});
}

void set_rule(Context& context) {
  const auto [rule, suffix] =
      look_up_rule_and_grid(context.request.text("rule"), lookup_for(context.editor));
  const Grid grid = suffix ? *suffix : Grid{trim(context.request.text("grid"))};
  const bool is_new_grid = grid != context.editor.world().grid();
  context.editor.set_rule(rule, grid, context.reply.on_warning());
  if (is_new_grid) fit_all_tabs(context);
}

/// Undoing and redoing can bring back another pattern, which may lie anywhere.
void undo_or_redo(Context& context, void (Editor::*go)()) {
  const World before = context.editor.world();
  (context.editor.*go)();
  const World after = context.editor.world();
  if (after.info() != before.info() && !after.empty()) {
    fit_all_tabs(context);
  } else if (after.generation() != before.generation()) {
    fit_tabs_that_hide(context, after);
  }
}

void release(Context& context) {
  if (auto stroke = std::exchange(context.tab.stroke, {})) stroke->release();
}

void press(Context& context) {
  const std::string& name = context.request.text("tool");
  if (name != "draw" && name != "erase" && name != "select")
    throw Error(fmt::format("{} is not a tool", quote(name)));
  const Tool tool = name == "draw" ? Tool::draw : name == "erase" ? Tool::erase : Tool::select;
  release(context);
  const int last_state = context.editor.world().rule().states() - 1;
  const int state =
      context.request.has("state") ? context.request.integer("state", 1, last_state) : 1;
  context.tab.stroke.emplace(context.editor, tool, context.tab.camera.viewport(),
                             context.request.pixel(), state);
}

void drag(Context& context) {
  if (context.tab.stroke)
    context.tab.stroke->drag(context.tab.camera.viewport(), context.request.pixel());
}

void nudge(Context& context) {
  const auto [x, y] = context.request.pixel();
  const int zoom = context.tab.camera.viewport().zoom;
  context.editor.move({BigInt{x} << zoom, BigInt{y} << zoom});
}

/// The second half of a cut, which names the generation that it has copied.
void clear_copied(Context& context) {
  if (context.request.big("generation") != context.editor.world().generation())
    throw Error("copied, but not cut, since the world has advanced");
  context.editor.clear();
}

void start_identify(Context& context) {
  const World world = context.editor.selected();
  context.reply.generation = world.generation();
  context.task = [world, options = context.editor.options()](Reply& reply,
                                                             const std::stop_token& stop) {
    reply.identity = identify(world, default_limit, options, {stop});
  };
}

struct Command {
  std::string_view name;
  void (*execute)(Context&);
};

// clang-format off
constexpr std::array commands = std::to_array<Command>({
    {"hello", hello},
    {"resize", resize},
    {"pan", [](Context& c) { c.tab.camera.pan(c.request.pixel()); }},
    {"zoom", [](Context& c) { c.tab.camera.zoom(c.request.integer("steps", -64, 64), c.request.pixel()); }},
    {"fit", fit},
    {"look-at", look_at},
    {"follow", [](Context& c) { c.tab.camera.set_following(c.request.flag("on")); }},
    {"view", [](Context& c) { c.tab.view = view_named(c.request.text("name")); }},

    {"play", [](Context& c) { c.editor.player().play(); }},
    {"pause", [](Context& c) { c.editor.player().pause(); }},
    {"step", [](Context& c) { c.editor.player().step(); }},
    {"back", [](Context& c) { c.editor.player().step_back(); }},
    {"reset", reset},
    {"go", go_to},
    {"faster", [](Context& c) { c.editor.player().faster(); }},
    {"slower", [](Context& c) { c.editor.player().slower(); }},
    {"speed", [](Context& c) { c.editor.player().set_speed(Speed::at_level(c.request.integer("level", -999, 999))); }},

    {"new", open_empty},
    {"new-life", [](Context& c) { open(c, World{}); }},
    {"soup", [](Context& c) { open(c, random_soup(c.editor.world(), std::random_device{}())); }},
    {"builtin", [](Context& c) { open(c, named_pattern(c)); }},
    {"gallery", [](Context& c) { c.reply.payload = gallery_json(c.reply.on_warning()); }},
    {"preview", [](Context& c) { c.reply.payload = preview_json(c.request.text("name")); }},
    {"open", open_file},
    {"link", open_link},
    {"paste", paste},
    {"stamp", stamp},
    {"rule", set_rule},
    {"undo", [](Context& c) { undo_or_redo(c, &Editor::undo); }},
    {"redo", [](Context& c) { undo_or_redo(c, &Editor::redo); }},

    {"press", press},
    {"drag", drag},
    {"release", release},
    {"select-all", [](Context& c) { c.editor.select(default_window(c.editor.world())); }},
    {"deselect", [](Context& c) { c.editor.select({}); }},
    {"nudge", nudge},
    {"rotate", [](Context& c) { c.editor.rotate(); }},
    {"flip-x", [](Context& c) { c.editor.flip(Axis::x); }},
    {"flip-y", [](Context& c) { c.editor.flip(Axis::y); }},
    {"rewind", [](Context& c) { c.editor.rewind(c.request.integer("generations", 1, 1'000'000)); }},
    {"clear", [](Context& c) { c.editor.clear(); }},
    {"add-completion", add_completion},
    {"clear-copied", clear_copied},
    {"fill", [](Context& c) { c.editor.fill(c.request.number("percent", 0, 100) / 100, std::random_device{}()); }},

    {"identify", start_identify},
    {"find", [](Context& c) { c.task = find_matches(c); }},
    {"predecessor", [](Context& c) { c.task = find_predecessor(c); }},
    {"search", [](Context& c) { c.task = search_for_patterns(c); }},
    {"download", [](Context& c) { c.task = download(c); }},
    {"snapshot", snapshot},
    {"keep", keep},
});
// clang-format on

}  // namespace

void execute(Context& context) {
  const std::string& name = context.request.text("command");
  const auto command = std::ranges::find(commands, name, &Command::name);
  if (command == commands.end()) throw Error(fmt::format("{} is not a command", quote(name)));
  command->execute(context);
}

}  // namespace lifelab::interactive
