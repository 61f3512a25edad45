// The two commands that say where things are: find and objects.
#include <algorithm>
#include <filesystem>

#include <lifelab/find.hpp>
#include <lifelab/version.hpp>

#include "cli/commands/commands.hpp"
#include "common/options/input.hpp"
#include "common/options/values.hpp"
#include "common/output/console.hpp"
#include "common/output/table_output.hpp"
#include "common/signals.hpp"
#include "common/time_limit.hpp"
#include "support/big_math.hpp"

namespace lifelab::cli {
namespace {

/// Rows of plain words and numbers, which need no escapes in CSV or JSON. There can be millions, so
/// each is made when it is needed.
struct PlaceTable {
  struct Column {
    std::string_view name;
    bool is_quoted = false;  ///< in JSON, where an empty value is null
    bool is_words = false;   ///< which stand on the left for a person
  };
  using Row = std::vector<std::string>;

  std::string headline;
  std::string json_head;  ///< the fields up to the rows' own name
  std::vector<Column> columns;
  std::size_t size;
  std::function<Row(std::size_t)> row;

  [[nodiscard]] Row header() const {
    Row names;
    for (const Column& column : columns) names.emplace_back(column.name);
    return names;
  }

  [[nodiscard]] std::string csv() const {
    std::string text;
    for (std::size_t i = 0; i <= size; ++i) {
      for (const std::string& value : i == 0 ? header() : row(i - 1)) text += value + ',';
      text.back() = '\n';
    }
    return text;
  }

  [[nodiscard]] std::string json() const {
    std::string text = fmt::format(R"({{"version":"{}",{}:[)", version(), json_head);
    for (std::size_t i = 0; i < size; ++i) {
      const Row values = row(i);
      text += i == 0 ? "{" : ",{";
      for (std::size_t j = 0; j < columns.size(); ++j) {
        const std::string value = columns[j].is_quoted ? '"' + values[j] + '"' : values[j];
        text += fmt::format(R"("{}":{},)", columns[j].name, values[j].empty() ? "null" : value);
      }
      text.back() = '}';
    }
    return text + "]}\n";
  }

