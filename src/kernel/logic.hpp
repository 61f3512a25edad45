// The rules as circuits. Each bit of a vector is a separate cell, counts are added in binary with
// one vector per digit, and nothing branches on a cell's state.
#pragma once

#include "kernel/interpreter.hpp"
#include "kernel/kernel_rule.hpp"

namespace lifelab::LIFELAB_BUILD {

/// A count from 0 to 3 for each cell.
struct Sum {
  Vector ones;
  Vector twos;
};

inline Vector parity(Vector a, Vector b, Vector c) {
  return gate(a, b, c, [](auto p, auto q, auto r) { return (p ^ q) ^ r; });
}

inline Sum add(Vector a, Vector b, Vector c) {
  const Vector ones = parity(a, b, c);
#if LIFELAB_LANES == 8
  // The instruction overwrites an input. Using `ones` instead of `a` leaves one that is free.
  return {ones,
          gate(c, b, ones, [](auto r, auto q, auto odd) { return (q & r) | ((q ^ r) & ~odd); })};
#else
  return {ones, (a & b) | ((a ^ b) & c)};
#endif
}

inline Vector majority(Vector a, Vector b, Vector c) {
  return gate(a, b, c, [](auto p, auto q, auto r) { return (p & q) | ((p ^ q) & r); });
}

// A 3×3 block is three lines of three cells, and two adjacent blocks have two lines in common. So a
// rule has two halves: `share` combines the sums of those two lines once for both blocks, and
// `finish` adds the third.

/// A cell lives if its block has 3 live cells, or 4 including the cell itself. Both circuits were
/// found by computer search.
struct Life {
#if LIFELAB_LANES == 8
  // 3 gates of three inputs to share, and 4 to finish.
  struct SharedSums {
    Vector first_ones;
    Vector second_ones;
    Vector low;
    Vector middle;
    Vector high;
  };

  static SharedSums share(const Sum& first, const Sum& second) {
    const Vector low = gate(first.twos, second.twos, second.ones,
                            [](auto p, auto q, auto r) { return (p & q) | ((p ^ q) & ~r); });
    return {first.ones, second.ones, low, majority(low, first.ones, second.ones),
            majority(first.twos, second.twos, second.ones)};
  }

  static Vector finish(Vector cells, const SharedSums& two, const Sum& third) {
    const Vector odd = parity(third.ones, two.first_ones, two.second_ones);
    const Vector three_or_four =
        gate(majority(two.low, two.middle, odd), two.high, third.twos,
             [](auto p, auto q, auto r) { return (p ^ q ^ r) & ~(p & q); });
    return gate(three_or_four, odd, cells,
                [](auto fits, auto three, auto cell) { return fits & (three | cell); });
  }
#else
  // 6 gates of two inputs to share, and 9 to finish.
  struct SharedSums {
    Vector ones;
    Vector twos;
    Vector two_to_five;
  };

  static SharedSums share(const Sum& first, const Sum& second) {
    const Vector carry = first.ones & second.ones;
    const Vector one_two = first.twos ^ second.twos;
    return {first.ones ^ second.ones, one_two ^ carry, one_two | (carry ^ second.twos)};
  }

  static Vector finish(Vector cells, const SharedSums& two, const Sum& third) {
    // Half the count, rounded up, must be 2: even, and neither 0 nor 4.
    const Vector half_is_odd = (two.ones | third.ones) ^ third.twos ^ two.twos;
    const Vector is_in_range = two.two_to_five ^ but_not(third.twos, two.twos);
    return but_not(((two.ones ^ third.ones) | cells) & is_in_range, half_is_odd);
  }
#endif
};

/// Any totalistic rule, as its polynomial in the binary digits of the block's count. It needs no
/// preparation and is faster than an interpreted circuit, so it serves unless there is machine
/// code.
class Totalistic {
 public:
  /// The possible coefficients: 0, the cell, its inverse, or 1. Loading one from memory by index
  /// needs no logic instructions.
  using Coefficients = std::array<Vector, 4>;

  struct SharedSums {
    Vector ones;
    Vector twos;
    Vector fours;
  };

  Totalistic(const CountPolynomial& polynomial, Coefficients& coefficients)
      : polynomial_(polynomial), coefficients_(coefficients) {}

  static SharedSums share(const Sum& first, const Sum& second) {
    const Sum high = add(first.ones & second.ones, first.twos, second.twos);
    return {first.ones ^ second.ones, high.ones, high.twos};
  }

  [[nodiscard]] Vector finish(Vector cells, const SharedSums& two, const Sum& third) const {
    coefficients_[1] = cells;
    coefficients_[2] = ~cells;
    const Vector ones = two.ones ^ third.ones;
    const auto [twos, carry] = add(two.ones & third.ones, two.twos, third.twos);
    const auto from = [&](int even) {
      return plus_product(coefficients_[polynomial_[even + 1]], ones,
                          coefficients_[polynomial_[even]]);
    };
    const Vector up_to_seven = plus_product(plus_product(from(6), twos, from(4)), two.fours ^ carry,
                                            plus_product(from(2), twos, from(0)));
    return plus_product(from(8), two.fours & carry, up_to_seven);
  }

 private:
  const CountPolynomial& polynomial_;
  Coefficients& coefficients_;
};

/// Steps the cells of the two middle lines of four.
template <typename Logic>
void step_two(const Logic& logic, Vector& first, Vector& second, const std::array<Sum, 4>& lines) {
  const auto shared = logic.share(lines[1], lines[2]);
  first = logic.finish(first, shared, lines[0]);
  second = logic.finish(second, shared, lines[3]);
}

/// As `Interpreter::step_rows`. A shift carries a cell from one row of a word into the other, but
/// only into the outer column, which is invalid after one generation anyway.
template <int Parts, typename Logic, typename ColumnAt, typename Emit>
void step_rows(const Logic& logic, std::size_t count, const ColumnAt& column_at, const Emit& emit) {
  if constexpr (std::is_same_v<Logic, Interpreter>) {
    logic.template step_rows<Parts>(count, column_at, emit);
  } else {
    for (std::size_t i = 0; i < count; ++i) {
      std::array<Vector, Parts> next;
      LIFELAB_UNROLL(8)
      for (int part = 0; part < Parts; ++part) {
        const auto [above, here, below] = column_at(i, part);
        const Sum sum = add(above, here, below);
        next[part] =
            logic.finish(here, logic.share({sum.ones + sum.ones, sum.twos + sum.twos}, sum),
                         {sum.ones >> 1, sum.twos >> 1});
      }
      emit(i, next);
    }
  }
}

/// Calls `step` with a function that returns the logic for each generation, counted from now.
template <typename Step>
void with_logic(const KernelRule& rule, const Step& step) {
  if (rule.kind == KernelRule::Kind::life) {
    step([](std::int64_t /*generation*/) { return Life{}; });
  } else if (rule.kind == KernelRule::Kind::totalistic) {
    Totalistic::Coefficients coefficients{Vector{}, Vector{}, Vector{}, ~Vector{}};
    step([&](std::int64_t generation) {
      return Totalistic{rule.polynomials[generation & 1], coefficients};
    });
  } else {
    std::array<Slot, scratch_slots> slots;
    step([&](std::int64_t generation) {
      return Interpreter{*rule.programs[generation & 1], slots.data()};
    });
  }
}

}  // namespace lifelab::LIFELAB_BUILD
