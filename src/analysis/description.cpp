// Describes an identity in words.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <utility>

#include <lifelab/identify.hpp>

#include "support/big_math.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

using Kind = Identity::Kind;

/// The maximum number of object kinds named in a summary.
constexpr std::size_t most_kinds = 8;

/// Joins the first `most` items with commas, followed by a count of the rest.
std::string listed(const std::vector<std::string>& items, std::size_t most) {
  std::string text;
  for (std::size_t i = 0; i < std::min(items.size(), most); ++i)
    text += (i == 0 ? "" : ", ") + items[i];
  const std::size_t more = items.size() - std::min(items.size(), most);
  if (more != 0) text += " and " + describe_count(more, "more kind");
  return text;
}

template <typename Objects>
std::string count_and_name(const Objects& objects) {
  return fmt::format("{} {}", objects.count,
                     objects.name.empty() ? abbreviate(objects.apgcode) : objects.name);
}

/// Such as `8 block, 6 glider, 4 blinker`.
std::string list_of(const std::vector<ObjectCount>& objects) {
  std::vector<std::string> items(objects.size());
  std::ranges::transform(objects, items.begin(), count_and_name<ObjectCount>);
  return listed(items, most_kinds);
}

std::string heading_of(const Emission& ship) {
  const auto [dx, dy] = std::pair{ship.dx, ship.dy};
  if (dx != 0 && dy != 0 && std::abs(dx) != std::abs(dy))
    return fmt::format("along ({}, {})", dx, dy);
  const std::string down = dy < 0 ? "north" : "south";
  const std::string across = dx < 0 ? "west" : "east";
  return dx == 0 ? down : dy == 0 ? across : down + "-" + across;
}

/// Either the spaceships, as in `1 glider south-east`, or the stationary objects.
std::string list_of(const std::vector<Emission>& emits, bool ships, std::size_t most) {
  std::vector<std::string> items;
  for (const Emission& each : emits) {
    if ((each.dx != 0 || each.dy != 0) != ships) continue;
    const std::string objects = count_and_name(each);
    items.push_back(ships ? fmt::format("{} {}", objects, heading_of(each)) : objects);
  }
  return listed(items, most);
}

std::string rounded(double value) { return fmt::format("{:.10g}", std::round(value * 100) / 100); }

std::string describe_motion(const Identity& identity) {
  if (identity.speed.empty()) return "";
  return fmt::format(", {}, moves ({}, {})", identity.speed, identity.dx, identity.dy);
}

std::string describe_growth(const Identity& identity) {
  using Growth = Identity::Growth;
  if (identity.growth == Growth::quadratic) return "grows forever, quadratically";
  std::string text{!identity.growth                    ? "grows forever"
                   : identity.growth == Growth::linear ? "grows forever, linearly"
                                                       : to_string(*identity.growth)};
  if (identity.period) text += fmt::format(", period {}", *identity.period);
  text += describe_motion(identity);
  if (!identity.apgcode.empty()) text += ", " + identity.apgcode;
  for (const bool ships : {true, false}) {
    if (const std::string items = list_of(identity.emits, ships, most_kinds); !items.empty())
      text += (ships ? "; emits " : "; leaves ") + items;
  }
  return text;
}

std::string describe_periodic(const Identity& identity) {
  std::string text{identity.kind == Kind::still_life ? "still life" : to_string(identity.kind)};
  if (identity.kind != Kind::still_life)
    text += fmt::format(", period {}", identity.period.value_or(0));
  text += describe_motion(identity);
  if (identity.heat) text += ", heat " + rounded(*identity.heat);
  if (!identity.apgcode.empty()) text += ", " + abbreviate(identity.apgcode);
  const auto& objects = identity.objects;
  const bool is_one_object = objects.size() == 1 && objects.front().apgcode == identity.apgcode;
  return objects.empty() || is_one_object ? text : text + "; made of " + list_of(objects);
}

std::string describe_settling(const Identity& identity) {
  const BigInt lifespan = identity.lifespan.value_or(0);
  const std::string when = "after " + describe_count(lifespan, "generation");
  // With B0 an empty grid may just flash, but under a range rule it can also grow a pattern again.
  if (identity.final_population == 0 && identity.period.value_or(1) <= 2)
    return fmt::format("settles {} to nothing", when);
  std::string text =
      fmt::format("settles {} to {} cells", when, identity.final_population.value_or(0));
  if (!identity.objects.empty()) return text + ": " + list_of(identity.objects);
  if (identity.period) text += fmt::format(", with period {}", *identity.period);
  return text;
}

std::string describe_fate(const Identity& identity) {
  switch (identity.kind) {
    case Kind::empty:
      return "empty";
    case Kind::settles:
      return describe_settling(identity);
    case Kind::grows:
      return describe_growth(identity);
    case Kind::unknown:
      return fmt::format("unknown after {} generations", identity.generations);
    default:
      return describe_periodic(identity);
  }
}

}  // namespace

std::string_view to_string(Identity::Kind kind) {
  constexpr std::array names{"empty",   "still-life", "oscillator", "spaceship",
                             "settles", "grows",      "unknown"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string to_string(const Identity& identity) {
  return (identity.name.empty() ? "" : identity.name + ": ") + describe_fate(identity);
}

std::string_view to_string(Identity::Growth growth) {
  constexpr std::array names{"gun", "puffer", "rake", "linear", "quadratic"};
  return names.at(static_cast<std::size_t>(growth));
}

std::vector<Fact> facts_of(const Identity& identity) {
  const auto whole = [](const std::optional<BigInt>& n) { return n ? n->to_string() : ""; };
  const auto share = [](std::optional<double> x) { return x ? fmt::format("{:.2f}", *x) : ""; };
  const auto span = [](const std::string& least, const std::string& most) {
    return least == most ? least : least + " to " + most;
  };
  std::vector<std::string> periods;
  for (const auto& [period, cells] : identity.cell_periods) {
    if (period != 1) periods.push_back(fmt::format("{} of period {}", cells, period));
  }
  const std::size_t all = identity.emits.size();
  std::vector<Fact> facts{
      {"Period", whole(identity.period)},
      {"Mod", whole(identity.mod)},
      {"Speed", identity.speed},
      {"Moves", identity.speed.empty() ? "" : fmt::format("({}, {})", identity.dx, identity.dy)},
      {"Emits", list_of(identity.emits, true, all)},
      {"Leaves", list_of(identity.emits, false, all)},
      {"Lifespan", whole(identity.lifespan)},
      {"Final population", whole(identity.final_population)},
      {"Population", span(whole(identity.min_population), whole(identity.max_population))},
      {"Box", identity.width ? whole(identity.width) + "x" + whole(identity.height) : ""},
      {"Symmetry", identity.symmetry},
      {"Heat", identity.heat ? rounded(*identity.heat) : ""},
      {"Temperature", share(identity.temperature)},
      {"Volatility", share(identity.volatility)},
      {"Strict volatility", share(identity.strict_volatility)},
      {"Stator", whole(identity.stator)},
      {"Rotor", periods.empty() ? whole(identity.rotor) : listed(periods, periods.size())},
      {"Rules", span(identity.min_rule, identity.max_rule)},
      {"Isotropic rules", span(identity.min_isotropic_rule, identity.max_isotropic_rule)},
      {"apgcode", identity.apgcode},
      {"Generations tried", identity.kind == Kind::unknown ? whole(identity.generations) : ""}};
  std::erase_if(facts, [](const Fact& fact) { return fact.value.empty(); });
  return facts;
}

}  // namespace lifelab
