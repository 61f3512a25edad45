#include <lifelab/names.hpp>

#include "cli/commands/commands.hpp"
#include "common/output/output.hpp"
#include "common/output/report.hpp"
#include "support/text.hpp"

namespace lifelab::cli {
namespace {

int parse_angle(std::string_view text) {
  const auto degrees = parse_number<int>(text);
  if (degrees && *degrees % 90 == 0) return *degrees;
  throw Error(quote(text) + " is not a multiple of 90 degrees");
}

std::string parse_transform(const std::string& name) {
  static_cast<void>(World{}.transformed(name));
  return name;
}

/// With `--random` instead of a pattern, the only positional argument is the output.
Arguments with_output_last(Arguments arguments) {
  if (arguments.has("--random") && !arguments.has("OUT")) arguments.rename("PATTERN", "OUT");
  return arguments;
}

ExitCode execute_convert(const Arguments& given) {
  const Arguments arguments = with_output_last(given);
  const Start start = parse_start(arguments);
  const auto window = arguments.get("--window", parse_window);
  const auto angle = arguments.get("--rotate", parse_angle);
  const auto axis = arguments.get("--flip", axis_named);
  const auto transform = arguments.get("--transform", parse_transform);
  const auto offset = arguments.get("--move", parse_offset);
  const auto path = arguments.text("OUT");
  if (!path)
    throw UsageError(
        "the output is missing: give a file after the pattern, or - for standard output");
  const Output output{*path, arguments};

  World world = open_start(start, {.on_warning = messages(arguments)});
  if (window) world = world.cropped(*window);
  if (angle) world = world.rotated(*angle);
  if (axis) world = world.flipped(*axis);
  if (transform) world = world.transformed(*transform);
  if (offset) world = world.moved(*offset);
  output.write(world, SteppingOptions{arguments});

  if (arguments.has("--json")) {
    Report report = report_on(world);
    report.seed = seed_of(start);
    (output.is_standard_output() ? print_error : print)(to_json(report));
  } else {
    note_drawn_seed(start, arguments);
  }
  return done;
}

}  // namespace

Command convert_command() {
  const Options own{
      {"OUT", "", "The file to write (.gz adds gzip); - is standard output"},
      format_option(),
      {"--window", "X,Y,W,H", "First, keep only these cells"},
      {"--rotate", "DEGREES", "Then rotate clockwise by 90, 180 or 270"},
      {"--flip", "x|y", "Then swap left and right (x), or top and bottom (y)"},
      {"--transform", "NAME",
       "Then transform about (0, 0): rcw, rccw, flip, flip_x, flip_y, swap_xy or swap_xy_flip"},
      {"--move", "DX,DY", "Last, move right and down"},
  };
  return {.name = "convert",
          .summary = "Write a pattern in another format, cropped, rotated or moved",
          .options = input_options() + own + console_options(),
          .examples =
              "  lifelab convert gosper-gun gun.rle\n"
              "  lifelab convert gun.rle - --to cells\n"
              "  lifelab convert gun.rle turned.mc.gz --rotate 90 --move 100,-50",
          .execute = execute_convert};
}

}  // namespace lifelab::cli
