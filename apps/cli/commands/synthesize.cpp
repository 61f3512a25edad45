#include <lifelab/synthesis.hpp>

#include "cli/commands/commands.hpp"
#include "common/output/findings.hpp"
#include "common/output/output.hpp"
#include "support/big_math.hpp"
#include "support/text.hpp"

namespace lifelab::cli {
namespace {

int parse_gliders(std::string_view text) {
  const int gliders = parse_number<int>(text).value_or(0);
  if (gliders < 1 || gliders > 4) throw Error("expected 1 to 4, not " + quote(text));
  return gliders;
}

std::string describe_recipe(const SynthesisCheck& check) {
  std::string text = fmt::format("Gliders {}", check.gliders);
  for (const ObjectCount& other : check.others)
    text += fmt::format(", {} {}", other.count, other.name.empty() ? other.apgcode : other.name);
  if (check.loose_cells != 0) text += fmt::format(", {} cells in no object", check.loose_cells);
  std::string afar = check.from_afar == true ? "yes" : "no; " + check.obstacle;
  if (!check.from_afar) afar = "not known, because of the cells in no object";
  text += fmt::format("\nFrom afar: {}\nResult: {}\n", afar, to_string(check.makes));
  for (const SynthesisCheck& part : check.parts) {
    const Window bounds = *part.world.bounds();
    text += fmt::format("\nThe part at ({}, {}), taken alone:\n{}", bounds.x, bounds.y,
                        describe_recipe(part));
  }
  return text;
}

ExitCode execute_recipe_check(const Arguments& arguments) {
  arguments.forbid({"--gliders", "-o", "--to"}, "cannot be used with --check");
  const SteppingOptions options{arguments};
  const World recipe = load_start(parse_start(arguments), options);
  Watch watch{options};
  const SynthesisCheck check = watch.complete(
      [&] { return check_synthesis(recipe, default_limit, options.simulation, watch.control()); },
      " before the check ended");
  print(arguments.has("--json") ? recipe_check_json(check) : describe_recipe(check));
  return done;
}

ExitCode execute_synthesize(const Arguments& arguments) {
  if (!arguments.has("PATTERN")) throw UsageError("give a pattern, as in 'synthesize pulsar'");
  if (arguments.has("--check")) return execute_recipe_check(arguments);
  const SteppingOptions options{arguments};
  const int gliders = arguments.get("--gliders", parse_gliders).value_or(3);
  const ResultOutput output{arguments};
  const World target = load_start(parse_start(arguments), options);

  Watch watch{options, "batches"};
  std::optional<World> recipe;
  std::optional<Stop> stop;
  try {
    recipe = synthesize(target, {gliders, options.simulation.threads}, watch.control());
  } catch (const StoppedError&) {
    stop = watch.stop();
  }
  watch.clear_progress();

  std::string verdict = fmt::format("No synthesis with {}\n", synthesis_range(gliders));
  if (stop) verdict = "Not known whether there is a synthesis\n";
  if (recipe) verdict = fmt::format("Found a {}\n", recipe->info().comments.front());
  output.write(recipe, output.wants_json ? synthesis_json(recipe, gliders, stop) : verdict,
               options);
  return stop ? stop->report() : done;
}

}  // namespace

Command synthesize_command() {
  const Options own{
      {"--gliders", "N", "Use at most N gliders (default 3); with 4, give a --time-limit"},
      {"--check", "", "The pattern is a recipe: count its gliders, rewind them, and run it"},
      {"-o,--output", "FILE", "Where to write the recipe (default: standard output)"},
      format_option(),
  };
  Options limits = without(engine_options(), {"--engine", "--memory"});
  limits.back().help = "Give up after this time";
  return {.name = "synthesize",
          .summary = "Find gliders that collide to make a pattern, or check such a recipe",
          .options = own + without(input_options(), {"--random", "--density", "--seed", "--grid"}) +
                     limits + console_options(),
          .examples =
              "  lifelab synthesize pentadecathlon -o recipe.rle\n"
              "  lifelab synthesize --check recipe.rle",
          .execute = execute_synthesize};
}

}  // namespace lifelab::cli
