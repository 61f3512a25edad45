#include <cmath>

#include <lifelab/rule_and_grid.hpp>

#include "format/formats.hpp"
#include "interactive/web/commands.hpp"
#include "job/start.hpp"
#include "render/names.hpp"
#include "support/big_math.hpp"
#include "support/count.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace lifelab::interactive {
namespace {

/// Returns nothing if the link lacks the field. An error message names the invalid field.
template <typename Parse>
auto link_field(const Request& request, const std::string& name, Parse parse)
    -> std::optional<decltype(parse(std::string_view{}))> {
  if (!request.has(name)) return std::nullopt;
  try {
    return parse(trim(request.text(name)));
  } catch (const Error& error) {
    throw Error(fmt::format("{}=: {}", name, error.what()));
  }
}

/// A number of cells such as `-12` or `3.5`, in the camera's parts of a cell.
BigInt parse_parts(std::string_view text) {
  std::string_view rest = trim(text);
  const bool is_negative = consume(rest, "-");
  const std::string_view whole = consume_digits(rest);
  const auto fraction = rest.starts_with('.') && is_digits(rest.substr(1))
                            ? parse_number<double>(fmt::format("0{}", rest.substr(0, 9)))
                            : std::nullopt;
  if (whole.empty() || whole.size() > limits::digits || (!rest.empty() && !fraction))
    throw Error(fmt::format("{} is not a coordinate such as -12 or 3.5", quote(text)));
  const BigInt parts = BigInt{std::string{whole}} * Camera::parts_per_cell +
                       static_cast<int>(std::lround(fraction.value_or(0) * Camera::parts_per_cell));
  return is_negative ? -parts : parts;
}

Window parse_cell_window(std::string_view text) {
  std::vector<BigInt> numbers;
  for (const std::string_view number : split(text, ','))
    numbers.push_back(parse_parts(number) / Camera::parts_per_cell);
  if (numbers.size() != 4 || numbers[2] < 1 || numbers[3] < 1)
    throw Error(fmt::format("{} is not X,Y,WIDTH,HEIGHT such as -10,-10,20,20", quote(text)));
  return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

/// Pixels to cells, such as `8`, `8:1`, `1/16` or `1:2^40`. The result is the logarithm to base 2,
/// since the ratio itself can be too small for a double.
double parse_zoom(std::string_view text) {
  const auto logarithm = [&](std::string_view side) {
    const bool is_power = consume(side, "2^");
    const double number = parse_number<double>(side).value_or(0);
    if (number > 0 && std::isfinite(number)) return is_power ? number : std::log2(number);
    throw Error(fmt::format("{} is not pixels to cells, such as 8 or 1:16", quote(text)));
  };
  const std::size_t colon = text.find_first_of(":/");
  return logarithm(text.substr(0, colon)) -
         (colon == nowhere ? 0 : logarithm(text.substr(colon + 1)));
}

/// The fastest editor speed that does not exceed the generations per second in `text`.
Speed parse_speed(std::string_view text) {
  const BigInt most = parse_positive_count(text);
  Speed speed = Speed::at_level(Speed::fastest);
  while (speed.step * static_cast<int>(std::lround(1 / speed.pause)) > most) speed = speed.slower();
  return speed;
}

World linked_world(const Request& request, std::string_view pattern,
                   const WarningHandler& on_warning) {
  Start start;
  start.grid = link_field(request, "grid", grid_named);
  const auto parse_rule = [](std::string_view text) { return parse_rule_and_grid(text); };
  if (const auto given = link_field(request, "rule", parse_rule)) {
    start.rule = given->rule;
    if (given->grid && request.has("grid") && start.grid != GridChoice{*given->grid})
      throw Error("grid= and the suffix of rule= name different grids; give one of them");
    if (given->grid) start.grid = *given->grid;
  }
  if (request.flag("isFile")) {
    const std::string name = "its data";
    return place(read_pattern(text_source(pattern), name, on_warning, start.rule), name, start,
                 on_warning);
  }
  start.pattern = std::string{pattern};
  start.takes_paths = false;
  return make_world(start, {.on_warning = on_warning});
}

/// The camera that the link specifies for `world`. Unspecified values are as after Fit.
Camera linked_camera(const Request& request, const Tab& present, const World& world) {
  Tab tab{.camera = present.camera, .pixel_ratio = present.pixel_ratio};
  tab.fit(overview_of(world));
  Camera& camera = tab.camera;
  camera.set_following(request.has("follow"));
  if (const auto window = link_field(request, "window", parse_cell_window))
    camera.fit(*window, camera.screen().x);
  const auto x = link_field(request, "x", parse_parts);
  const auto y = link_field(request, "y", parse_parts);
  const auto zoom = link_field(request, "zoom", parse_zoom);
  if (x || y || zoom) {
    const Camera::Pose& pose = camera.pose();
    camera.set_pose({x.value_or(pose.x), y.value_or(pose.y),
                     zoom ? camera.level_near(*zoom + std::log2(tab.pixel_ratio)) : pose.level});
  }
  return camera;
}

}  // namespace

void open_link(Context& context) {
  const Request& request = context.request;
  const WarningHandler on_warning = context.reply.on_warning();
  const std::string_view payload = request.payload();
  const int size = static_cast<int>(payload.size());
  const int end = request.has("checkpointAt") ? request.integer("checkpointAt", 0, size) : size;
  const World start = linked_world(request, payload.substr(0, end), on_warning);
  const World world =
      end == size ? start : read_world(text_source(payload.substr(end)), "its checkpoint", {});
  const BigInt generation = link_field(request, "g", parse_count).value_or(world.generation());
  if (generation < start.generation())
    throw Error(fmt::format("g=: the pattern starts at generation {}", start.generation()));
  const View view = link_field(request, "view", view_named).value_or(View::cells);
  const Speed speed = link_field(request, "speed", parse_speed).value_or(Speed{});
  const Camera camera = linked_camera(request, context.tab, world);

  Editor& editor = context.editor;
  const bool is_edited = request.flag("isEdited");
  editor.open(start,
              {.is_edited = is_edited, .is_drawing = is_edited, .is_demo = request.flag("isDemo")});
  if (end != size) editor.player().replace(start, world);
  if (request.flag("isFirst")) editor.forget_history();
  editor.player().set_speed(speed);
  if (generation != world.generation()) editor.player().go_to(generation);
  context.tab.view = view;
  context.tab.camera = camera;
  context.reply.generation = generation;
  context.reply.run = editor.player().playback().run;
  context.reply.origin = editor.origin();
  if (request.has("checkpointAt")) context.tab.kept_run = context.reply.run;
}

}  // namespace lifelab::interactive
