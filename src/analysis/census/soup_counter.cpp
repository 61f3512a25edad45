#include "analysis/census/soup_counter.hpp"

#include <algorithm>
#include <mutex>
#include <set>
#include <utility>

#include "analysis/census/replicators.hpp"
#include "analysis/objects/objects.hpp"
#include "kernel/dispatch.hpp"
#include "support/side_by_side.hpp"

namespace lifelab {
namespace {

constexpr SimulationOptions soup_engine{.threads = 1};  // the census already uses every core

std::int64_t largest_population(const SoupSize& size) {
  return std::max<std::int64_t>(50'000, 8 * size.width * size.height);
}

bool fits_arena(const SoupSymmetry& symmetry) {
  const int copies_across = symmetry.maps[0] != nullptr ? 2 : 1;
  return copies_across * std::max(symmetry.size.width, symmetry.size.height) <= 256;
}

/// Stability is detected only some time after it begins, so the search goes well past the limit.
BigInt search_limit(std::int64_t limit) { return BigInt{limit} * 3 / 2 + 2048; }

std::int64_t lifespan_of(const SoupFamily& family, const Census::Lifespan& contender) {
  const AnalysisContext context{{.engine = Engine::tiles, .threads = 1}, {}};
  // Most soups are detected as stable soon after they stabilize.
  const std::int64_t lead = std::min<std::int64_t>(contender.lifespan, 256);
  std::vector<World> known{family.world(contender.soup)};
  if (lead < contender.lifespan)
    known.push_back(context.run(known.back(), contender.lifespan - lead));
  known.push_back(context.run(known.back(), lead));
  Settling settling{std::move(known), {.limit = search_limit(family.limit)}, context};
  settling.search();
  return settling.is_stable() ? settling.world().generation().to_int64() : contender.lifespan;
}

/// The codes of the growing objects. If they cannot be run alone, the whole soup is used instead.
std::set<std::string> kinds_of_growth(const Growth& growth, const AnalysisContext& context) {
  if (!growth.is_linear) return {};
  const std::vector<std::string> codes = growth_codes(growth, context);
  if (codes.empty()) return {common_growth_code(growth, context)};
  return {codes.begin(), codes.end()};
}

}  // namespace

World SoupFamily::world(std::uint64_t number) const {
  return symmetry.world(soup_name(seed, number)).with_rule(rule);
}

SoupCounter::SoupCounter(SoupFamily family, const Kernel& kernel)
    : family_(std::move(family)), catalogue_(family_.rule) {
  if (is_two_state_3x3(family_.rule) && fits_arena(family_.symmetry))
    runner_.emplace(kernel, family_.rule, catalogue_);
}

void SoupCounter::count(std::uint64_t number, std::int64_t lifespan_to_match,
                        const std::stop_token& stop) {
  if (!runner_ ||
      !runner_->run(family_.symmetry.cells(soup_name(family_.seed, number)), family_.limit, stop)) {
    return count_in_general(number, stop);
  }
  for (const Catalogue::Object object : runner_->objects()) add(object, 1, number);
  if (runner_->generation() >= lifespan_to_match)
    tally_.contenders.push_back({number, runner_->generation()});
  ++tally_.soups;
}

void SoupCounter::count_in_general(std::uint64_t number, const std::stop_token& stop) {
  const AnalysisContext context{soup_engine, {stop}};
  Settling settling{{family_.world(number)},
                    {.limit = search_limit(family_.limit),
                     .largest = largest_population(family_.size),
                     .look_work = 0x1p18},
                    context};
  // What is irregular at the limit is not stable by then. But with a low limit, growth may well
  // begin before the search ends.
  ReplicatorWatch replicators{
      std::clamp<BigInt>(1 << 16, family_.limit, search_limit(family_.limit)), context};
  settling.search(std::bind_front(&ReplicatorWatch::sees_no_end, &replicators));
  std::optional<ObjectCounts> objects;
  std::set<std::string> codes;
  try {
    if (settling.is_stable() && settling.world().generation() <= family_.limit)
      objects = objects_of(settling);
    if (settling.growth()) codes = kinds_of_growth(*settling.growth(), context);
  } catch (const StoppedError&) {
    if (!stop.stop_requested()) throw;
  }
  if (stop.stop_requested()) return;
  if (objects) {
    for (const auto& [code, count] : *objects) add(catalogue_.object_for(code), count, number);
    tally_.add_lifespan({number, settling.world().generation().to_int64()});
  } else {
    (settling.growth() ? tally_.growing : tally_.unsettled).push_back(number);
    for (const std::string& code : codes) tally_.growth[code].push_back(number);
  }
  ++tally_.soups;
}

void SoupCounter::add(Catalogue::Object object, std::uint64_t count, std::uint64_t soup) {
  if (object >= counts_.size()) counts_.resize(object + 1);
  auto& [objects, samples] = counts_[object];
  objects += count;
  if (samples.size() < Tally::most_samples && (samples.empty() || samples.back() != soup))
    samples.push_back(soup);
}

Tally SoupCounter::take() {
  for (std::size_t object = 0; object < counts_.size(); ++object) {
    if (counts_[object].objects != 0)
      tally_.counts[catalogue_.apgcodes()[object]] = std::exchange(counts_[object], {});
  }
  return std::exchange(tally_, {});
}

void rank_contenders(Tally& tally, const SoupFamily& family, unsigned threads) {
  auto contenders = std::exchange(tally.contenders, {});
  std::ranges::sort(contenders, std::greater{}, &Census::Lifespan::lifespan);
  std::mutex mutex;
  const auto rank = [&](std::uint64_t place, unsigned /*thread*/, const std::stop_token& /*stop*/) {
    const Census::Lifespan& contender = contenders[place];
    std::unique_lock lock{mutex};
    if (contender.lifespan < tally.lifespan_to_match()) return;
    lock.unlock();
    const std::int64_t lifespan = lifespan_of(family, contender);
    lock.lock();
    tally.add_lifespan({contender.soup, lifespan});
  };
  side_by_side(contenders.size(), threads, rank, {}, [] {});
}

void migrate(Tally& tally, const SoupFamily& family, unsigned threads, const std::stop_token& stop,
             const std::function<void()>& on_wait) {
  tally.merge_hexagonal_duplicates(family.rule);
  if (tally.growing.empty() || !tally.growth.empty()) return;
  Tally found;
  std::mutex mutex;
  const auto count_again = [&](std::uint64_t place, unsigned /*thread*/,
                               const std::stop_token& halt) {
    SoupCounter counter{family, chosen_kernel()};
    counter.count(tally.growing[place], 0, halt);
    const std::scoped_lock lock{mutex};
    found.add(counter.take());
  };
  side_by_side(tally.growing.size(), threads, count_again, stop, on_wait);
  if (!stop.stop_requested()) tally.growth = std::move(found.growth);
}

}  // namespace lifelab
