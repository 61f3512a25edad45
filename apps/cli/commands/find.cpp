// The two commands that locate things in a pattern: find and objects.
#include <algorithm>

#include <lifelab/find.hpp>
#include <lifelab/version.hpp>

#include "cli/commands/collection.hpp"
#include "cli/commands/commands.hpp"
#include "common/output/output.hpp"
#include "common/signals.hpp"
#include "support/big_math.hpp"

namespace lifelab::cli {
namespace {

/// One value in a row. It is a plain word or number, so CSV and JSON need no escapes.
struct Field {
  enum Kind { number, big_number, word };  // JSON quotes the last two; words are aligned left

  std::string_view name;
  std::string text;  ///< empty is null in JSON
  Kind kind = number;
};
using Fields = std::vector<Field>;

/// The columns that both tables have, around the `rest`.
Fields bounds_and(const auto& item, const Fields& rest) {
  Fields fields{{"x", item.x.to_string(), Field::big_number},
                {"y", item.y.to_string(), Field::big_number},
                {"width", std::to_string(item.width), Field::big_number},
                {"height", std::to_string(item.height), Field::big_number}};
  fields.insert(fields.end(), rest.begin(), rest.end());
  fields.insert(fields.end(),
                {{"direction", item.direction, Field::word},
                 {"lane", item.lane ? item.lane->to_string() : "", Field::big_number},
                 {"timing", item.timing ? item.timing->to_string() : "", Field::big_number}});
  return fields;
}

Fields fields_of(const Match& match) {
  return bounds_and(match, {{"phase", std::to_string(match.phase)},
                            {"rotation", std::to_string(match.rotation)},
                            {"flipped", match.flipped ? "true" : "false"}});
}

Fields fields_of(const PlacedObject& object) {
  const auto if_periodic = [&](std::int64_t n) { return object.period ? std::to_string(n) : ""; };
  return bounds_and(object,
                    {{"population", object.cells.population().to_string(), Field::big_number},
                     {"period", if_periodic(object.period.value_or(0))},
                     {"phase", if_periodic(object.phase)},
                     {"dx", if_periodic(object.dx)},
                     {"dy", if_periodic(object.dy)},
                     {"name", object.name, Field::word},
                     {"apgcode", object.apgcode, Field::word}});
}

/// There can be millions of items, so each row is formatted only when it is needed.
template <typename Item>
struct PlaceTable {
  std::string headline;
  std::string json_head;  ///< the JSON up to and including the key of the rows
  std::vector<Item> items;

  void for_header_and_rows(const std::function<void(const Fields&)>& visit) const {
    Fields header = fields_of(Item{});
    for (Field& field : header) field.text = field.name;
    visit(header);
    for (const Item& item : items) visit(fields_of(item));
  }

  [[nodiscard]] std::string csv() const {
    std::string text;
    for_header_and_rows([&](const Fields& row) {
      for (const Field& field : row) text += field.text + ',';
      text.back() = '\n';
    });
    return text;
  }

  [[nodiscard]] std::string json() const {
    std::string text = fmt::format(R"({{"version":"{}",{}:[)", version(), json_head);
    for (const Item& item : items) {
      text += text.back() == '[' ? "{" : ",{";
      for (const auto& [name, value, kind] : fields_of(item)) {
        const std::string quoted = kind == Field::number ? value : '"' + value + '"';
        text += fmt::format(R"("{}":{},)", name, value.empty() ? "null" : quoted);
      }
      text.back() = '}';
    }
    return text + "]}\n";
  }

