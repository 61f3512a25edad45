#include "format/formats.hpp"

#include <algorithm>
#include <array>

#include <lifelab/rule_and_grid.hpp>

#include "format/codecs/codecs.hpp"
#include "format/codecs/pbm.hpp"
#include "format/detection/detect.hpp"
#include "format/seal.hpp"
#include "format/streams/gzip.hpp"
#include "support/big_math.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"
#include "world/window.hpp"

namespace lifelab {
namespace {

struct FormatInfo {
  Format format;
  std::string_view name;
  std::array<std::string_view, 2> extensions;
  void (*write)(const World&, Sink&);
};

constexpr std::array<FormatInfo, 7> formats{{
    {Format::rle, "rle", {".rle"}, write_rle},
    {Format::cells, "cells", {".cells", ".txt"}, write_plaintext},
    {Format::life105, "life105", {}, write_life105},
    {Format::life106,
     "life106",
     {".lif", ".life"},
     [](const World& world, Sink& out) { write_pairs(world, "#Life 1.06\n", ' ', out); }},
    {Format::macrocell, "mc", {".mc"}, nullptr},  // its writer needs a memory limit too
    {Format::pbm, "pbm", {".pbm"}, write_pbm},
    {Format::csv,
     "csv",
     {".csv"},
     [](const World& world, Sink& out) { write_pairs(world, "x,y\n", ',', out); }},
}};

const FormatInfo& describe(Format format) { return formats.at(static_cast<std::size_t>(format)); }

void warn_about_losses(const World& world, Format format, const WarningHandler& on_warning) {
  // Life 1.06 and CSV are for programs that read every line after the first as a cell.
  if (!keeps_everything(format) && (world.rule() != Rule{} || world.grid() != Grid{})) {
    on_warning(fmt::format("the {} format lists only the cells, and does not keep {}; RLE does",
                           describe(format).name, abbreviate(rule_with_suffix(world))));
  }
  // Golly keeps the coordinates of an RLE file in 32 bits.
  const auto bounds = format == Format::rle ? world.bounds() : std::nullopt;
  const BigInt reach = power_of_two(31);
  if (bounds && !encloses(Window{-reach, -reach, 2 * reach, 2 * reach}, *bounds))
    on_warning(
        "the pattern lies past 2^31, where Golly misplaces RLE; macrocell (.mc) keeps its position "
        "there");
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

Pattern read_pattern(Source source, const std::string& name, const WarningHandler& on_warning,
                     const std::optional<Rule>& rule, const RuleLookup& lookup,
                     const ReadAs& read_as) {
  Lines lines{std::move(source), name, on_warning};
  Reading reading{lines, rule, lookup, read_as};
  try {
    return detect_and_read(reading);
  } catch (const MemoryError& error) {
    throw MemoryError(
        at_line(name, lines.number(), 0,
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
  if (on_warning && !note.empty()) on_warning(at_line(name, 0, 0, note));
  return world;
}

World read_world(Source source, const std::string& name, const WarningHandler& on_warning,
                 const RuleLookup& lookup) {
  const Pattern pattern = read_pattern(std::move(source), name, on_warning, {}, lookup);
  return place_pattern(pattern, pattern.grid, name, on_warning);
}

Format format_named(std::string_view name) {
  const std::string key = name_key(name);
  const auto found = std::ranges::find(formats, key == "macrocell" ? "mc" : key, &FormatInfo::name);
  if (found != formats.end()) return found->format;
  throw Error(quote(name) +
              " is not a format; choose rle, cells, life105, life106, mc, pbm or csv");
}

Encoding encoding_for(const std::filesystem::path& path, std::optional<Format> format) {
  const bool gzipped = to_lower(path_text(path.extension())) == ".gz";
  if (format) return {*format, gzipped};
  const std::string extension = to_lower(path_text((gzipped ? path.stem() : path).extension()));
  for (const FormatInfo& known : formats) {
    if (!extension.empty() && std::ranges::count(known.extensions, extension) != 0)
      return {known.format, gzipped};
  }
  throw Error(fmt::format(
      "{}: the extension is not that of a pattern file (show and animate draw pictures); "
      "use .rle, .cells, .lif, .mc, .pbm or .csv",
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
  check_holds_states(encoding.format, world.rule());
  if (keeps_everything(encoding.format)) check_digits(world);
  const auto write = [&](Sink& plain) {
    if (encoding.format == Format::macrocell) return write_macrocell(world, plain, encoding.memory);
    // Only RLE and macrocell can embed a rule file. The others get its table spelled out.
    const RuleDefinition& rule = RuleDefinition::of(world.rule());
    const bool spells_out = !rule.source.empty() && encoding.format != Format::rle;
    describe(encoding.format)
        .write(spells_out ? world.with_rule(Rule::from_table(rule.table)) : world, plain);
  };
  if (encoding.gzipped) {
    write_gzipped(out, write);
  } else {
    write(out);
  }
  out.flush();
  if (on_warning) warn_about_losses(world, encoding.format, on_warning);
}

}  // namespace lifelab
