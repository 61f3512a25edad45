// Collisions and glider syntheses. The results are classes of `_records.py`.
#include <lifelab/collisions.hpp>
#include <lifelab/synthesis.hpp>

#include "bindings.hpp"
#include "cells.hpp"
#include "long_call.hpp"

namespace lifelab::python {

LIFELAB_RECORD(Collision, it.angle, it.contact, it.lifespan, it.result, it.objects, it.world);

namespace {

std::vector<Collision> collisions_of(const CellsArgument& a, const CellsArgument& b,
                                     const std::optional<CellsArgument>& result,
                                     const std::optional<CellsArgument>& contains,
                                     Whole<std::int64_t> limit,
                                     const std::optional<RuleAndGrid>& rule,
                                     Whole<unsigned> threads, const ProgressChoice& progress) {
  const auto filter = [&](const std::optional<CellsArgument>& cells) -> std::optional<World> {
    if (!cells) return std::nullopt;
    const bool is_nothing =
        nb::isinstance<nb::str>(cells->object) && cells->object.equal(nb::str("nothing"));
    return is_nothing ? World{} : world_under(cells->object, rule);
  };
  const CollisionOptions options{filter(result), filter(contains), limit, threads};
  const World first = world_under(a.object, rule);
  const World second = world_under(b.object, rule);
  LongCall call{progress, "collisions"};
  return call.run([&] { return collisions(first, second, options, call.control()); });
}

World sheet_of(
    const Typed<const_name("collections.abc.Iterable[lifelab._records.Collision]")>& all) {
  std::vector<Collision> list;
  for (const nb::handle item : all.object) {
    if (!nb::hasattr(item, "contact")) refuse(item, "a Collision");
    list.push_back({.world = from_python<Like<World>>(item.attr("world")),
                    .result = from_python<std::string>(item.attr("result"))});
    if (std::int64_t lifespan = 0; nb::try_cast(item.attr("lifespan"), lifespan))
      list.back().lifespan = lifespan;
  }
  LongCall call;
  return call.run([&] { return collision_sheet(list, call.control()); });
}

std::optional<World> synthesis_of(const CellsArgument& cells, Whole<int> gliders,
                                  const std::optional<RuleAndGrid>& rule,
                                  std::optional<double> time_limit, Whole<unsigned> threads,
                                  const ProgressChoice& progress) try {
  LongCall call{progress, "batches"};
  const Control control = call.control_within(time_limit);
  const World target = world_under(cells.object, rule);
  return call.run([&] { return synthesize(target, {gliders, threads}, control); });
} catch (const StoppedError&) {
  PyErr_SetString(PyExc_TimeoutError,
                  "the time ran out; whether there is a synthesis is not known");
  throw nb::python_error{};
}

}  // namespace

void bind_collisions(nb::module_& module) {
  module.def("collisions", collisions_of, "a"_a, "b"_a, nb::kw_only(), "result"_a = nb::none(),
             "contains"_a = nb::none(), "limit"_a = CollisionOptions{}.limit, "rule"_a = nb::none(),
             "threads"_a = 0, "progress"_a.none() = false,
             R"(Every distinct way in which a spaceship can hit another one or a periodic object.

`result` keeps the collisions that leave just the objects of that pattern, or 'nothing'; `contains`
keeps those that leave at least its objects. One that lasts over `limit` generations is unsettled.)");
  module.def("collision_sheet", sheet_of, "collisions"_a,
             R"(Up to 1,000 collisions in one world, numbered from 1, that never disturb each other.

The labels are marks of the rule's History form. Collisions that do not settle are left out.)");
  module.def("synthesize", synthesis_of, "target"_a, "gliders"_a = 3, nb::kw_only(),
             "rule"_a = nb::none(), "time_limit"_a = nb::none(), "threads"_a = 0,
             "progress"_a.none() = false,
             R"(The fewest gliders from afar that become exactly `target`, or None if none is found.

It tries up to `gliders` of them, where two collide first, each other one joins in at most 256
generations after the one before, and the target appears at most 512 after the last contact. With
four that takes days, so give a `time_limit` in seconds, after which it raises TimeoutError.)");
}

}  // namespace lifelab::python
