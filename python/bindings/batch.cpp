#include <lifelab/batch.hpp>

#include "arrays.hpp"
#include "bindings.hpp"
#include "long_call.hpp"

namespace lifelab::python {
namespace {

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

Typed<array_name> run_boards(SteppingCall& call, const Typed<array_like_name>& boards,
                             const BigInt& generations, const std::optional<RuleAndGrid>& rule,
                             const std::optional<GridChoice>& grid_choice, bool history) {
  const auto frames = history ? std::optional{std::max<BigInt>(generations, 0) + 1} : std::nullopt;
  const RuleAndGrid own = setting_of(boards.object).value_or(RuleAndGrid{});
  const int states = rule.value_or(own).rule.states();
  const nb::object cells = states < own.rule.states()
                               ? package("_arrays", "with_rule")(boards.object, rule->rule)
                               : nb::borrow(boards.object);
  const nb::object batch = package("_arrays", "Batch")(cells, frames, states);
  const Grid grid = grid_of_array(
      rule, grid_choice, own.grid ? GridChoice{*own.grid} : GridChoice{Grid::Kind::torus},
      nb::cast<std::int64_t>(batch.attr("rows")), nb::cast<std::int64_t>(batch.attr("columns")));
  const Memory source{batch.attr("source")};
  const Memory target{batch.attr("target"), PyBUF_WRITABLE};
  const BatchOptions options{rule.value_or(own).rule, history, call.options};
  call.run([&] {
    run_batch(source.bytes(), target.bytes(), grid, generations, options, call.control());
  });
  return {batch.attr("finish")()};
}

}  // namespace

void bind_batch(nb::module_& module) {
  def_stepping(module, "run_batch", run_boards, "boards",
               R"(Runs each board of an array (..., rows, columns) for `n` generations.

It takes any layout and any bool or number dtype, and returns a new array of the same shape and dtype.
Each item must be a state of the rule: 0 for dead and 1 for live, under B0 too. A dtype too small
for the rule's states is widened. The other keywords are as in `run`.

rule, grid: by default Life on a torus, or those of a list of boards. 'box' gives dead edges.
history: returns generations 0 to `n` of each board, in the shape (..., n + 1, rows, columns).)",
               "boards"_a, "n"_a, "rule"_a = nb::none(), "grid"_a = nb::none(), nb::kw_only(),
               "history"_a = false);
}

}  // namespace lifelab::python
