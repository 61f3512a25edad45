#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <memory>
#include <optional>

#include <lifelab/rule.hpp>

#include "kernel/kernel.hpp"

namespace lifelab {

struct Program;

/// A totalistic rule, as a polynomial modulo 2. Its variables are the bits of the live count of a
/// 3×3 block, including the centre. Term n is the product of the bits that are set in n. Its
/// coefficient is bit 0 of element n if the centre is live, and bit 1 if it is dead.
using CountPolynomial = std::array<std::uint8_t, 10>;

/// A rule in the kernel's form, for the next generation and the one after. The two differ if the
/// background blinks.
struct KernelRule {
  enum class Kind { life, totalistic, program };
  Kind kind = Kind::life;
  std::array<CountPolynomial, 2> polynomials{};
  std::array<const Program*, 2> programs{};
};

/// An engine's rule for each generation, counted from its start.
///
/// A faster form of the rule takes time to make, which a short run would not win back. So the
/// engine says how much it steps, and the rule is recompiled with more effort as the work adds up.
/// That total and the programs are shared with other recent engines that have the same rule.
class KernelRules {
 public:
  /// Tests can fix the `level`: 0 is the first form of the rule, and the others are compiled.
  KernelRules(const Rule& rule, const Kernel& kernel, bool starts_odd = false,
              std::optional<std::size_t> level = {});

  [[nodiscard]] bool alternate() const { return alternate_; }
  [[nodiscard]] const KernelRule& at(bool generation_is_odd) const {
    return rules_[generation_is_odd ? 1 : 0];
  }
  /// The approximate time for a generation, relative to Life.
  [[nodiscard]] double cost() const;

  /// Counts the stepping of this many cells by one generation. No thread may be using the rules.
  void add_work(double cells) {
    if (shared_) recompile_after(cells);
  }

 private:
  using Tables = std::array<std::bitset<512>, 2>;  // for even and odd generations
  struct Shared;
  static std::shared_ptr<Shared> shared_for(const Tables& tables, int lanes);
  void recompile_after(double cells);
  void use_level(std::size_t level);

  bool alternate_;
  Tables tables_;
  int lanes_;
  std::shared_ptr<Shared> shared_;  // null once there is nothing to improve
  std::size_t level_ = 0;
  std::array<std::shared_ptr<const Program>, 2> programs_;
  std::array<KernelRule, 2> rules_;
};

}  // namespace lifelab
