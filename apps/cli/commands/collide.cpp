#include <fmt/core.h>

#include <lifelab/collisions.hpp>
#include <lifelab/file.hpp>

#include "cli/commands/commands.hpp"
#include "common/output/findings.hpp"
#include "common/output/output.hpp"
#include "support/text.hpp"

namespace lifelab::cli {
namespace {

/// `row` formats the number, the angle, the contact, the lifespan and the result, and may add RLE.
std::string collision_rows(std::span<const Collision> found, std::string_view row) {
  const auto or_blank = [](const auto& value) { return value ? std::to_string(*value) : ""; };
  std::string text =
      fmt::format(fmt::runtime(row), "number", "angle", "contact", "lifespan", "result", "rle");
  for (std::size_t number = 0; const Collision& it : found) {
    std::string runs;
    const std::string rle = to_text(it.world);
    for (const std::string_view line : split(rle, '\n')) {
      if (!line.starts_with('#') && !line.starts_with('x')) runs += line;
      if (line.ends_with('!')) break;  // a rule file may follow
    }
    text += fmt::format(fmt::runtime(row), ++number, or_blank(it.angle), it.contact,
                        or_blank(it.lifespan), it.result, runs);
  }
  return text;
}

ExitCode execute_collide(const Arguments& arguments) {
  if (!arguments.has("OTHER")) throw UsageError("give two patterns, as in 'collide glider block'");
  const SteppingOptions limits{arguments};
  const std::string path = arguments.text("-o").value_or("");
  const bool is_sheet = arguments.has("-o") && !path.ends_with(".csv") && !path.ends_with(".json");
  const auto sheet = is_sheet ? std::optional<Output>{{path, arguments}} : std::nullopt;
  const TableOutput table{is_sheet && !sheet->is_standard_output() ? Arguments{} : arguments};
  Start start = parse_start(arguments);
  const World first = load_start(start, limits);
  const auto load = [&](const std::string& name) -> std::optional<World> {
    if (!arguments.has(name)) return std::nullopt;
    start.pattern = *arguments.text(name);
    return arguments.text(name) == "nothing" ? World{} : load_start(start, limits);
  };
  const World second = *load("OTHER");
  const CollisionOptions options{
      .result = load("--result"),
      .contains = load("--contains"),
      .limit = arguments.get("-g", parse_small_count).value_or(CollisionOptions{}.limit),
      .threads = limits.simulation.threads};

  Watch watch{limits, "collisions"};
  const auto found = watch.complete(
      [&] { return collisions(first, second, options, watch.control()); }, " before the last one");
  if (sheet) {
    sheet->write(watch.complete([&] { return collision_sheet(found, watch.control()); },
                                " while making the sheet"),
                 limits);
  } else if (table.is_file()) {
    table.write(table.is_json() ? collisions_json(found)
                                : collision_rows(found, "{},{},{},{},{},{}\n"));
  }
  if (arguments.has("--json")) {
    print(collisions_json(found));
  } else if (!table.is_standard_output()) {
    print(fmt::format("Collisions {}\n", found.size()));
    if (!found.empty() && !arguments.has("-o"))
      print(collision_rows(found, "{:>6}  {:>5}  {:>7}  {:>8}  {}\n"));
  }
  return done;
}

}  // namespace

Command collide_command() {
  Options patterns = without(input_options(), {"--random", "--density", "--seed", "--grid"});
  patterns.insert(patterns.begin() + 1, {"OTHER", "", "The pattern that it collides with"});
  Options limits = without(engine_options(), {"--engine", "--memory"});
  limits.back().help = "Give up after this time";
  const Options own{
      {"--result", "PATTERN", "Only collisions that leave just the objects of this, or 'nothing'"},
      {"--contains", "PATTERN", "Only collisions that leave at least the objects of this"},
      {"-g,--generations", "N", "A collision that lasts longer is unsettled (default 100000)"},
      {"-o,--output", "FILE",
       "Write the table as .csv or .json, or all the collisions as one labelled pattern"},
  };
  return {.name = "collide",
          .summary = "List every way in which a spaceship can hit another object",
          .options = patterns + own + limits + console_options(),
          .examples =
              "  lifelab collide glider block\n"
              "  lifelab collide glider glider --result 'honey farm' -o farms.rle\n"
              "  lifelab collide lwss blinker --contains glider --json",
          .execute = execute_collide};
}

}  // namespace lifelab::cli
