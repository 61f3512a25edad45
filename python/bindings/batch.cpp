#include <algorithm>
#include <random>

#include <lifelab/batch.hpp>

#include "arrays.hpp"
#include "bindings.hpp"
#include "long_call.hpp"

namespace lifelab::python {

template <>
struct Conversion<Measure> {
  static constexpr auto name = const_name("lifelab._types.Measure");
  static Measure from(nb::handle object) {
    if (!nb::isinstance<nb::str>(object)) refuse(object, "'population' or 'changed'");
    const auto word = from_python<std::string>(object.attr("lower")());
    if (word != "population" && word != "changed")
      throw Error("the measure must be 'population' or 'changed'");
    return word == "changed" ? Measure::changed : Measure::population;
  }
};

namespace {

using RuleOrRules = Typed<const_name("Rule | str | typing.SupportsIndex | lifelab._types.Rules")>;

/// The rule and the grid of a board or a world, or of those in a list. Arrays have neither.
std::optional<RuleAndGrid> setting_of(nb::handle boards) {
  if (const Board* board = instance<Board>(boards)) return {{board->rule(), board->grid()}};
  if (const World* world = instance<World>(boards)) return {{world->rule(), world->grid()}};
  if (!nb::isinstance<nb::list>(boards) && !nb::isinstance<nb::tuple>(boards)) return std::nullopt;
  std::optional<RuleAndGrid> shared;
  for (const nb::handle item : boards) {
    const auto own = setting_of(item);
    if (own && shared && (own->rule != shared->rule || own->grid != shared->grid))
      throw Error("the boards of a batch must have one shape, rule and grid");
    if (own) shared = own;
  }
  return shared;
}

/// The rules at the positions in an array of int64.
std::vector<Rule> rules_at(const std::vector<Rule>& rules, nb::handle positions) {
  const Memory memory{positions};
  std::vector<Rule> chosen(memory.bytes().size() / sizeof(std::int64_t));
  const auto* position = reinterpret_cast<const std::int64_t*>(memory.bytes().data());
  for (Rule& rule : chosen) rule = rules[*position++];
  return chosen;
}

/// Fills in the options' rules from `given`, which may be none, one or many.
Typed<array_name> run_with_rules(SteppingCall& call, nb::handle boards, const BigInt& generations,
                                 nb::handle given, const std::optional<GridChoice>& grid_choice,
                                 BatchOptions options) {
  const RuleAndGrid own = setting_of(boards).value_or(RuleAndGrid{});
  const nb::object many = package("_arrays", "flat_rules")(given);
  const auto rule = from_python<std::optional<RuleAndGrid>>(many.is_none() ? given : nb::none());
  if (!many.is_none()) options.rules = rules_in(many[0]);
  options.rule = options.rules.empty() ? rule.value_or(own).rule
                                       : std::ranges::max(options.rules, {}, &Rule::states);
  const int states = options.rule.states();
  const nb::object cells = states < own.rule.states()
                               ? package("_arrays", "with_rule")(boards, options.rule)
                               : nb::borrow(boards);
  const auto frames = options.history || options.measure
                          ? std::optional{std::max<BigInt>(generations, 0) + 1}
                          : std::nullopt;
  const nb::object batch = package("_arrays", "Batch")(
      cells, frames, states, many.is_none() ? many : many[1], options.measure.has_value());
  if (const nb::object order = batch.attr("rule_order"); !order.is_none())
    options.rules = rules_at(options.rules, order);
  const Grid grid = grid_of_array(
      rule, grid_choice, own.grid ? GridChoice{*own.grid} : GridChoice{Grid::Kind::torus},
      nb::cast<std::int64_t>(batch.attr("rows")), nb::cast<std::int64_t>(batch.attr("columns")));
  const Memory source{batch.attr("source")};
  const Memory target{batch.attr("target"), PyBUF_WRITABLE};
  const std::span bytes = target.bytes();
  const std::span numbers{reinterpret_cast<std::int32_t*>(bytes.data()), bytes.size() / 4};
  call.run([&] {
    options.measure ? run_batch(source.bytes(), numbers, grid, generations, options, call.control())
                    : run_batch(source.bytes(), bytes, grid, generations, options, call.control());
  });
  return {batch.attr("finish")()};
}

Typed<array_name> run_boards(SteppingCall& call, const Typed<array_like_name>& boards,
                             const BigInt& generations, const RuleOrRules& rule,
                             const std::optional<GridChoice>& grid, const RuleOrRules& rules,
                             bool history, std::optional<Measure> measure, double noise,
                             double update_probability, std::optional<Whole<std::uint64_t>> seed) {
  if (!rule.object.is_none() && !rules.object.is_none())
    throw nb::type_error("give either rule or rules, not both");
  const bool needs_seed = !seed && (noise > 0 || update_probability < 1);
  return run_with_rules(
      call, boards.object, generations, rules.object.is_none() ? rule.object : rules.object, grid,
      {.history = history,
       .simulation = call.options,
       .measure = measure,
       .update_probability = update_probability,
       .noise = noise,
       .seed = needs_seed ? std::random_device{}() : seed.value_or(Whole<std::uint64_t>{}).value});
}

}  // namespace

std::vector<Rule> rules_in(nb::handle items) {
  std::vector<Rule> rules;
  rules.reserve(nb::len_hint(items));
  std::map<std::string, Rule> parsed;  // a name may need a search for its file
  for (const nb::handle item : items) {
    if (const Rule* rule = instance<Rule>(item)) {
      rules.push_back(*rule);
    } else if (nb::isinstance<nb::str>(item)) {
      check_signals();
      const auto text = from_python<std::string>(item);
      rules.push_back(parsed.try_emplace(text, text).first->second);
    } else {
      if (PyBool_Check(item.ptr()) || PyIndex_Check(item.ptr()) == 0)
        refuse(item, "a Rule, its text or its index");
      rules.push_back(Rule::from_index(from_python<Whole<std::int64_t>>(item)));
    }
  }
  return rules;
}

void bind_batch(nb::module_& module) {
  def_stepping(module, "run_batch", run_boards, "boards",
               R"(Runs each board of an array (..., rows, columns) for `n` generations.

It takes any layout and any bool or number dtype, and returns a new array of the same shape and dtype.
Each item must be a state of the rule: 0 for dead and 1 for live, under B0 too. A dtype too small
for the rule's states is widened. The other keywords are as in `run`.

rule, grid: by default Life on a torus, or those of a list of boards. 'box' gives dead edges.
rules: a list or array of rules, their text or their indices (see `Rule.from_index`), which may also
    be given as `rule`. Its shape is broadcast against the boards' leading dimensions.
history: returns generations 0 to `n` of each board, in the shape (..., n + 1, rows, columns).
measure: returns an int32 for each generation instead, in the shape (..., n + 1). 'population' counts
    the nonzero cells, and 'changed' those that differ from the generation before (0 at first).
update_probability: the chance that a cell follows the rule in a generation, and does not just stay.
noise: the chance that a cell then flips: 0 becomes 1, and any other state becomes 0.
seed: fixes both, on any machine; lifelab/batch.hpp has the formula. Each board gets its own random
    numbers, by its position in the batch. Use a new seed to continue a run. It is random by default.

The 'gpu' engine takes only one rule, and no measure or randomness.)",
               "boards"_a, "n"_a, "rule"_a = nb::none(), "grid"_a = nb::none(), nb::kw_only(),
               "rules"_a = nb::none(), "history"_a = false, "measure"_a = nb::none(),
               "noise"_a = 0.0, "update_probability"_a = 1.0, "seed"_a = nb::none());
}

}  // namespace lifelab::python