  void print_rows() const {
    std::vector<std::size_t> widths(columns.size());
    const auto line = [&](std::size_t i) { return i == 0 ? header() : row(i - 1); };
    for (std::size_t i = 0; i <= size; ++i) {
      const Row values = line(i);
      for (std::size_t j = 0; j < columns.size(); ++j)
        widths[j] = std::max(widths[j], values[j].size());
    }
    for (std::size_t i = 0; i <= size; ++i) {
      const Row values = line(i);
      std::string text;
      for (std::size_t j = 0; j < columns.size(); ++j) {
        const std::string padding(widths[j] - values[j].size(), ' ');
        text += (columns[j].is_words ? values[j] + padding : padding + values[j]) + "  ";
      }
      print(text.substr(0, text.find_last_not_of(' ') + 1) + '\n');
    }
  }
};

/// Loads the pattern, has `make_table` work on it under a watch, and gives out the table.
ExitCode tabulate(
    const Arguments& arguments,
    const std::function<PlaceTable(const World&, const SimulationOptions&, Watch&)>& make_table) {
  const Start start = parse_start(arguments);
  const SteppingOptions options{arguments};
  const TableOutput output{arguments};
  const World world = load_start(start, options, arguments);
  note_drawn_seed(start, arguments);
  Watch watch{options, "cells"};
  std::optional<PlaceTable> table;
  try {
    table = make_table(world, options.simulation, watch);
  } catch (const Error&) {
    watch.clear_progress();
    if (!watch.stop()) throw;
    return announce({watch.stop()->code, watch.stop()->message + " before the search ended"});
  }
  watch.clear_progress();
  defer_interrupt(false);
  if (output.is_file() || output.is_standard_output())
    output.write(output.is_json() ? table->json() : table->csv());
  if (arguments.has("--json")) {
    print(table->json());
  } else if (!output.is_standard_output()) {
    print(table->headline + '\n');
    if (table->size != 0 && !output.is_file()) table->print_rows();
  }
  return done;
}

World load_needle(const Arguments& arguments, const World& world) {
  Start start = Start::for_needle(*arguments.text("NEEDLE"), world);
  start.rules = parse_start(arguments).rules;
  return make_world(start, {.on_warning = messages(arguments)});
}

PlaceTable table_of_matches(Matches found) {
  const std::size_t size = found.listed.size();
  return {
      .headline =
          fmt::format("Matches {}{}, Phases {}", found.count,
                      size == found.count ? "" : fmt::format(" ({} listed)", size), found.phases),
      .json_head = fmt::format(R"("count":"{}","phases":{},"matches")", found.count, found.phases),
      .columns = {{"x", true},
                  {"y", true},
                  {"width", true},
                  {"height", true},
                  {"phase"},
                  {"rotation"},
                  {"flipped"}},
      .size = size,
      .row = [matches = std::move(found.listed)](std::size_t i) {
        const Match& match = matches[i];
        return PlaceTable::Row{match.x.to_string(),
                               match.y.to_string(),
                               std::to_string(match.width),
                               std::to_string(match.height),
                               std::to_string(match.phase),
                               std::to_string(match.rotation),
                               match.flipped ? "true" : "false"};
      }};
}

PlaceTable table_of_objects(std::vector<PlacedObject> found) {
  const std::size_t size = found.size();
  const auto others = static_cast<std::size_t>(
      std::ranges::count_if(found, [](const PlacedObject& object) { return !object.period; }));
  return {.headline = fmt::format("Objects {}{}", size - others,
                                  others == 0 ? "" : fmt::format(", Other clusters {}", others)),
          .json_head = R"("objects")",
          .columns = {{"x", true},
                      {"y", true},
                      {"width", true},
                      {"height", true},
                      {"population", true},
                      {"period"},
                      {"phase"},
                      {"dx"},
                      {"dy"},
                      {"name", true, true},
                      {"apgcode", true, true}},
          .size = size,
          .row = [found = std::move(found)](std::size_t i) {
            const PlacedObject& object = found[i];
            const auto if_periodic = [&](std::int64_t number) {
              return object.period ? std::to_string(number) : "";
            };
            return PlaceTable::Row{object.x.to_string(),
                                   object.y.to_string(),
                                   std::to_string(object.width),
                                   std::to_string(object.height),
                                   object.cells.population().to_string(),
                                   if_periodic(object.period.value_or(0)),
                                   if_periodic(object.phase),
                                   if_periodic(object.dx),
                                   if_periodic(object.dy),
                                   object.name,
                                   object.apgcode};
          }};
}

ExitCode execute_find(const Arguments& arguments) {
  if (!arguments.has("NEEDLE") || !(arguments.has("PATTERN") || arguments.has("--random")))
    throw UsageError("give what to find and where, as in 'lifelab find eater machine.mc'");
  if (arguments.text("NEEDLE") == "-" && arguments.text("PATTERN") == "-")
    throw UsageError("only one of the two patterns can come from standard input");
  const std::optional<std::uint64_t> limit = arguments.get("--limit", parse_small_count);
  return tabulate(
      arguments, [&](const World& world, const SimulationOptions& options, Watch& watch) {
        defer_interrupt(false);  // reading may wait for another program
        const World needle = load_needle(arguments, world);
        defer_interrupt();
        return table_of_matches(count_matches(needle, world, limit, options, watch.control()));
      });
}

ExitCode execute_objects(const Arguments& arguments) {
  return tabulate(arguments,
                  [](const World& world, const SimulationOptions& options, Watch& watch) {
                    return table_of_objects(objects(world, options, watch.control()));
                  });
}

/// Neither command runs the world, so neither has an engine to choose.
Options place_options() {
  Options limits = engine_options();
  std::erase_if(limits, [](const Option& option) { return option.names == "--engine"; });
  limits.back().help = "Give up after so long";
  return Options{{"-o,--output", "FILE",
                  "Write the table as .csv or .json; - is CSV on standard output"}} +
         input_options() + limits + console_options();
}

}  // namespace

Command find_command() {
  const Options own{{"NEEDLE", "", "What to find: any pattern, or a name such as 'honey farm'"},
                    {"--limit", "N", "List at most so many; all are still counted"}};
  return {.name = "find",
          .summary = "Say where a pattern occurs in another, in any phase and orientation",
          .options = own + place_options(),
          .examples =
              "  lifelab find block gosper-gun\n"
              "  lifelab find 'bo$2bo$3o!' zoo --json\n"
              "  lifelab run acorn -o - | lifelab find 'traffic light' -",
          .execute = execute_find};
}

Command objects_command() {
  return {.name = "objects",
          .summary = "List the objects of a pattern, each with its place and phase",
          .options = place_options(),
          .examples =
              "  lifelab objects zoo\n"
              "  lifelab run acorn -o - | lifelab objects - -o ash.csv",
          .execute = execute_objects};
}

}  // namespace lifelab::cli
