#include <lifelab/predecessor.hpp>

#include "bindings.hpp"
#include "cells.hpp"
#include "long_call.hpp"

namespace lifelab::python {
namespace {

std::optional<World> predecessor_of(const CellsArgument& cells, const BigInt& generations,
                                    std::optional<Whole<std::int64_t>> margin,
                                    const std::optional<RuleAndGrid>& rule,
                                    std::optional<double> time_limit) {
  LongCall call;
  const Control control = call.control_within(time_limit);
  const World world = world_under(cells.object, rule);
  PredecessorOptions options;
  if (margin) options.margin = *margin;
  try {
    return call.run([&] { return predecessor(world, generations, options, control); });
  } catch (const StoppedError&) {
    PyErr_SetString(PyExc_TimeoutError,
                    "the time ran out; whether there is a predecessor is not known");
    throw nb::python_error{};
  }
}

std::optional<Board> predecessor_of_board(const Board& board, const BigInt& generations,
                                          std::optional<Whole<std::int64_t>> margin,
                                          const std::optional<RuleAndGrid>& rule,
                                          std::optional<double> time_limit) {
  const auto found = predecessor_of({nb::cast(board)}, generations, margin, rule, time_limit);
  return found ? std::optional{Board{*found}} : std::nullopt;
}

}  // namespace

void bind_predecessor(nb::module_& module) {
  module.def("predecessor", predecessor_of_board, "world"_a, "n"_a = 1, nb::kw_only(),
             "margin"_a = nb::none(), "rule"_a = nb::none(), "time_limit"_a = nb::none(),
             "A board that becomes exactly this one in `n` generations, or None.");
  module.def("predecessor", predecessor_of, "world"_a, "n"_a = 1, nb::kw_only(),
             "margin"_a = nb::none(), "rule"_a = nb::none(), "time_limit"_a = nb::none(),
             R"(A world that becomes exactly this one in `n` generations, or None if there is none.

It is sought within `margin` cells of the world's bounds: by default `n` + 2, or all of a finite
grid. The search may take very long, and raises TimeoutError after `time_limit` seconds.)");
}

}  // namespace lifelab::python
