#include <atomic>

#include <lifelab/checkpointed_run.hpp>

#include "bindings.hpp"
#include "cells.hpp"
#include "long_call.hpp"

namespace lifelab::python {
namespace {

/// Differs between a process and its child after `os.fork`.
std::atomic<unsigned> forks = 0;

/// A `Simulation` that rejects concurrent calls, and still works in a forked child.
class GuardedSimulation {
 public:
  GuardedSimulation(const World& world, const SimulationOptions& options)
      : options_(options),
        simulation_(LongCall{}.run([&] { return std::make_unique<Simulation>(world, options); })) {}
  GuardedSimulation(const GuardedSimulation&) = delete;
  GuardedSimulation& operator=(const GuardedSimulation&) = delete;
  ~GuardedSimulation() {
    if (forks_ != forks) abandon();
  }

  /// Calls `work(simulation)` without the GIL, which is what guards `is_busy_`.
  template <typename Work>
  auto use(LongCall& call, const Work& work) {
    if (is_busy_) {
      throw Error(
          "the simulation is in use, by another thread or by the call that is reporting "
          "its progress");
    }
    const Occupation occupation{is_busy_};
    return call.run([&] {
      if (forks_ != forks) restart();
      return work(*simulation_);
    });
  }

  [[nodiscard]] bool is_busy() const { return is_busy_; }

 private:
  struct Occupation {
    explicit Occupation(bool& flag) : is_busy(flag) { is_busy = true; }
    ~Occupation() { is_busy = false; }
    bool& is_busy;
  };

  /// Its threads do not exist after a fork, and its destructor would wait for them.
  void abandon() { static_cast<void>(simulation_.release()); }

  void restart() {
    auto fresh = std::make_unique<Simulation>(simulation_->world(), options_);
    abandon();
    simulation_ = std::move(fresh);
    forks_ = forks;
  }

  SimulationOptions options_;
  std::unique_ptr<Simulation> simulation_;
  unsigned forks_ = forks;
  bool is_busy_ = false;
};

World run_from(SteppingCall& call, const World& world, const BigInt& generations,
               const std::optional<std::filesystem::path>& checkpoint) {
  return call.run([&] {
    CheckpointedRun run{world, generations, {checkpoint.value_or(""), false, call.options}};
    run.finish(call.control());
    call.control().report({run.done(), generations});
    call.poll();
    return run.simulation().world();
  });
}

World run_world(SteppingCall& call, const CellsArgument& cells, const BigInt& generations,
                const std::optional<RuleAndGrid>& rule,
                const std::optional<std::filesystem::path>& checkpoint) {
  return run_from(call, world_under(cells.object, rule), generations, checkpoint);
}

Board run_board(SteppingCall& call, const Board& given, const BigInt& generations,
                const std::optional<RuleAndGrid>& rule,
                const std::optional<std::filesystem::path>& checkpoint) {
  const Board board = board_under(given, rule);
  return board.with_cells_of(
      run_from(call, checkpoint ? board.world() : board.literal_world(), generations, checkpoint));
}

template <typename Result>
auto asking(Result (Simulation::*question)() const) {
  return [question](GuardedSimulation& self) {
    LongCall call;
    return self.use(call, [&](const Simulation& simulation) { return (simulation.*question)(); });
  };
}

std::string describe_simulation(GuardedSimulation& simulation) {
  if (simulation.is_busy()) return "<Simulation, in use>";
  return "<Simulation at generation " + asking(&Simulation::generation)(simulation).to_string() +
         ">";
}

void bind_class(nb::module_& module) {
  nb::class_<GuardedSimulation>(
      module, "Simulation", nb::is_final(),
      "A running world. It keeps its engine between calls, so many small steps cost little more "
      "than\none large step. While one call is running, any other raises ValueError.\n\n"
      "After a fork, the child can use a simulation that was not running at the time.")
      .def(
          "__init__",
          [](GuardedSimulation* self, const CellsArgument& cells,
             const std::optional<RuleAndGrid>& rule, Engine engine, Whole<unsigned> threads,
             Whole<std::uint64_t> memory) {
            new (self)
                GuardedSimulation{world_under(cells.object, rule), {engine, threads, memory}};
          },
          "world"_a, nb::kw_only(), "rule"_a = nb::none(), "engine"_a = "auto", "threads"_a = 0,
          "memory"_a = 0, "The keywords are as in `run`.")
      .def(
          "advance",
          [](GuardedSimulation& self, const BigInt& generations, const ProgressChoice& progress) {
            LongCall call{progress, "generations"};
            return self.use(call, [&](Simulation& own) {
              BigInt done = own.advance(generations, call.control());
              call.control().report({done, generations});  // so that a bar shows the end
              return done;
            });
          },
          "n"_a = 1, nb::kw_only(), "progress"_a.none() = false,
          "Advances by `n` generations, and returns that number.\n\n"
          "After Ctrl-C or an error the simulation is at a whole generation, and can continue.")
      .def_prop_ro("world", asking(&Simulation::world), "The current world.")
      .def_prop_ro("generation", asking(&Simulation::generation), "The current generation.")
      .def_prop_ro("population", asking(&Simulation::population), "The number of live cells.")
      .def_prop_ro("bounds", asking(&Simulation::bounds), "The bounds of the live cells.")
      .def_prop_ro("engine", asking(&Simulation::engine), "The engine in use; never 'auto'.")
      .def("__repr__", describe_simulation)
      .def(
          "__reduce__",
          [](const GuardedSimulation& /*self*/) {
            throw nb::type_error("a Simulation cannot be pickled or copied, but its world can");
          },
          nb::sig("def __reduce__(self) -> typing.NoReturn"));
}

}  // namespace

void bind_simulation(nb::module_& module) {
  if (const nb::module_ os = nb::module_::import_("os"); nb::hasattr(os, "register_at_fork"))
    os.attr("register_at_fork")("after_in_child"_a = nb::cpp_function([] { ++forks; }));
  bind_class(module);
  def_stepping(module, "run", run_board, "generations", "A new board, `n` generations later.",
               "world"_a, "n"_a, nb::kw_only(), "rule"_a = nb::none(), "checkpoint"_a = nb::none());
  def_stepping(module, "run", run_world, "generations",
               R"(The world `n` generations later. `n` may be of any size.

rule: replaces the world's own.
checkpoint: a file to save progress to, also on Ctrl-C, and to resume from.
engine: 'auto', 'reference', 'dense', 'tiles', 'hashlife', 'streamlife' or 'gpu'. All give the same result.
threads: the maximum number; 0 means one per core.
memory: the engine's limit in bytes; 0 means 3/4 of the available memory.
progress: True for a tqdm bar, or a function of (done, total), called up to ten times a second.)",
               "world"_a, "n"_a, nb::kw_only(), "rule"_a = nb::none(), "checkpoint"_a = nb::none());
  module.def(
      "next_generation",
      [](const Board& board, const std::optional<RuleAndGrid>& rule) {
        SteppingCall call;
        return run_board(call, board, 1, rule, std::nullopt);
      },
      "world"_a, nb::kw_only(), "rule"_a = nb::none(), "A new board, one generation later.");
  module.def(
      "next_generation",
      [](const CellsArgument& cells, const std::optional<RuleAndGrid>& rule) {
        SteppingCall call;
        return run_world(call, cells, 1, rule, std::nullopt);
      },
      "world"_a, nb::kw_only(), "rule"_a = nb::none(),
      "The world one generation later, under `rule` if that is given.");
}

}  // namespace lifelab::python
