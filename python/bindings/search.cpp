// The searches. Each returns a `Search`, an iterator that works only while it is asked for a
// result.
#include <algorithm>
#include <array>
#include <thread>
#include <utility>

#include <lifelab/search.hpp>

#include "bindings.hpp"
#include "cells.hpp"
#include "long_call.hpp"

namespace lifelab::python {

LIFELAB_ENUM(ShipSymmetry, ship_symmetry_named);

namespace {

struct SearchIterator {
  World next() {
    check_is_free(false);
    check_signals();  // `list` would not
    LongCall call{progress, "tasks"};
    const Control control = call.control_within(seconds_left);
    const auto start = std::chrono::steady_clock::now();
    user = std::this_thread::get_id();
    const std::unique_ptr<std::thread::id, void (*)(std::thread::id*)> release{
        &user, [](std::thread::id* id) { *id = {}; }};
    // Ctrl-C may be raised after a result has arrived, which is then kept for the next call.
    if (!unyielded) call.run([&] { unyielded = search.next(control); });
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    if (seconds_left) seconds_left = std::max(0.0, *seconds_left - spent.count());
    if (unyielded) return *std::exchange(unyielded, std::nullopt);
    if (search.status().is_finished) throw nb::stop_iteration();
    PyErr_SetString(PyExc_TimeoutError, "the time ran out before the search was finished");
    throw nb::python_error{};
  }

  void check_is_free(bool allows_progress_function) const {
    if (user == std::thread::id{}) return;
    if (!allows_progress_function || user != std::this_thread::get_id())
      throw Error("the search is already running");
  }

