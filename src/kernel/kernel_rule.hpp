#pragma once

#include <array>
#include <cstdint>

#include <lifelab/rule.hpp>

#include "support/bits.hpp"

namespace lifelab {

/// A totalistic rule, as a polynomial modulo 2. Its variables are the bits of the live count of a
/// 3×3 block, including the centre. Term n is the product of the bits that are set in n. Its
/// coefficient is bit 0 of element n if the centre is live, and bit 1 if it is dead.
using CountPolynomial = std::array<std::uint8_t, 10>;

/// Any other rule, as a binary decision diagram that the kernel evaluates bottom-up on whole
/// vectors. Each decision selects one of two slots and writes it to a third.
struct Circuit {
  static constexpr std::uint8_t zeros = 0;
  static constexpr std::uint8_t ones = 1;
  /// No function of nine inputs needs more than 141 decisions.
  static constexpr int most_decisions = 141;
  static constexpr int most_slots = ones + 1 + most_decisions;

  struct Decision {
    std::uint8_t if_set;
    std::uint8_t if_clear;
    std::uint8_t result;
  };
  /// The decisions that test one cell of the block.
  struct Level {
    int dx;
    int dy;
    int end;
  };

  std::array<Decision, most_decisions> decisions{};
  std::array<Level, 9> levels{};
  std::uint8_t result = zeros;
};

/// A rule in the kernel's form, for the next generation and the one after. The two differ if the
/// background blinks.
struct KernelRule {
  KernelRule(const Rule& rule, bool generation_is_odd);

  enum class Kind { life, totalistic, circuit };
  Kind kind = Kind::life;
  std::array<CountPolynomial, 2> polynomials{};
  std::array<Circuit, 2> circuits{};
};

/// The rule for each generation, counted from the engine's start.
class KernelRules {
 public:
  KernelRules(const Rule& rule, bool starts_odd);

  [[nodiscard]] bool alternate() const { return alternate_; }
  [[nodiscard]] const KernelRule& at(bool generation_is_odd) const {
    return generation_is_odd ? odd_ : even_;
  }
  /// The approximate time for a generation, relative to Life.
  [[nodiscard]] double cost() const;

 private:
  bool alternate_;
  KernelRule even_;
  KernelRule odd_;
};

}  // namespace lifelab
