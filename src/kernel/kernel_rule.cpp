#include "kernel/kernel_rule.hpp"

#include <algorithm>
#include <atomic>
#include <list>
#include <mutex>

#include "kernel/circuit/program.hpp"

namespace lifelab {
namespace {

/// A form of the rule, and the work after which it is made. The unit of work is the time for one
/// vector in Life, about a nanosecond. Making a level takes a fraction of the time before it.
struct Level {
  double work;
  int effort;
};
constexpr std::array<Level, 4> levels{{{0, 0}, {5e5, 6}, {1e7, 30}, {2e8, 250}}};

/// A survey has a rule on each core, and starts many engines for it.
constexpr std::size_t rules_remembered = 64;

CountPolynomial polynomial_for(const Transition& transition) {
  CountPolynomial terms{};
  for (int neighbors = 0; neighbors <= 8; ++neighbors) {
    if (transition.next_state(true, neighbors)) terms[neighbors + 1] |= 1;
    if (transition.next_state(false, neighbors)) terms[neighbors] |= 2;
  }
  for (std::size_t digit = 1; digit < terms.size(); digit *= 2) {
    for (std::size_t count = 0; count < terms.size(); ++count) {
      if ((count & digit) != 0) terms[count] ^= terms[count - digit];
    }
  }
  return terms;
}

}  // namespace

struct KernelRules::Shared {
  Tables tables;
  int lanes;
  std::atomic<std::uint64_t> work = 0;
  std::mutex mutex{};
  std::array<std::array<std::shared_ptr<const Program>, 2>, levels.size()> programs{};
};

// Nothing waits for a lock here: after `fork`, one may be held by a thread that no longer exists.
// An engine that finds a lock taken makes its own programs instead.
std::shared_ptr<KernelRules::Shared> KernelRules::shared_for(const Tables& tables, int lanes) {
  // Never destroyed, since other threads may still be running when the program exits.
  static auto& mutex = *new std::mutex;
  static auto& recent = *new std::list<std::shared_ptr<Shared>>;
  const std::unique_lock lock{mutex, std::try_to_lock};
  if (!lock) return std::shared_ptr<Shared>{new Shared{tables, lanes}};
  const auto known = std::ranges::find_if(recent, [&](const auto& shared) {
    return shared->tables == tables && shared->lanes == lanes;
  });
  if (known != recent.end()) {
    recent.splice(recent.begin(), recent, known);
  } else {
    recent.emplace_front(new Shared{tables, lanes});
    if (recent.size() > rules_remembered) recent.pop_back();
  }
  return recent.front();
}

KernelRules::KernelRules(const Rule& rule, const Kernel& kernel, bool starts_odd,
                         std::optional<std::size_t> level)
    : alternate_(background_is_live(rule, true) != background_is_live(rule, false)),
      lanes_(kernel.lanes) {
  const Transition even{rule, starts_odd};
  const Transition odd = alternate_ ? Transition{rule, !starts_odd} : even;
  tables_ = {even.table(), odd.table()};
  const RuleTable& life = RuleDefinition::of(Rule{}).table;
  if (tables_ == Tables{life, life}) return;
  if (even.is_totalistic()) {
    rules_[0] = {KernelRule::Kind::totalistic, {polynomial_for(even), polynomial_for(odd)}};
    rules_[1] = {KernelRule::Kind::totalistic, {polynomial_for(odd), polynomial_for(even)}};
    if (!can_compile(lanes_)) return;
  }
  shared_ = shared_for(tables_, lanes_);
  if (!even.is_totalistic() || level > 0) use_level(level.value_or(0));
  if (level) shared_.reset();
}

void KernelRules::recompile_after(double cells) {
  const auto more = static_cast<std::uint64_t>(cells * cost() / (64 * lanes_)) + 1;
  const auto work = static_cast<double>(shared_->work += more);
  std::size_t level = level_;
  while (level + 1 < levels.size() && work >= levels[level + 1].work) ++level;
  if (level != level_) use_level(level);
}

void KernelRules::use_level(std::size_t level) {
  std::array<std::shared_ptr<const Program>, 2> programs;
  if (const std::unique_lock lock{shared_->mutex, std::try_to_lock}; lock)
    programs = shared_->programs[level];
  if (!programs[0]) {  // other engines run on meanwhile, or make the same programs
    const int effort = levels[level].effort;
    programs[0] = std::make_shared<Program>(tables_[0], lanes_, effort);
    programs[1] = alternate() ? std::make_shared<Program>(tables_[1], lanes_, effort) : programs[0];
    if (const std::unique_lock lock{shared_->mutex, std::try_to_lock}; lock)
      shared_->programs[level] = programs;
  }
  level_ = level;
  if (level + 1 == levels.size()) shared_.reset();
  if (rules_[0].kind == KernelRule::Kind::totalistic && !programs[0]->code) return;
  programs_ = programs;
  rules_[0] = {KernelRule::Kind::program, {}, {programs[0].get(), programs[1].get()}};
  rules_[1] = {KernelRule::Kind::program, {}, {programs[1].get(), programs[0].get()}};
}

double KernelRules::cost() const {
  if (programs_[0]) return programs_[0]->cost;
  return rules_[0].kind == KernelRule::Kind::life ? 1 : 2.5;
}

}  // namespace lifelab
