#include <array>
#include <bit>
#include <map>
#include <optional>
#include <tuple>

#include "analysis/statistics/statistics.hpp"
#include "world/neighbor_counts.hpp"
#include "world/rule/rule_spellings.hpp"

namespace lifelab {
namespace {

/// Whether all the neighbors of a cell are where they would be on the plane.
bool is_interior(const Cell& cell, const Grid& grid) {
  const auto is_inside = [](std::int64_t place, std::int64_t side) {
    return side == 0 || (place > -(side / 2) && place < (side - 1) / 2);
  };
  return is_inside(cell.x, grid.width()) && is_inside(cell.y, grid.height());
}

struct LiveCells {
  const Cells& phase;

  [[nodiscard]] bool contains(const Cell& cell) const { return state_at(phase, cell) == 1; }
};

/// The rules with the fewest and the most conditions. Both are empty if there is none.
std::pair<std::string, std::string> min_and_max(const RuleTable& occurs, const Rule& rule,
                                                unsigned neighborhood, bool has_letters) {
  // For births and for survivals, what each condition must give, if it occurs.
  std::array<std::map<std::string, std::optional<bool>>, 2> conditions;
  for (unsigned block = 0; block < 512; ++block) {
    std::string condition = std::to_string(std::popcount(block & neighborhood));
    if (const char letter = arrangement_letter(block & moore); has_letters && letter != 0)
      condition += letter;
    std::optional<bool>& gives_live = conditions[(block & block_centre) != 0 ? 1 : 0][condition];
    if (!occurs[block]) continue;
    if (gives_live && *gives_live != rule.next_state(block)) return {};
    gives_live = rule.next_state(block);
  }
  const auto spell = [&](bool with_unused) {
    std::string text;
    for (const auto& half : conditions) {
      text += text.empty() ? "b" : "/s";
      for (const auto& [condition, gives_live] : half) {
        if (gives_live.value_or(with_unused)) text += condition;
      }
    }
    if (neighborhood != moore) text += neighborhood == hexagonal ? 'h' : 'v';
    return with_dying_states(parse_counts_rule(text).value(), std::to_string(rule.states())).text;
  };
  return {spell(false), spell(true)};
}

}  // namespace

RuleTable blocks_in(const Cells& phase, const World& world) {
  const bool has_dying_states = world.rule().states() > 2;
  const bool background_is_live = world.background_is_live();
  const Grid& grid = world.grid();
  RuleTable occurs;
  const auto note = [&](const Cell& centre, unsigned block) {
    if (!has_dying_states || state_at(phase, centre) <= 1)
      occurs[background_is_live ? block ^ 511 : block] = true;
  };
  Cells live = phase;
  std::erase_if(live, [](const StateCell& cell) { return cell.state != 1; });
  Cells at_edges;
  for_each_block(live, [&](const Cell& centre, unsigned block) {
    if (is_interior(centre, grid)) return note(centre, block);
    if (!grid.contains(centre)) return;
    at_edges.push_back({centre});
    if ((block & block_centre) == 0) return;
    for (const Cell& neighbor : neighbors(centre, grid)) at_edges.push_back({neighbor});
  });
  for (const Cell& centre : in_order(std::move(at_edges)))
    note(centre, block_around(centre, LiveCells{phase}, grid));
  return occurs;
}

void add_rule_ranges(Identity& identity, RuleTable occurs, const Rule& rule) {
  // A permanently live background has no births, but it is live only because of B0.
  occurs[0] = true;
  if (rule.next_state(0)) occurs[511] = true;
  std::tie(identity.min_rule, identity.max_rule) =
      min_and_max(occurs, rule, RuleDefinition::of(rule).neighborhood, false);
  std::tie(identity.min_isotropic_rule, identity.max_isotropic_rule) =
      min_and_max(occurs, rule, moore, true);
}

}  // namespace lifelab
