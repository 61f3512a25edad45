// Walks the tree of row sequences, depth first within one task.
#include <algorithm>
#include <numeric>

#include "search/ships/row_sequence.hpp"

namespace lifelab {
namespace {

/// Table look-ups in a unit of `Exploration::budget`.
constexpr std::int64_t lookups_per_unit = 5;
/// A task is followed for one more row of the ship after each this many look-ups. So an easy search
/// is breadth first and finds a short ship, and a hard one spends little on its tasks.
constexpr std::int64_t lookups_per_row_of_reach = 1'000'000;
/// The limit of that reach, in rows of all phases. It bounds the stack.
constexpr std::int64_t most_reach = 256;

class ShipExplorer final : public Explorer {
 public:
  explicit ShipExplorer(ShipSpace& space) : space_(space), sequence_(space) {
    for (int factor = 2, rest = sequence_.group(); rest > 1; ++factor) {
      if (rest % factor == 0) repeats_.push_back(sequence_.group() / factor);
      while (rest % factor == 0) rest /= factor;
    }
    // Where the background blinks, an odd number of generations is no period.
    if (blinks_)
      std::erase_if(repeats_,
                    [this](int rows) { return period_ * rows / sequence_.group() % 2 != 0; });
  }

  void explore(const Task& task, Exploration& exploration) override {
    if (task.empty()) {
      for (std::size_t i = 0; i < space_.headings.size(); ++i)
        exploration.rest.push_back({static_cast<std::uint16_t>(i)});
      return;
    }
    const auto rows = std::span{task}.subspan(1);
    if (task[0] >= space_.headings.size() ||
        std::ranges::any_of(rows, [this](ShipRow row) { return row >> space_.columns != 0; }))
      throw Error("the task is not part of this search");
    heading_ = task[0];
    exploration_ = &exploration;
    if (!sequence_.start(space_.headings[heading_], rows)) return;
    end_of_work_ =
        sequence_.work() + std::min<std::int64_t>(exploration.budget, 1 << 30) * lookups_per_unit;
    const std::int64_t reach = period_ * (1 + sequence_.work() / lookups_per_row_of_reach);
    horizon_ =
        sequence_.size() + (exploration.is_cramped ? most_reach : std::min(reach, most_reach));
    uses_seen_ = space_.seen && !exploration.is_splitting;
    traits_.resize(std::max<std::size_t>(traits_.size(), horizon_ + 1));
    traits_[0] = {.is_own_image = space_.headings[heading_].has_mirror_images};
    for (int n = 0; n < sequence_.size(); ++n) note_row(n);
    descend();
  }

 private:
  /// What is true of the rows up to some index.
  struct Traits {
    bool is_own_image = false;
    /// A bit for each of `repeats_` that two rows have ruled out.
    std::uint16_t differences = 0;
    int last_live = -1;
  };

  [[nodiscard]] bool has_whole_period(const Traits& traits) const {
    return traits.differences + 1U == 1U << repeats_.size();
  }

  [[nodiscard]] ShipRow mirrored(ShipRow row) const {
    return static_cast<ShipRow>(reversed(row) >> (64 - space_.columns));
  }

  void note_row(int n) {
    const auto rows = sequence_.rows();
    Traits traits = traits_[n];
    traits.is_own_image = traits.is_own_image && rows[n] == mirrored(rows[n]);
    for (std::size_t i = 0; i < repeats_.size(); ++i) {
      if (n % sequence_.group() >= repeats_[i] && rows[n] != rows[n - repeats_[i]])
        traits.differences |= 1U << i;
    }
    if (rows[n] != 0) traits.last_live = n;
    traits_[n + 1] = traits;
  }

  void descend() {
    const int size = sequence_.size();
    const Traits traits = traits_[size];
    // At the speed of light, the first row of a group has already decided the others.
    const bool is_decided = space_.query.distance == period_ && size % period_ != 0;
    if (size - traits.last_live > 2 * period_ && !is_decided) {
      if (has_whole_period(traits)) exploration_->found.push_back(cells());
      return;
    }
    if (size != 0 && is_checked(size) && !is_worth_entering()) return;
    if (size > longest_ && has_whole_period(traits)) {
      longest_ = size;
      exploration_->partial = cells();
    }
    for (int i = 0, count = sequence_.candidates(); i < count; ++i) {
      const auto row = sequence_.candidate(i);
      if (!row || is_redundant(size, *row)) continue;
      if (sequence_.work() >= end_of_work_) {
        postpone().push_back(static_cast<std::uint16_t>(*row));
      } else if (sequence_.push(i)) {
        note_row(size);
        size + 1 < horizon_ ? descend() : static_cast<void>(postpone());
        sequence_.pop();
      }
    }
  }

