#include "format/formats.hpp"

#include <algorithm>
#include <array>

#include <lifelab/rule_and_grid.hpp>

#include "format/boards/lists.hpp"
#include "format/boards/state_picture.hpp"
#include "format/codecs/apgcode.hpp"
#include "format/codecs/csv.hpp"
#include "format/codecs/dblife.hpp"
#include "format/codecs/life105.hpp"
#include "format/codecs/life106.hpp"
#include "format/codecs/macrocell.hpp"
#include "format/codecs/mcell.hpp"
#include "format/codecs/pbm.hpp"
#include "format/codecs/plaintext.hpp"
#include "format/codecs/rle.hpp"
#include "format/detection/detect.hpp"
#include "format/seal.hpp"
#include "format/streams/gzip.hpp"
#include "support/big_math.hpp"
#include "support/limits.hpp"
#include "support/place.hpp"
#include "support/text.hpp"
#include "world/window.hpp"

namespace lifelab {
namespace {

struct Description {
  Format format;
  std::string_view name;
  std::array<std::string_view, 2> extensions;
  void (*write)(const World&, Sink&);
};

constexpr std::array<Description, 7> formats{{
    {Format::rle, "rle", {".rle"}, write_rle},
    {Format::cells, "cells", {".cells", ".txt"}, write_plaintext},
    {Format::life105, "life105", {}, write_life105},
    {Format::life106, "life106", {".lif", ".life"}, write_life106},
    {Format::macrocell, "mc", {".mc"}, write_macrocell},
    {Format::pbm, "pbm", {".pbm"}, write_pbm},
    {Format::csv, "csv", {".csv"}, write_csv},
}};

const Description& describe(Format format) { return formats.at(static_cast<std::size_t>(format)); }

Pattern read_detected(const Detection& detected, Reading& reading) {
  Lines& lines = reading.lines;
  while (lines.number() + 1 < detected.first_line && lines.next())
    reading.take_preamble(lines.line());
  reading.hashes_are_comments = !detected.hashes_are_cells;
  reading.tildes_are_cells = detected.tildes_are_cells;
  switch (detected.syntax) {
    case Syntax::rle:
      return read_rle(reading);
    case Syntax::macrocell:
      return read_macrocell(reading);
    case Syntax::pbm:
      return read_pbm(reading);
    case Syntax::life105:
      return read_life105(reading);
    case Syntax::life106:
      return read_life106(reading);
    case Syntax::csv:
      return read_csv(reading);
    case Syntax::list:
      return read_list(reading);
    case Syntax::apgcode:
      return read_apgcode(reading);
    case Syntax::mcell:
      return read_mcell(reading);
    case Syntax::dblife:
      return read_dblife(reading);
    case Syntax::board:
      break;
  }
  return read_board(reading, detected.layout);
}

/// Golly keeps the coordinates of an RLE file in 32 bits.
void warn_of_far_position(const World& world, const WarningHandler& on_warning) {
  const auto bounds = on_warning ? world.bounds() : std::nullopt;
  const BigInt reach = power_of_two(31);
  if (!bounds || encloses(Window{-reach, -reach, 2 * reach, 2 * reach}, *bounds)) return;
  on_warning(
      "the pattern lies past 2^31, where Golly misplaces RLE; macrocell (.mc) keeps its position "
      "there");
}

/// Life 1.06 and CSV are for programs that read every line after the first as a cell.
void warn_of_losses(const World& world, const Description& format,
                    const WarningHandler& on_warning) {
  if (on_warning && (world.rule() != Rule{} || world.grid() != Grid{})) {
    on_warning(fmt::format("the {} format lists only the cells, and does not keep {}; RLE does",
                           format.name, abbreviate(rule_with_suffix(world))));
  }
}

/// Never write a file that could not be read back.
void check_digits(const World& world) {
  const Window bounds = world.bounds().value_or(Window{});
  for (const BigInt& number : {world.generation(), bounds.x, bounds.y}) {
    if (number.bit_width() > 3 * limits::digits &&
        (number < 0 ? -number : number).to_string().size() > limits::digits) {
      throw Error(fmt::format("the generation or position is longer than the limit of {} digits",
                              limits::digits));
    }
  }
}

}  // namespace

Pattern read_pattern(std::unique_ptr<Source> source, const std::string& name,
                     const WarningHandler& on_warning, const std::optional<Rule>& rule,
                     const RuleLookup& lookup, const ReadAs& read_as) {
  Lines lines{std::move(source), name, on_warning};
  Reading reading{lines, rule, lookup, read_as};
  const auto has_bare_states = [&] {
    return lines.next() && is_bare_state_runs(trim(lines.line()));
  };
  const auto find_picture = [&] {
    return find_state_picture(lines, rule.value_or(Rule{}).states());
  };
  try {
    if (const auto first_line = reading.has_states() ? lines.look_ahead(find_picture) : 0)
      return read_state_picture(reading, first_line);
    const bool is_rle = reading.has_states() && lines.look_ahead(has_bare_states);
    return read_detected(is_rle ? Detection{Syntax::rle} : detect_format(reading), reading);
  } catch (const MemoryError& error) {
    throw MemoryError(
        at_place(name, lines.number(), 0,
                 fmt::format("{} of memory, the limit for a file of this size", error.what())));
  }
}

World place_pattern(const Pattern& pattern, const Grid& grid, const std::string& name,
                    const WarningHandler& on_warning) {
  std::string note;
  World world;
  try {
    world = pattern.on(grid, [&](const std::string& message) { note = message; });
  } catch (const Error& error) {
    throw ParseError(name, 0, 0, error.what());
  }
  if (on_warning && !note.empty()) on_warning(at_place(name, 0, 0, note));
  return world;
}

World read_world(std::unique_ptr<Source> source, const std::string& name,
                 const WarningHandler& on_warning, const RuleLookup& lookup) {
  const Pattern pattern = read_pattern(std::move(source), name, on_warning, {}, lookup);
  return place_pattern(pattern, pattern.grid, name, on_warning);
}

Format format_named(std::string_view name) {
  const std::string key = name_key(name);
  const auto found =
      std::ranges::find(formats, key == "macrocell" ? "mc" : key, &Description::name);
  if (found != formats.end()) return found->format;
  throw Error(quote(name) +
              " is not a format; choose rle, cells, life105, life106, mc, pbm or csv");
}

Encoding encoding_for(const std::filesystem::path& path, std::optional<Format> format) {
  const bool gzipped = to_lower(path_text(path.extension())) == ".gz";
  if (format) return {*format, gzipped};
  const std::string extension = to_lower(path_text((gzipped ? path.stem() : path).extension()));
  for (const Description& known : formats) {
    if (!extension.empty() && std::ranges::count(known.extensions, extension) != 0)
      return {known.format, gzipped};
  }
  throw Error(
      fmt::format("{}: the extension names no format; use .rle, .cells, .lif, .mc, .pbm or .csv",
                  printable(path_text(path))));
}

bool keeps_everything(Format format) { return format != Format::life106 && format != Format::csv; }

void check_holds_states(Format format, const Rule& rule) {
  if (rule.states() == 2 || format == Format::rle || format == Format::macrocell) return;
  throw Error(
      fmt::format("the {} format cannot hold the {} states of {}; RLE and macrocell (.mc) can{}",
                  describe(format).name, rule.states(), abbreviate(rule.to_string()),
                  RuleDefinition::of(rule).has_annotations()
                      ? ", and a two-state --rule, such as Life, keeps just the live cells"
                      : ""));
}

void write_pattern(const World& given, Encoding encoding, Sink& out,
                   const WarningHandler& on_warning) {
  const World world = encoding.is_checkpoint ? given : given.with_info(without_seals(given.info()));
  const Description& format = describe(encoding.format);
  check_holds_states(encoding.format, world.rule());
  if (keeps_everything(encoding.format)) check_digits(world);
  const auto write = [&](Sink& plain) {
    if (encoding.format == Format::macrocell)
      return write_macrocell_within(encoding.memory, world, plain);
    // Only RLE and macrocell can embed a rule file. The others get its table spelled out.
    const RuleDefinition& rule = RuleDefinition::of(world.rule());
    const bool spells_out = !rule.source.empty() && encoding.format != Format::rle;
    format.write(spells_out ? world.with_rule(Rule::from_table(rule.table)) : world, plain);
  };
  if (encoding.gzipped) {
    write_gzipped(out, write);
  } else {
    write(out);
  }
  out.flush();
  if (!keeps_everything(encoding.format)) warn_of_losses(world, format, on_warning);
  if (encoding.format == Format::rle) warn_of_far_position(world, on_warning);
}

}  // namespace lifelab
