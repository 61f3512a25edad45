#include <lifelab/animation.hpp>

#include "cli/commands/drawing.hpp"
#include "job/history.hpp"
#include "render/names.hpp"

namespace lifelab::cli {
namespace {

constexpr int default_steps_until_stable = 10'000;

AnimationOptions parse_options(const Arguments& arguments, const SteppingOptions& stepping) {
  const AnimationOptions usual;
  AnimationOptions options{.image = parse_image_options(arguments),
                           .step = arguments.get("--step", parse_positive_count).value_or(1),
                           .pause = arguments.get("--pause", parse_seconds).value_or(usual.pause),
                           .follow = arguments.has("--follow"),
                           .diffs = arguments.has("--diffs"),
                           .until_stable = arguments.has("--until-stable"),
                           .simulation = stepping.simulation};
  options.hold = arguments.get("--hold", parse_seconds).value_or(usual.hold);
  if (options.diffs && options.image.view == View::diff)
    throw UsageError("with --view diff every frame is a diff already; leave out --diffs");
  return options;
}

ExitCode explain_no_frames(const Stop& stop) {
  return stop.report(" before the first frame; nothing was written");
}

ExitCode execute_animate(const Arguments& arguments) {
  const Start start = parse_start(arguments);
  const SteppingOptions stepping{arguments};
  AnimationOptions options = parse_options(arguments, stepping);
  if (!arguments.has("-g") && !options.until_stable)
    throw UsageError("say how many generations to show, as in -g 100, or give --until-stable");
  const BigInt generations =
      arguments.get("-g", parse_count).value_or(default_steps_until_stable * options.step);
  const BigInt skipped = arguments.get("--from", parse_count).value_or(0);
  if (!arguments.has("-o")) throw UsageError("name a file to write, as in -o life.gif");
  const std::string path = parse_drawing_path(arguments, animation_file_for);
  check_run_length(options.image.view, skipped);

  World world = load_start(start, stepping);
  if (skipped != 0) {
    Stepping skipping{world, skipped, stepping};
    advance_with(options.past.emplace(world, options.image.view), skipping, skipped);
    skipping.clear_progress();
    if (skipping.stop()) return explain_no_frames(*skipping.stop());
    world = options.past->world();
  }
  Watch watch{stepping};
  const Animation animation = with_remedies("-g, --step, --window, --cell-size and --size", [&] {
    return save_animation(world, generations, path, options, watch.control());
  });
  watch.clear_progress();
  if (animation.frames == 0) return explain_no_frames(*watch.stop());
  Report report = report_on(animation.last);
  report.drawing = {.image = &animation.image, .frames = animation.frames};
  if (options.until_stable) {
    report.is_stable = animation.period.has_value();
    report.period = animation.period;
  }
  const ExitCode code = report_drawing(report, start, watch.stop(), arguments);
  if (code == done) note_close_ups(world, animation.last, animation.image.window, arguments);
  return code;
}

}  // namespace

Command animate_command() {
  const Options own{
      {"-g,--generations", "N", "Show the first generation and N more"},
      {"--from", "N", "Advance N generations before the first frame (default 0)"},
      {"--until-stable", "", "End once the pattern is stable (by default within 10,000 steps)"},
      {"-o,--output", "FILE",
       "The looping .gif, .html player or .mp4 video (needs ffmpeg) to write"},
      {"--step", "K", "Generations from one frame to the next (default 1)"},
      {"--pause", "SECONDS", "Time for each frame (default 0.1)"},
      {"--hold", "SECONDS", "Extra time for the first frame"},
      {"--window", "X,Y,W,H", "The cells to show (default: a finite grid, else the whole run)"},
      {"--follow", "", "Move the window with a spaceship; --window then sets the first frame"},
      {"--diffs", "", "Show the births and deaths between one frame and the next"},
  };
  return {.name = "animate",
          .summary = "Write a run as a GIF, a video, or a player for a browser",
          .options = own + look_options() + image_options() + input_options() + engine_options() +
                     console_options(),
          .examples =
              "  lifelab animate pulsar -g 2 --pause 0.5 -o pulsar.gif\n"
              "  lifelab animate copperhead -g 39 --follow --lines -o copperhead.gif\n"
              "  lifelab animate glider -g 8 --diffs --legend --pause 1 -o glider.html\n"
              "  lifelab animate diehard --until-stable --caption -o diehard.gif",
          .execute = execute_animate};
}

}  // namespace lifelab::cli