  Task& postpone() {
    Task& task = exploration_->rest.emplace_back();
    task.reserve(sequence_.rows().size() + 2);
    task.push_back(heading_);
    task.insert(task.end(), sequence_.rows().begin(), sequence_.rows().end());
    return task;
  }

  /// Whether `row` can be left out at index n, because waiting or mirroring gives a greater one.
  [[nodiscard]] bool is_redundant(int n, ShipRow row) const {
    if (n == 0 && row == 0) return true;
    if (n != 0 && n < sequence_.group() && !blinks_ && row > sequence_.rows()[0]) return true;
    return traits_[n].is_own_image && mirrored(row) > row;
  }

  /// Looking at one state in each period ends every loop. A sample of the others is added, so that
  /// paths of different lengths merge too.
  [[nodiscard]] bool is_checked(int size) const {
    if (size % period_ == 0) return true;
    if (!uses_seen_ || blinks_ || size % sequence_.group() != 0) return false;
    const std::uint16_t* const end = sequence_.rows().data() + size;
    return mix(std::accumulate(end - 2 * sequence_.group(), end, Word{0})) % 8 == 0;
  }

  /// The last two periods of rows, with each group in the order that it would have at index 0.
  SeenStates::State current_state() {
    const int size = sequence_.size();
    const int group = sequence_.group();
    const std::uint16_t* const rows = sequence_.rows().data() + size - 2 * period_;
    key_.assign(rows, rows + 2 * period_);
    for (int i = 0; group > 1 && i < 2 * period_; ++i) {
      const int phase =
          (period_ + sequence_.phase_of(size + i) - sequence_.phase_of(size)) % period_;
      key_[i / group * group + phase / (period_ / group)] = rows[i];
    }
    key_.push_back(static_cast<std::uint16_t>(heading_ << 8 | traits_[size].differences));
    return key_;
  }

  bool is_worth_entering() {
    if (uses_seen_) return space_.seen->insert(current_state());
    const int size = sequence_.size();
    const auto state_at = [this](int end) {
      return std::span{sequence_.rows().data() + end - 2 * period_,
                       static_cast<std::size_t>(2 * period_)};
    };
    const auto state = state_at(size);
    // A ship that repeats a state is a shorter ship with a section put in.
    for (int end = period_; end < size; end += period_) {
      if (traits_[end].differences == traits_[size].differences &&
          std::ranges::equal(state_at(end), state))
        return false;
    }
    if (exploration_->population_bound == std::numeric_limits<std::int64_t>::max()) return true;
    for (int phase = 0; phase < period_; ++phase) {
      std::int64_t population = 0;
      for (int n = phase; n < size; n += period_)
        for_each_cell(n, [&](int /*x*/) { ++population; });
      if (population < exploration_->population_bound) return true;
    }
    return false;
  }

  template <typename Visit>
  void for_each_cell(int n, const Visit& visit) const {
    const ShipSymmetry symmetry = *space_.query.symmetry;
    for (ShipRow row = sequence_.rows()[n]; row != 0; row &= row - 1) {
      const int x = std::countr_zero(row) + (symmetry == ShipSymmetry::gutter ? 1 : 0);
      const int image = symmetry == ShipSymmetry::even ? -1 - x : -x;
      visit(x);
      if (symmetry != ShipSymmetry::none && image != x) visit(image);
    }
  }

  /// The rows so far of one even generation.
  [[nodiscard]] Cells cells() const {
    const Heading& heading = space_.headings[heading_];
    Cells cells;
    for (int n = 0; n < sequence_.size(); ++n) {
      if (sequence_.phase_of(n) != heading.first_generation) continue;
      for_each_cell(n, [&](int x) { cells.push_back({heading.orientation.of({x, n / period_})}); });
    }
    return in_order(std::move(cells));
  }

  ShipSpace& space_;
  RowSequence sequence_;
  int period_ = space_.query.period;
  bool blinks_ = space_.headings[0].tables[0] != space_.headings[0].tables[1];
  /// In a ship whose period is lower by a prime factor, a group repeats after one of these.
  std::vector<int> repeats_;
  std::vector<Traits> traits_;
  std::vector<std::uint16_t> key_;
  int longest_ = 0;

  std::uint16_t heading_ = 0;
  Exploration* exploration_ = nullptr;
  bool uses_seen_ = false;
  std::int64_t end_of_work_ = 0;
  std::int64_t horizon_ = 0;
};

}  // namespace

std::unique_ptr<Explorer> ShipSpace::explorer() { return std::make_unique<ShipExplorer>(*this); }

}  // namespace lifelab
