// Recognizes the patterns of `name_table`.
#include <algorithm>

#include <lifelab/file.hpp>

#include "analysis/objects/naming.hpp"
#include "analysis/objects/shapes.hpp"
#include "format/names/builtin.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {
namespace {

/// An upper bound on the starting population and side length of the table's non-periodic patterns.
constexpr int largest_named_start = 100;

/// An apgcode has a prefix and a shape's code has none, so the two cannot be confused.
const NameRow* row_with_code(std::string_view code) {
  const auto table = name_table();
  const auto found = std::ranges::find(table, code, &NameRow::code);
  return found != table.end() && !code.empty() ? &*found : nullptr;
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
  for (const NameRow& row : name_table()) {
    if (row.recognition != Recognition::by_first_phases) continue;
    World phase = world_of_row(row);
    if (phase.rule() != world.rule()) continue;
    const auto bounds = phase.bounds();
    for (int i = 0; i < most_phases && phase.bounds() == bounds; ++i) {
      if (have_same_shape(world, phase)) return std::string{row.name};
      phase = context.run(phase, 1);
    }
  }
  return "";
}

}  // namespace

std::string object_name(std::string_view apgcode, const Rule& rule) {
  const NameRow* row = row_with_code(apgcode);
  if (row == nullptr) return "";
  const bool holds = row->recognition == Recognition::by_any_apgcode ||
                     (row->recognition == Recognition::by_apgcode && rule == Rule{});
  return holds ? std::string{row->name} : "";
}

std::string shape_name(const World& world) {
  if (world.rule() != Rule{} || !is_small(world)) return "";
  static const Namer life{Rule{}};
  const std::string code = life.body_of(list_cells(at_origin(world)));
  const NameRow* row = row_with_code(code);
  return row != nullptr ? std::string{row->name} : "";
}

std::string pattern_name(const World& world, std::optional<std::int64_t> period,
                         const AnalysisContext& context) {
  if (!is_two_state_3x3(world.rule())) return is_small(world) ? builtin_name(world, context) : "";
  if (std::string name = shape_name(world); !name.empty() || world.rule() != Rule{}) return name;
  for (const NameRow& row : name_table()) {
    if (row.recognition != Recognition::by_run) continue;
    const bool may_be = period ? *period == row.generations : is_small(world);
    if (may_be && is_in_run(world, from_text(row.code), context)) return std::string{row.name};
  }
  return "";
}

}  // namespace lifelab
