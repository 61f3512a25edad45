// Steps a group of boards that each have their own rule, and counts the cells of each board.
#pragma once

#include "kernel/group_layout.hpp"
#include "kernel/sweep.hpp"

namespace lifelab::LIFELAB_BUILD {
namespace {  // no other file may get this build's copy

/// Sums the 2^`Count` terms in the first `Count` variables, by Horner's method.
template <int Count, std::size_t All>
Vector polynomial(const Word* coefficients, const std::array<Vector, All>& variables) {
  if constexpr (Count == 0) {
    return load(coefficients, 0);
  } else {
    return plus_product(polynomial<Count - 1>(coefficients + (lanes << (Count - 1)), variables),
                        variables[Count - 1], polynomial<Count - 1>(coefficients, variables));
  }
}

/// Like `Totalistic`, with other coefficients in each bit.
struct LifeLikeRules {
  static Totalistic::SharedSums share(const Sum& first, const Sum& second) {
    return Totalistic::share(first, second);
  }

  [[nodiscard]] Vector finish(Vector cells, const Totalistic::SharedSums& two,
                              const Sum& third) const {
    const auto [twos, carry] = add(two.ones & third.ones, two.twos, third.twos);
    const std::array variables{cells, two.ones ^ third.ones, twos, two.fours ^ carry};
    return plus_product(polynomial<2>(coefficients + 16 * lanes, variables), two.fours & carry,
                        polynomial<4>(coefficients, variables));
  }

  const Word* coefficients;
};

/// Writes the next generation of the middle row over the row above, except for its two ends.
inline void step_by_tables(const Line& line, const Word* coefficients) {
  Column left = line[0];
  for (std::int64_t x = 1; x + 1 < line.vectors; ++x) {
    const Column middle = line[x];
    const Column right = line[x + 1];
    const std::array block{right.below, middle.below, left.below,   right.here, middle.here,
                           left.here,   right.above,  middle.above, left.above};
    store(line.above, x, polynomial<9>(coefficients, block));
    left = middle;
  }
}

/// Adds 2^`Digits` vectors from `next` to a count's lowest digits, and returns the carry.
template <int Digits, typename Next>
Vector add_to_digits(std::array<Vector, 4>& digits, const Next& next) {
  if constexpr (Digits == 0) {
    return next();
  } else {
    const Vector first = add_to_digits<Digits - 1>(digits, next);
    const Sum sum = add(digits[Digits - 1], first, add_to_digits<Digits - 1>(digits, next));
    digits[Digits - 1] = sum.ones;
    return sum.twos;
  }
}

/// Turns a vector for each binary digit into a number for each board, by transposing 32×32 bits.
inline void store_counts(std::array<Vector, 32>& digits, std::int32_t* counts) {
  LIFELAB_UNROLL(5)
  for (int width = 16; width > 0; width /= 2) {
    const Word lower_halves = ~Word{0} / ((Word{1} << width) + 1);
    for (int y = 0; y < 32; y = (y + width + 1) & ~width) {
      const Vector unequal = (digits[y] >> width ^ digits[y + width]) & lower_halves;
      digits[y] ^= unequal << width;
      digits[y + width] ^= unequal;
    }
  }
  for (int y = 0; y < 32; ++y) {
    LIFELAB_UNROLL(16)
    for (int half = 0; half < 2 * lanes; ++half)
      counts[32 * half + y] = static_cast<std::int32_t>(lane(digits[y], half / 2) >> half % 2 * 32);
  }
}

/// Counts each board's bits of `counted(cells)`, which is called for the cells in reading order.
template <typename Counted>
void count_each_board(GroupCells group, std::int32_t* counts, const Counted& counted) {
  std::int64_t x = 0;
  std::int64_t y = 1;
  const auto next = [&] {
    if (x == group.width) {
      if (y == group.height) return Vector{};
      x = 0;
      ++y;
    }
    return counted(load(group.rows[y], ++x));
  };
  std::array<Vector, 4> low{};
  std::array<Vector, 32> digits{};
  for (std::int64_t done = 0; done < group.width * group.height; done += 16) {
    Vector carry = add_to_digits<4>(low, next);
    for (int digit = 4; group.width * group.height >> digit != 0; ++digit) {
      digits[digit] ^= carry;
      carry = but_not(carry, digits[digit]);
    }
  }
  for (int digit = 0; digit < 4; ++digit) digits[digit] = low[digit];
  store_counts(digits, counts);
}

}  // namespace
}  // namespace lifelab::LIFELAB_BUILD
