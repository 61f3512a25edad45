// The widest register of the instruction set that this is compiled for, as 64-bit lanes.
// Only the kernels include this, and each build of them has its own copy (see kernel/builds.hpp).
#pragma once

#if LIFELAB_LANES >= 4
#include <immintrin.h>
#endif

#include <cstring>
#include <type_traits>
#include <utility>

#include "support/bits.hpp"

namespace lifelab::LIFELAB_BUILD {

inline constexpr int lanes = LIFELAB_LANES;

/// Its operators work on each element, and `[]` gives one.
template <typename Element, int Count>
using VectorOf [[gnu::vector_size(sizeof(Element) * Count)]] = Element;

/// Selects the elements at these indices from `a` and `b` concatenated.
template <int... Index, typename Elements>
auto shuffled(Elements a, Elements b) {
#if __has_builtin(__builtin_shufflevector)
  return __builtin_shufflevector(a, b, Index...);
#else  // GCC 11, whose shuffle cannot change the length
  constexpr int count = sizeof a / sizeof a[0];
  using Result = VectorOf<std::remove_reference_t<decltype(a[0])>, sizeof...(Index)>;
  if constexpr (sizeof...(Index) == count) {
    return __builtin_shuffle(a, b, Result{Index...});
  } else {
    return Result{(Index < count ? a : b)[Index % count]...};
  }
#endif
}

/// Widens or narrows each element.
template <typename To, typename From>
To converted(From elements) {
  return __builtin_convertvector(elements, To);
}

#if LIFELAB_LANES == 1

using Vector = Word;

inline Word lane(Vector vector, int /*index*/) { return vector; }
inline Vector lanes_up(Vector /*vector*/, Vector entering) { return entering; }
inline Vector lanes_down(Vector /*vector*/, Vector entering) { return entering; }

#else

using Vector = VectorOf<Word, lanes>;

inline Word lane(Vector vector, int index) { return vector[index]; }

template <int First, int... Lane>
Vector lanes_from(Vector low, Vector high, std::integer_sequence<int, Lane...> /*all*/) {
  return shuffled<(First + Lane)...>(low, high);
}

/// Moves each lane up by one. The last lane of `entering` becomes the first.
inline Vector lanes_up(Vector vector, Vector entering) {
  return lanes_from<lanes - 1>(entering, vector, std::make_integer_sequence<int, lanes>{});
}

/// Moves each lane down by one. The first lane of `entering` becomes the last.
inline Vector lanes_down(Vector vector, Vector entering) {
  return lanes_from<1>(vector, entering, std::make_integer_sequence<int, lanes>{});
}

#endif

/// A bit for each lane that is not zero.
inline unsigned nonzero_lanes(Vector vector) {
#if LIFELAB_LANES == 8
  return _mm512_test_epi64_mask(reinterpret_cast<__m512i>(vector),
                                reinterpret_cast<__m512i>(vector));
#elif LIFELAB_LANES == 4
  return _mm256_movemask_pd(reinterpret_cast<__m256d>(vector == 0)) ^ 15;
#else
  unsigned bits = 0;
  for (int i = 0; i < lanes; ++i) bits |= (lane(vector, i) != 0 ? 1U : 0U) << i;
  return bits;
#endif
}

/// Whether any lane has one of these bits.
inline bool have_common_bits(Vector vector, Word bits) {
#if LIFELAB_LANES == 8
  return _mm512_test_epi64_mask(reinterpret_cast<__m512i>(vector), _mm512_set1_epi64(bits)) != 0;
#elif LIFELAB_LANES == 4
  return _mm256_testz_si256(reinterpret_cast<__m256i>(vector), _mm256_set1_epi64x(bits)) == 0;
#else
  return ((lane(vector, 0) | lane(vector, lanes - 1)) & bits) != 0;
#endif
}

/// The `index`-th vector of an array of words.
inline Vector load(const Word* words, std::ptrdiff_t index) {
  Vector vector;
  std::memcpy(&vector, words + index * lanes, sizeof vector);
  return vector;
}

inline void store(Word* words, std::ptrdiff_t index, Vector vector) {
  std::memcpy(words + index * lanes, &vector, sizeof vector);
}

/// Any bitwise function of three inputs. AVX-512 has one instruction for all of them, but compilers
/// find only some uses of it, so here the function is run on three bytes that list every case,
/// which yields the instruction's truth table.
template <typename Function>
Vector gate(Vector a, Vector b, Vector c, Function /*function*/) {
#if LIFELAB_LANES == 8
  constexpr int table = Function{}(0xF0, 0xCC, 0xAA) & 0xFF;
  return reinterpret_cast<Vector>(_mm512_ternarylogic_epi64(reinterpret_cast<__m512i>(a),
                                                            reinterpret_cast<__m512i>(b),
                                                            reinterpret_cast<__m512i>(c), table));
#else
  return Function{}(a, b, c);
#endif
}

/// `a & ~b`. Otherwise GCC moves the negation into the computation of `b`, which costs a gate.
inline Vector but_not(Vector a, Vector b) {
#if LIFELAB_LANES == 4
  return reinterpret_cast<Vector>(
      _mm256_andnot_si256(reinterpret_cast<__m256i>(b), reinterpret_cast<__m256i>(a)));
#else
  return a & ~b;
#endif
}

/// `a * b + sum`, modulo 2.
inline Vector plus_product(Vector a, Vector b, Vector sum) {
  return gate(a, b, sum, [](auto p, auto q, auto r) { return (p & q) ^ r; });
}

/// A vector as rows of 32 cells.
inline constexpr int narrow_rows = 2 * lanes;
using NarrowRows = VectorOf<std::uint32_t, narrow_rows>;

/// A vector of rows from `First` on, where `high` follows `low`.
template <int First>
Vector rows_across(Vector low, Vector high) {
#if LIFELAB_LANES == 8  // GCC would use a slower permutation
  return reinterpret_cast<Vector>(
      _mm512_alignr_epi32(reinterpret_cast<__m512i>(high), reinterpret_cast<__m512i>(low), First));
#else
  return [&]<int... Row>(std::integer_sequence<int, Row...>) {
    return reinterpret_cast<Vector>(shuffled<(First + Row)...>(reinterpret_cast<NarrowRows>(low),
                                                               reinterpret_cast<NarrowRows>(high)));
  }(std::make_integer_sequence<int, narrow_rows>{});
#endif
}

}  // namespace lifelab::LIFELAB_BUILD