  void print_rows() const {
    std::vector<std::size_t> widths(fields_of(Item{}).size());
    if (std::ranges::none_of(items, [](const Item& item) { return item.lane.has_value(); }))
      widths.resize(widths.size() - 3);  // the columns for ships
    for_header_and_rows([&](const Fields& row) {
      for (std::size_t i = 0; i < widths.size(); ++i)
        widths[i] = std::max(widths[i], row[i].text.size());
    });
    for_header_and_rows([&](const Fields& row) {
      std::string text;
      for (std::size_t i = 0; i < widths.size(); ++i) {
        const std::string padding(widths[i] - row[i].text.size(), ' ');
        text += (row[i].kind == Field::word ? row[i].text + padding : padding + row[i].text) + "  ";
      }
      print(text.substr(0, text.find_last_not_of(' ') + 1) + '\n');
    });
  }
};

/// Loads the pattern, calls `make_table(world, options, control)`, and outputs the table.
ExitCode tabulate(const Arguments& arguments, const auto& make_table) {
  const Start start = parse_start(arguments);
  const SteppingOptions options{arguments};
  const TableOutput output{arguments};
  const World world = load_start(start, options);
  note_drawn_seed(start, arguments);
  Watch watch{options, "cells"};
  const auto table =
      watch.complete([&] { return make_table(world, options.simulation, watch.control()); },
                     " before the search ended");
  defer_interrupt(false);
  if (arguments.has("-o")) output.write(output.is_json() ? table.json() : table.csv());
  if (arguments.has("--json")) {
    print(table.json());
  } else if (!output.is_standard_output()) {
    print(table.headline + '\n');
    if (!table.items.empty() && !output.is_file()) table.print_rows();
  }
  return done;
}

World load_needle(const Arguments& arguments, const World& world) {
  Start start = Start::for_needle(*arguments.text("NEEDLE"), world);
  start.rules = parse_start(arguments).rules;
  return make_world(start, {.on_warning = messages(arguments)});
}

PlaceTable<Match> table_of_matches(Matches&& found) {
  auto& [count, phases, listed] = found;
  const auto part = listed.size() == count ? "" : fmt::format(" ({} listed)", listed.size());
  return {fmt::format("Matches {}{}, Phases {}", count, part, phases),
          fmt::format(R"("count":"{}","phases":{},"matches")", count, phases), std::move(listed)};
}

PlaceTable<PlacedObject> table_of_objects(std::vector<PlacedObject>&& found) {
  const auto others = std::ranges::count_if(found, [](const auto& each) { return !each.period; });
  return {fmt::format("Objects {}{}", std::ssize(found) - others,
                      others == 0 ? "" : fmt::format(", Other clusters {}", others)),
          R"("objects")", std::move(found)};
}

ExitCode execute_objects(const Arguments& arguments) {
  const auto gap = arguments.get("--gap", parse_count);
  if (gap == 0) throw UsageError("--gap must be at least 1");
  const auto folder = arguments.text("--split");
  if (folder == "") throw UsageError("--split needs the name of a folder");
  return tabulate(arguments, [&](const World& world, const auto& options, const Control& control) {
    Collection collection{options, control};
    auto found = gap ? collection.pieces(world, *gap) : objects(world, options, control);
    if (folder) collection.write(found, *folder);
    return table_of_objects(std::move(found));
  });
}

ExitCode execute_find(const Arguments& arguments) {
  if (!arguments.has("NEEDLE") || !(arguments.has("PATTERN") || arguments.has("--random")))
    throw UsageError("give what to find and where, as in 'lifelab find eater machine.mc'");
  if (arguments.text("NEEDLE") == "-" && arguments.text("PATTERN") == "-")
    throw UsageError("only one of the two patterns can come from standard input");
  const std::optional<std::uint64_t> limit = arguments.get("--limit", parse_small_count);
  return tabulate(arguments, [&](const World& world, const auto& options, const Control& control) {
    defer_interrupt(false);  // reading may wait for another program
    const World needle = load_needle(arguments, world);
    defer_interrupt();
    return table_of_matches(count_matches(needle, world, limit, options, control));
  });
}

/// Neither command runs the world, so neither has an engine to choose.
Options place_options() {
  Options limits = without(engine_options(), {"--engine"});
  limits.back().help = "Give up after this time";
  return Options{{"-o,--output", "FILE",
                  "Write the table as .csv or .json; - is CSV on standard output"}} +
         input_options() + limits + console_options();
}

}  // namespace

Command find_command() {
  const Options own{{"NEEDLE", "", "What to find: any pattern, or a name such as 'honey farm'"},
                    {"--limit", "N", "List at most N matches; all are still counted"}};
  return {.name = "find",
          .summary = "Find a pattern inside another, in any phase and orientation",
          .options = own + place_options(),
          .examples =
              "  lifelab find block gosper-gun\n"
              "  lifelab find 'bo$2bo$3o!' zoo --json\n"
              "  lifelab run acorn -o - | lifelab find 'traffic light' -",
          .execute = execute_find};
}

Command objects_command() {
  const Options own{
      {"--gap", "N", "List the pieces that N empty cells separate, such as whole guns"},
      {"--split", "DIR", "Write each row to its own RLE file, with what it is; never overwrites"}};
  return {.name = "objects",
          .summary = "List the objects of a pattern, each with its position and phase",
          .options = place_options() + own,
          .examples =
              "  lifelab objects zoo\n"
              "  lifelab objects zoo --gap 3 --split pieces\n"
              "  lifelab run acorn -o - | lifelab objects - -o ash.csv",
          .execute = execute_objects};
}

}  // namespace lifelab::cli
