// Worlds that were made elsewhere, such as by a student's own `next_generation`.
#pragma once

#include <span>
#include <vector>

#include <lifelab/simulation.hpp>

namespace lifelab {

/// The worlds as they are if they count their generations, and else numbered on from the first.
std::vector<World> numbered(std::span<const World> worlds);

/// Goes through worlds as an `ObservedRun` goes through generations.
class ListedRun {
 public:
  ListedRun(std::span<const World> worlds, Control control)
      : worlds_(worlds), control_(std::move(control)) {}

  BigInt advance(const BigInt& step);
  [[nodiscard]] const World& world() const { return worlds_[done_]; }
  [[nodiscard]] BigInt done() const { return static_cast<std::int64_t>(done_); }

 private:
  std::span<const World> worlds_;
  std::size_t done_ = 0;
  Control control_;
};

}  // namespace lifelab
