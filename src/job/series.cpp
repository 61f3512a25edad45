#include <algorithm>
#include <bit>

#include <lifelab/plot.hpp>

#include "job/observed_run.hpp"
#include "render/figure.hpp"
#include "support/big_math.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"
#include "world/background.hpp"

namespace lifelab {
namespace {

constexpr int longest_complete_series = 10'000;
constexpr unsigned wanted_samples = 1000;

/// The generations to the next sample. HashLife is fastest with a power of two, which also samples
/// the most common oscillators in the same phase.
BigInt step_after(const BigInt& done, const BigInt& generations, const SeriesOptions& options) {
  if (options.step != 0) return options.step;
  if (generations <= longest_complete_series) return 1;
  if (!options.logarithmic) return BigInt{1} << ((generations - 1) / wanted_samples).bit_width();
  const std::size_t per_doubling =
      std::bit_floor(std::max<std::size_t>(wanted_samples / generations.bit_width(), 1));
  const std::size_t bits = (done / per_doubling).bit_width();
  return BigInt{1} << (std::max<std::size_t>(bits, 1) - 1);
}

}  // namespace

std::vector<Sample> population_series(const World& world, const BigInt& generations,
                                      const SeriesOptions& options, const Control& control) {
  if (options.step != 0 && count_stops(generations, options.step) > limits::samples) {
    throw TooLarge(fmt::format(
        "{} samples are too many: the limit is {}; choose fewer generations or a larger step",
        abbreviate(count_stops(generations, options.step).to_string()), limits::samples));
  }
  ObservedRun observed{world, generations, options.simulation, control};
  std::vector<Sample> series;
  do {
    const World now = world.with_generation(observed.simulation().generation());
    series.push_back(
        {now.generation(), against_background(now, observed.simulation().population())});
    if (options.on_populations && world.rule().states() > 2)
      options.on_populations(observed.simulation().world().populations());
  } while (observed.advance(step_after(observed.done(), generations, options)) != 0);
  return series;
}

}  // namespace lifelab
