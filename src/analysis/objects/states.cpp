#include "analysis/objects/states.hpp"

#include "analysis/objects/naming.hpp"
#include "analysis/objects/shapes.hpp"
#include "format/codecs/apgcode.hpp"
#include "support/big_math.hpp"
#include "support/text.hpp"
#include "world/access.hpp"
#include "world/rule/range_rule.hpp"
#include "world/rule/rule_spellings.hpp"

namespace lifelab {
namespace {

/// An object with more cells than this, over all its phases, gets no apgcode.
constexpr std::int64_t most_layered_cells = 1 << 20;

/// The cells of each of an apgcode's layers, for a world whose bounds start at (0, 0).
std::vector<Cells> layers_of(const World& world) {
  std::vector<Cells> layers;
  for (const Cell& cell : world) {
    const int bits = apgcode_layers(world.state_at(cell), world.rule().states());
    for (std::size_t i = 0; bits >> i != 0; ++i) {
      if (i == layers.size()) layers.emplace_back();
      if ((bits >> i & 1) != 0) layers[i].push_back(cell);
    }
  }
  return layers;
}

}  // namespace

bool has_layered_codes(const Rule& rule) {
  const RuleKind kind = RuleDefinition::of(rule).kind;
  return kind == RuleKind::generations || kind == RuleKind::range;
}

std::optional<std::string> layered_apgcode(const World& world, const BigInt& limit,
                                           const AnalysisContext* context) {
  if (!has_layered_codes(world.rule())) return std::nullopt;
  if (const RangeRule* rule = range_rule_of(world.rule());
      rule != nullptr && has_count(rule->births, 0))
    return std::nullopt;  // it cannot run on the plane
  const Namer namer{world.rule()};
  const World first = at_origin(world);
  Simulation simulation{world, {.threads = 1}};
  std::string best;
  BigInt cells;
  World phase = first;
  for (BigInt period = 1; period <= limit; ++period) {
    if (context != nullptr) context->check();
    cells += phase.population();
    if (cells > most_layered_cells || !is_listable(phase)) break;
    namer.keep_better_body(layers_of(phase), best);
    simulation.advance(1);
    phase = at_origin(simulation.world());
    if (phase == first)
      return apgcode_prefix(period, simulation.bounds() != world.bounds(), world.population()) +
             best;
  }
  return std::nullopt;
}

}  // namespace lifelab