  Search search;
  std::optional<double> seconds_left;
  ProgressChoice progress;
  std::optional<World> unyielded{};
  std::thread::id user{};
};

template <typename Field>
auto from_search_status(Field field) {
  return [field](const SearchIterator& self) {
    self.check_is_free(true);
    return std::invoke(field, self.search.status());
  };
}

// A progress function often refers to its search, so the garbage collector must see this link.
int traverse_search(PyObject* self, visitproc visit, void* arg) {
  Py_VISIT(Py_TYPE(self));
  if (nb::inst_ready(self)) Py_VISIT(nb::inst_ptr<SearchIterator>(self)->progress.object.ptr());
  return 0;
}

SearchIterator iterate_search(Search search, std::optional<double> time_limit,
                              ProgressChoice progress) {
  static_cast<void>(LongCall{}.control_within(time_limit));  // checks it
  if (progress.object.is(Py_True)) progress.object = package("_progress", "Bar")("tasks");
  return {std::move(search), time_limit, std::move(progress)};
}

/// Defines `begin(options, ...)` and appends the keywords that all searches share.
template <typename... Parameters, typename... Annotations>
void def_search(nb::module_& module, const char* name,
                Search (*begin)(const SearchOptions&, Parameters...),
                const Annotations&... annotations) {
  module.def(
      name,
      [begin](Parameters... arguments, const Like<Rule>& rule, bool all, bool smallest,
              std::optional<double> time_limit,
              const std::optional<std::filesystem::path>& checkpoint, const Cell& part,
              Whole<unsigned> threads, Whole<std::uint64_t> memory, ProgressChoice progress) {
        for (const std::int64_t number : {part.x, part.y}) check_range(number, 1, 1 << 20);
        const SearchOptions options{rule,
                                    all,
                                    smallest,
                                    memory,
                                    threads,
                                    checkpoint.value_or(""),
                                    static_cast<int>(part.x),
                                    static_cast<int>(part.y)};
        return iterate_search(interruptible(true, [&] { return begin(options, arguments...); }),
                              time_limit, std::move(progress));
      },
      annotations..., "rule"_a = "B3/S23", "all"_a = false, "smallest"_a = false,
      "time_limit"_a = nb::none(), "checkpoint"_a = nb::none(), "part"_a = nb::make_tuple(1, 1),
      "threads"_a = 0, "memory"_a = 0, "progress"_a.none() = false);
}

Search begin_spaceship_search(const SearchOptions& options, const std::string& speed,
                              std::optional<Whole<int>> width,
                              std::optional<ShipSymmetry> symmetry) {
  SpaceshipQuery query = SpaceshipQuery::at_speed(speed);
  query.width = width;
  query.symmetry = symmetry;
  return search_spaceship(query, options);
}

Search begin_oscillator_search(const SearchOptions& options, Whole<int> period, const Cell& box,
                               const Cell& move, const std::string& symmetry) {
  for (const std::int64_t side : {box.x, box.y}) check_range(side, 1, 1 << 20);
  return search_oscillator(
      {period, static_cast<int>(box.x), static_cast<int>(box.y), move, symmetry}, options);
}

Search begin_still_life_search(const SearchOptions& options, Whole<std::int64_t> cells) {
  return search_still_life(cells, options);
}

SearchIterator begin_completion(const CellsArgument& fragment, Whole<int> period, Whole<int> margin,
                                std::optional<RuleAndGrid> rule, bool all, bool smallest,
                                std::optional<double> time_limit, Whole<std::uint64_t> memory,
                                ProgressChoice progress) {
  CompletionQuery query{period, margin};
  // Reading it under a two-state rule would drop the marks of the dead cells.
  if (rule && rule->rule.states() == 2) query.rule = std::exchange(rule->rule, Rule{"LifeSuper"});
  const World world = world_under(fragment.object, rule);
  return iterate_search(
      complete(world, query, {.all = all, .smallest = smallest, .memory = memory}), time_limit,
      std::move(progress));
}

void bind_search_class(nb::module_& module) {
  static const std::array<PyType_Slot, 2> slots{
      {{Py_tp_traverse, reinterpret_cast<void*>(traverse_search)}, {0, nullptr}}};
  nb::class_<SearchIterator>(
      module, "Search", nb::is_final(), nb::type_slots(slots.data()),
      R"(An iterator over the results of a search. It works only while it is asked for the next one.

It ends normally only when the search is finished, so an empty loop proves that there is none. It
raises TimeoutError at the time limit, and MemoryError. After Ctrl-C it can continue.
A result's `info` has its apgcode as the only comment, and its common name.)")
      .def(
          "__iter__", [](nb::handle self) { return self; }, nb::sig("def __iter__(self) -> Search"))
      .def("__next__", &SearchIterator::next)
      .def_prop_ro("space", from_search_status(&SearchStatus::space), "What is being searched.")
      .def_prop_ro(
          "found", from_search_status(&SearchStatus::found),
          "True after a result, False if the space has none, and None if that is not known.")
      .def_prop_ro("finished", from_search_status(&SearchStatus::is_finished),
                   "Whether it has given all its results, or has proved the last one smallest.")
      .def_prop_ro("partial", from_search_status(&SearchStatus::partial),
                   "The longest unfinished spaceship so far. The progress function may read it.");
}

}  // namespace

void bind_search(nb::module_& module) {
  bind_search_class(module);
  def_search(
      module, "search_spaceship", begin_spaceship_search,
      R"(Yields an orthogonal spaceship of any length, with a `speed` such as 'c/4' or '2c/5'.

width: the most columns that it covers; by default, ever more.
symmetry: 'none', 'odd', 'even' or 'gutter'; by default, each in turn.
all: yields every result, once up to symmetry and phase.
smallest: yields ever smaller results, ending with the smallest.
time_limit: seconds of searching before TimeoutError.
checkpoint: a file to save progress to, and to resume from. Its results are yielded first.
part: (3, 8) searches only the third of eight parts.
The other keywords are as in `run`. Progress is counted in tasks, with a total of 0.)",
      "speed"_a, "width"_a = nb::none(), "symmetry"_a = nb::none(), nb::kw_only());
  def_search(
      module, "search_oscillator", begin_oscillator_search,
      R"(Yields a pattern of exactly this period whose phases all fit in `box`, a (width, height).

With `move`, it is a spaceship that moves by that (dx, dy) in each period. `symmetry` is one of the
census's, such as 'D2_+1'. The other keywords are as in `search_spaceship`.)",
      "period"_a, "box"_a, nb::kw_only(), "move"_a = nb::make_tuple(0, 0), "symmetry"_a = "C1");
  def_search(module, "search_still_life", begin_still_life_search,
             "Yields a strict still life of exactly this many cells.\n\n"
             "The keywords are as in `search_spaceship`.",
             "cells"_a, nb::kw_only());
  module.def(
      "complete", begin_completion, "fragment"_a, nb::kw_only(), "period"_a = 1,
      "margin"_a = CompletionQuery{}.margin, "rule"_a = nb::none(), "all"_a = false,
      "smallest"_a = false, "time_limit"_a = nb::none(), "memory"_a = 0,
      "progress"_a.none() = false,
      R"(Yields a still life, or an oscillator of exactly `period`, that contains the fragment.

The fragment's live cells are live in it, and under LifeHistory its cells in state 4 are dead. It
keeps the fragment's position and phase, and stays within `margin` cells of its bounds.
The other keywords are as in `search_spaceship`.)");
}

}  // namespace lifelab::python
