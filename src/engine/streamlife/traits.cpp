#include "engine/hashlife/hashlife.hpp"
#include "engine/streamlife/layered_worker.hpp"
#include "engine/streamlife/streamlife.hpp"
#include "engine/streamlife/traffic.hpp"

namespace lifelab {
namespace {

std::unique_ptr<EngineBase> make_streamlife(const StateTree& cells, const EngineContext& context) {
  constexpr hashlife::WorkerKind layered{.make = hashlife::make_worker<streamlife::LayeredWorker>,
                                         .takes_notes = true};
  return std::make_unique<HashLifeEngine>(cells, context, layered);
}

std::optional<Pace> takes_over_from_hashlife(EngineBase& parent, const BigInt& remaining,
                                             const EngineContext& context) {
  // A smaller step is too quick to be worth sampling.
  constexpr double least_step_work = 2e4;
  // StreamLife starts with an empty cache, and gains little in its first steps. So the work that
  // HashLife has left must be this many times the work that would be discarded.
  constexpr double least_work_left = 5;
  constexpr int samples = 64;
  auto& engine = static_cast<HashLifeEngine&>(parent);
  const hashlife::WorkLog& work = engine.work();
  const bool has_much_to_gain =
      work.last_step() >= least_step_work && work.has_stalled() &&
      remaining.to_double() * work.per_generation() >= least_work_left * work.whole();
  if (!has_much_to_gain ||
      !streamlife::has_much_traffic(engine.sample_last_step(samples), engine.store(), context))
    return std::nullopt;
  return engine.pace();
}

}  // namespace

constinit const EngineTraits streamlife_traits{
    .make = make_streamlife,
    .runs = HashLifeEngine::runs,
    .what_it_runs = HashLifeEngine::what_it_runs,
    .learns = true,
    .variant_of = &hashlife_traits,
    .takes_over = takes_over_from_hashlife,
};

}  // namespace lifelab
