#pragma once

#include <array>
#include <cstdint>

#include <lifelab/rule.hpp>

#include "support/bits.hpp"

namespace lifelab {

/// A totalistic rule, as a polynomial modulo 2 in the binary digits of the number of live cells in
/// a 3×3 block, its centre included. Term n is the product of the digits that n has. Its
/// coefficient is bit 0 of element n if the centre is live, and bit 1 if it is dead.
using CountPolynomial = std::array<std::uint8_t, 10>;

/// Any other rule, as a binary decision diagram that the kernel works through on whole vectors,
/// from the bottom up. Each choice picks one of two slots for a third.
struct Circuit {
  static constexpr std::uint8_t zeros = 0;
  static constexpr std::uint8_t ones = 1;
  /// No function of nine inputs has a diagram of more than 141 choices.
  static constexpr int most_decisions = 141;
  static constexpr int most_slots = ones + 1 + most_decisions;

  struct Decision {
    std::uint8_t if_set;
    std::uint8_t if_clear;
    std::uint8_t result;
  };
  /// The choices that one cell of the block decides.
  struct Level {
    int dx;
    int dy;
    int end;
  };

  std::array<Decision, most_decisions> decisions{};
  std::array<Level, 9> levels{};
  std::uint8_t result = zeros;
};

/// A rule as the kernel reads it: for the next generation and the one after, which differ if the
/// background blinks.
struct KernelRule {
  KernelRule(const Rule& rule, bool generation_is_odd);

  enum class Kind { life, totalistic, circuit };
  Kind kind = Kind::life;
  std::array<CountPolynomial, 2> polynomials{};
  std::array<Circuit, 2> circuits{};
};

/// The rule for each generation of an engine, which counts them from its own start.
class KernelRules {
 public:
  KernelRules(const Rule& rule, bool starts_odd);

  [[nodiscard]] bool alternate() const { return alternate_; }
  [[nodiscard]] const KernelRule& at(bool generation_is_odd) const {
    return generation_is_odd ? odd_ : even_;
  }
  /// Roughly how many times as long as in Life a generation takes.
  [[nodiscard]] double cost() const;

 private:
  bool alternate_;
  KernelRule even_;
  KernelRule odd_;
};

}  // namespace lifelab
