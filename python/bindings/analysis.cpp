// Stability, identification, trials and predecessors. Their results are the classes of
// `_records.py`.
#include <random>

#include <lifelab/checkpointed_run.hpp>
#include <lifelab/predecessor.hpp>
#include <lifelab/synthesis.hpp>
#include <lifelab/trials.hpp>

#include "bindings.hpp"
#include "cells.hpp"
#include "long_call.hpp"

namespace lifelab::python {

LIFELAB_RECORD(Emission, it.apgcode, it.dx, it.dy, it.count, it.name);
LIFELAB_RECORD(Trial, it.density, it.seed, it.generation, it.period, it.population,
               it.final_density);

template <>
struct Conversion<Identity> {
  static constexpr auto name = const_name("lifelab._records.Identity");
  static nb::object to(const Identity& it) {
    const auto growth =
        it.growth ? std::optional<std::string>{to_string(*it.growth)} : std::nullopt;
    nb::object identity =
        record("Identity", to_string(it), std::string{to_string(it.kind)}, it.period, it.dx, it.dy,
               it.speed, it.heat, it.apgcode, it.name, it.lifespan, it.final_population, it.objects,
               it.generations, growth, it.emits);
    const auto set = [&](const char* key, const auto& value) {
      identity.attr("__dict__")[key] = to_python(value);  // the class is frozen
    };
    it.for_each_statistic(set);
    set("period_map", it.period_map);
    return identity;
  }
};

LIFELAB_RECORD(SynthesisCheck, it.gliders, it.others, it.loose_cells, it.from_afar, it.obstacle,
               it.makes, it.world, it.parts);

namespace {

constexpr auto densities_name = const_name("float | collections.abc.Iterable[float]");

Typed<const_name("lifelab._records.Outcome")> stabilise(
    SteppingCall& call, const CellsArgument& cells, const BigInt& limit,
    const std::optional<RuleAndGrid>& rule,
    const std::optional<std::filesystem::path>& checkpoint) {
  const Board* const given = instance<Board>(cells.object);
  const auto board = given != nullptr ? std::optional{board_under(*given, rule)} : std::nullopt;
  const World world =
      board && !checkpoint ? board->literal_world() : world_under(cells.object, rule);
  const auto [end, period] = call.run([&] {
    CheckpointedRun run{world, limit, {checkpoint.value_or(""), true, call.options}};
    run.finish(call.control());
    return Outcome{run.simulation().world(), run.period()};
  });
  return {board ? record("Outcome", board->with_cells_of(end), period)
                : record("Outcome", end, period)};
}

Identity identify_world(SteppingCall& call, const CellsArgument& cells, const BigInt& limit,
                        const std::optional<RuleAndGrid>& rule, std::optional<double> time_limit) {
  const Control control = call.control_within(time_limit);
  const World world = world_under(cells.object, rule);
  return call.run([&] { return identify(world, limit, call.options, control); });
}

SynthesisCheck check_recipe(SteppingCall& call, const CellsArgument& cells, const BigInt& limit,
                            const std::optional<RuleAndGrid>& rule) {
  const World recipe = world_under(cells.object, rule);
  return call.run([&] { return check_synthesis(recipe, limit, call.options, call.control()); });
}

std::vector<double> densities_of(nb::handle object) {
  const bool is_several = nb::isinstance<nb::iterable>(object);
  std::vector<double> densities;
  for (const nb::handle item : is_several ? nb::borrow(object) : nb::make_tuple(object)) {
    if (!nb::try_cast(item, densities.emplace_back())) refuse(item, "a density");
  }
  return densities;
}

std::vector<Trial> trials_of(SteppingCall& call, Whole<std::int64_t> width,
                             Whole<std::int64_t> height, Whole<std::uint64_t> trials,
                             const Typed<densities_name>& densities,
                             std::optional<Whole<std::uint64_t>> seed, const RuleAndGrid& rule,
                             const GridChoice& grid, const BigInt& limit) {
  const Experiment experiment{.width = width,
                              .height = height,
                              .rule = rule.rule,
                              .grid = chosen_grid(rule, grid, width, height),
                              .densities = densities_of(densities.object),
                              .trials = trials,
                              .seed = seed ? seed->value : std::random_device{}(),
                              .limit = limit};
  return call.run([&] { return run_trials(experiment, call.options, call.control()); });
}

std::optional<World> predecessor_of(const CellsArgument& cells, const BigInt& generations,
                                    std::optional<Whole<std::int64_t>> margin, bool smallest,
                                    bool closest, const std::optional<RuleAndGrid>& rule,
                                    std::optional<double> time_limit) try {
  LongCall call;
  const Control control = call.control_within(closest ? time_limit.value_or(10) : time_limit);
  const World world = world_under(cells.object, rule);
  return call.run([&] {
    return predecessor(world, generations, {margin, smallest, closest}, control);
  });
} catch (const StoppedError&) {
  PyErr_SetString(PyExc_TimeoutError,
                  "the time ran out; whether there is a predecessor is not known");
  throw nb::python_error{};
}

std::optional<Board> predecessor_of_board(const Board& board, const BigInt& generations,
                                          std::optional<Whole<std::int64_t>> margin, bool smallest,
                                          bool closest, const std::optional<RuleAndGrid>& rule,
                                          std::optional<double> time_limit) {
  const auto found =
      predecessor_of({nb::cast(board)}, generations, margin, smallest, closest, rule, time_limit);
  return found ? std::optional{Board{*found}} : std::nullopt;
}

}  // namespace

void bind_analysis(nb::module_& module) {
  def_stepping(module, "run_until_stable", stabilise, "generations",
               R"(Runs until the world is stable, for at most `limit` generations.

On a finite grid that is the first generation whose cells occur again. On the plane it is the first
one made only of still lifes, oscillators and spaceships that never meet again. The keywords are
as in `run`.)",
               "world"_a, "limit"_a = default_limit, nb::kw_only(), "rule"_a = nb::none(),
               "checkpoint"_a = nb::none());
  module.def(
      "apgcode",
      [](const Like<World>& world, const BigInt& limit) {
        return interruptible(true, [=] { return apgcode(world, limit); });
      },
      "world"_a, "limit"_a = 10'000,
      R"(The apgcode of a still life, an oscillator or a spaceship, as it runs on the plane.

It is much faster than `identify`. Raises ValueError unless the shape recurs within `limit`
generations. `from_text` reads an apgcode.)");
  def_stepping(module, "identify", identify_world, "generations",
               R"(Identifies a pattern by running it for at most `limit` generations.

The kind is 'unknown' if nothing is proved by then, or within `time_limit` seconds. The other
keywords are as in `run`.)",
               "world"_a, "limit"_a = default_limit, nb::kw_only(), "rule"_a = nb::none(),
               "time_limit"_a = nb::none());
  def_stepping(module, "check_synthesis", check_recipe, "generations",
               "Counts a recipe's gliders, checks that they can come from afar, and runs it.",
               "world"_a, "limit"_a = default_limit, nb::kw_only(), "rule"_a = nb::none());
  def_stepping(module, "run_trials", trials_of, "trials",
               R"(Runs `trials` random rectangles for each density until they are stable.

`pandas.DataFrame(result)` makes a table. The seeds count up from `seed`, which is random by default.
`grid` may be 'box' or 'torus' for a grid of the rectangle's size.)",
               "width"_a, "height"_a, "trials"_a, "densities"_a = 0.5, nb::kw_only(),
               "seed"_a = nb::none(), "rule"_a = "B3/S23", "grid"_a = "plane",
               "limit"_a = default_limit);
  const auto def_predecessor = [&](auto function, const char* doc) {
    module.def("predecessor", function, "world"_a, "n"_a = 1, nb::kw_only(),
               "margin"_a = nb::none(), "smallest"_a = false, "closest"_a = false,
               "rule"_a = nb::none(), "time_limit"_a = nb::none(), doc);
  };
  def_predecessor(predecessor_of_board,
                  "A board that becomes exactly this one in `n` generations, or None.");
  def_predecessor(
      predecessor_of,
      R"(A world that becomes exactly this one in `n` generations, or None if there is none.

The search covers `margin` cells around the world's bounds: by default `n` + 2, or all of a finite
grid. It may take very long, and raises TimeoutError after `time_limit` seconds.

smallest: gives the one with the fewest cells. At the time limit it gives the best so far, and warns
that this is not proved smallest.
closest: gives the world that ends up with the fewest wrong cells by the time limit, which is 10
seconds by default. It warns with their count, unless that is 0.)");
}

}  // namespace lifelab::python
