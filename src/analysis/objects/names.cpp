// Looks up the tables of name_tables.hpp.
#include <algorithm>
#include <span>

#include <lifelab/file.hpp>

#include "analysis/objects/name_tables.hpp"
#include "analysis/objects/naming.hpp"
#include "analysis/objects/shapes.hpp"
#include "format/builtin.hpp"
#include "support/text.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {
namespace {

/// An upper bound on the starting population and side length of the tables' non-periodic patterns.
constexpr int largest_named_start = 100;

std::string name_in(std::span<const NamedCode> table, std::string_view code) {
  const auto found = std::ranges::find(table, code, &NamedCode::code);
  return found != table.end() ? std::string{found->name} : "";
}

bool is_small(const World& world) {
  const auto bounds = world.population() <= largest_named_start ? world.bounds() : std::nullopt;
  return bounds && std::max(bounds->width, bounds->height) <= largest_named_start;
}

/// Whether `world` has the shape of some generation of a gun or a puffer. Those grow steadily, so
/// only the generations of about the world's size need checking.
bool is_in_run(const World& world, const World& start, const AnalysisContext& context) {
  constexpr int most_growth = 4;  // of width plus height, per generation
  constexpr int most_shrinking = 16;
  const auto size_of = [](const Window& bounds) { return bounds.width + bounds.height; };
  constexpr int most_size_for_a_cell = 64;  // streams are never sparser than this
  const BigInt size = size_of(*world.bounds());
  if (size > most_size_for_a_cell * world.population()) return false;
  for (Driver driver{start, context.options()};;) {
    const BigInt lack = size - size_of(*driver.chooser().bounds());
    if (lack < -most_shrinking) return false;
    if (lack == 0 && driver.chooser().population() == world.population() &&
        have_same_shape(world, driver.world()))
      return true;
    context.advance(driver, std::max<BigInt>(lack / most_growth, 1));
  }
}

/// A multi-state built-in pattern is recognised in its first generations, as long as it stays
/// within its bounds. That covers the phases of a circuit.
std::string builtin_name(const World& world, const AnalysisContext& context) {
  constexpr int most_phases = 32;
  for (const std::string& name : builtin_names()) {
    World phase = builtin(name);
    if (phase.rule() != world.rule()) continue;
    const auto bounds = phase.bounds();
    for (int i = 0; i < most_phases && phase.bounds() == bounds; ++i) {
      if (have_same_shape(world, phase)) return name;
      phase = context.run(phase, 1);
    }
  }
  return "";
}

}  // namespace

std::string object_name(std::string_view apgcode, const Rule& rule) {
  const std::string name = name_in(common_names, apgcode);
  return name.empty() && rule == Rule{} ? name_in(life_names, apgcode) : name;
}

std::string shape_name(const World& world) {
  if (world.rule() != Rule{} || !is_small(world)) return "";
  static const Namer life{Rule{}};
  const Cells cells = list_cells(at_origin(world), {});
  std::string code;
  life.keep_better_body({&cells, 1}, code);
  return name_in(shape_names, code);
}

std::string pattern_name(const World& world, std::optional<std::int64_t> period,
                         const AnalysisContext& context) {
  if (!is_two_state_3x3(world.rule())) return is_small(world) ? builtin_name(world, context) : "";
  if (std::string name = shape_name(world); !name.empty() || world.rule() != Rule{}) return name;
  for (const NamedRun& run : named_runs) {
    const bool may_be = period ? *period == run.period : is_small(world);
    if (may_be && is_in_run(world, from_text(run.rle), context)) return std::string{run.name};
  }
  return "";
}

std::string spelled_out(const std::string& text) {
  const bool is_path_or_rle = text.find_first_of("./") == 0 || text.ends_with('!');
  if (is_path_or_rle || find_builtin(text)) return text;
  const std::string key = name_key(text);
  const auto has_name = [&](const auto& entry) { return name_key(entry.name) == key; };
  for (const auto table : {std::span<const NamedCode>{common_names}, {life_names}}) {
    const auto found = std::ranges::find_if(table, has_name);
    if (found != table.end()) return std::string{found->code};
  }
  const auto shape = std::ranges::find_if(shape_names, has_name);
  if (shape != shape_names.end()) return "xp1_" + std::string{shape->code};
  const auto run = std::ranges::find_if(named_runs, has_name);
  return run != named_runs.end() ? std::string{run->rle} : text;
}

}  // namespace lifelab
