#include "cells.hpp"

#include <bit>
#include <map>

#include "long_call.hpp"
#include "support/limits.hpp"
#include "world/access.hpp"
#include "world/bands.hpp"
#include "world/builder.hpp"

namespace lifelab::python {
namespace {

constexpr unsigned cells_between_signal_checks = 1 << 12;

bool fits_64_bits(const World& world) {
  const Window bounds = world.bounds().value_or(Window{});
  return bounds.x.fits_int64() && (bounds.x + bounds.width).fits_int64() && bounds.y.fits_int64() &&
         (bounds.y + bounds.height).fits_int64();
}

/// Calls `visit(rows, x, y)` for each leaf, with the place of its top-left cell.
template <typename Visit>
void for_each_leaf(const Node* node, int level, const BigInt& x, const BigInt& y,
                   const Visit& visit) {
  if (node == nullptr) return;
  if (level == leaf_level) return visit(rows_of(node), x, y);
  const BigInt half = power_of_two(level - 1);
  for (int i = 0; i < 4; ++i) {
    for_each_leaf(quadrants_of(node)[i].get(), level - 1, i % 2 == 1 ? x + half : x,
                  i / 2 == 1 ? y + half : y, visit);
  }
}

template <typename Visit>
void for_each_leaf(const World& world, const Visit& visit) {
  const Quadtree& tree = cells_of(world);
  for_each_leaf(tree.root.get(), tree.level, tree.x, tree.y, visit);
}

template <typename Visit>
void for_each_cell(const Bitmap& rows, const Visit& visit) {
  for (int y = 0; y < leaf_size; ++y) {
    for (Word cells = rows[y]; cells != 0; cells &= cells - 1) visit(std::countr_zero(cells), y);
  }
}

// Python's hashes of an int, a tuple and a frozenset, which have stood since 3.8.
static_assert(sizeof(Py_hash_t) == sizeof(Word));

Word int_hash(const BigInt& value) {
  constexpr std::int64_t prime = (std::int64_t{1} << 61) - 1;
  const std::int64_t rest =
      value.fits_int64() ? value.to_int64() % prime : (value % prime).to_int64();
  return static_cast<Word>(rest == -1 ? -2 : rest);
}

Word pair_hash(Word first, Word second) {
  constexpr Word prime_1 = 11400714785074694791U;
  constexpr Word prime_2 = 14029467366897019727U;
  constexpr Word prime_5 = 2870177450012600261U;
  Word hash = prime_5;
  for (const Word item : {first, second}) hash = std::rotl(hash + item * prime_2, 31) * prime_1;
  hash += 2 ^ (prime_5 ^ 3527539U);
  return hash == ~Word{0} ? 1546275796U : hash;
}

Word member_hash(Word hash) { return ((hash ^ 89869747U) ^ (hash << 16)) * 3644798167U; }

Word set_hash(Word members, Word size) {
  Word hash = members ^ ((size + 1) * 1927868237U);
  hash ^= (hash >> 11) ^ (hash >> 25);
  hash = hash * 69069U + 907133923U;
  return hash == ~Word{0} ? 590923713U : hash;
}

/// The integer that `object` equals, if there is one.
std::optional<BigInt> whole_number(nb::handle object) {
  if (PyLong_Check(object.ptr())) return from_python<BigInt>(object);
  if (PyNumber_Check(object.ptr()) == 0) return std::nullopt;
  const nb::object whole = nb::steal(PyNumber_Long(object.ptr()));
  if (!whole.is_valid()) PyErr_Clear();  // NaN, an infinity or a complex number
  if (!whole.is_valid() || whole.not_equal(object)) return std::nullopt;
  return from_python<BigInt>(whole);
}

World world_of_pairs(nb::handle pairs) {
  constexpr std::size_t block_bits = 62;
  QuadtreeBuilder near;
  std::map<std::pair<BigInt, BigInt>, QuadtreeBuilder> far;  // by the corner of a block
  unsigned count = 0;
  for (const nb::handle pair : pairs) {
    if (++count % cells_between_signal_checks == 0) check_signals();
    const auto [x, y] = from_python<Offset>(pair);
    if (x.fits_int64() && y.fits_int64()) {
      near.add({x.to_int64(), y.to_int64()});
    } else {
      const BigInt left = x >> block_bits << block_bits;
      const BigInt top = y >> block_bits << block_bits;
      far[{left, top}].add({(x - left).to_int64(), (y - top).to_int64()});
    }
  }
  World world = with_cells({}, near.finish());
  for (auto& [corner, builder] : far) {
    check_signals();
    world |= with_cells({}, builder.finish().moved(corner.first, corner.second));
  }
  return world;
}

}  // namespace

void check_is_no_array(nb::handle object) {
  if (!is_sequence_of(nb::getattr(object, "shape", nb::none()), 2)) return;
  throw nb::type_error(
      "expected a World or (x, y) pairs, not an array; World.from_numpy(array) reads it as cells, "
      "and array.tolist() as pairs");
}

Like<World> Conversion<Like<World>>::from(nb::handle object) {
  if (const World* world = instance<World>(object)) return {*world};
  if (nb::isinstance<nb::str>(object)) {
    refuse(object, "a World or (x, y) pairs (builtin(), shape() and from_text() read text)");
  }
  check_is_no_array(object);
  if (!nb::isinstance<nb::iterable>(object)) refuse(object, "a World or (x, y) pairs");
  return {world_of_pairs(object)};
}

CellIterator::CellIterator(const World& world) {
  if (world.population() > limits::listed_cells || fits_64_bits(world)) {
    near_ = world.begin();
    return;
  }
  for_each_leaf(world, [&](const Bitmap& rows, const BigInt& left, const BigInt& top) {
    check_signals();
    for_each_cell(rows, [&](int x, int y) { far_.push_back({left + x, top + y}); });
  });
  std::ranges::sort(far_, [](const Offset& a, const Offset& b) {
    return std::tie(a.dy, a.dx) > std::tie(b.dy, b.dx);
  });
}

nb::object CellIterator::next() {
  // Making a tuple can run Python code that uses this iterator, so it moves on first.
  if (++given_ % cells_between_signal_checks == 0) check_signals();
  if (!far_.empty()) {
    const Offset cell = std::move(far_.back());
    far_.pop_back();
    return to_python(cell);
  }
  if (near_ == World::Iterator{}) return {};
  const Cell cell = *near_;
  ++near_;
  return to_python(cell);
}

World beside(const World& world, nb::handle other) {
  const World cells = from_python<Like<World>>(other);
  return nb::isinstance<World>(other) ? cells : with_cells(world, cells_of(cells));
}

bool holds(const World& world, nb::handle object) {
  if (!is_sequence_of(object, 2)) return false;
  const auto x = whole_number(checked(PySequence_GetItem(object.ptr(), 0)));
  const auto y = whole_number(checked(PySequence_GetItem(object.ptr(), 1)));
  return x && y && cells_of(world).moved(-*x, -*y).contains({0, 0});
}

Py_hash_t frozenset_hash(const World& world) {
  // Beyond this a frozenset would take tens of gigabytes, and its hash seconds.
  constexpr std::int64_t most_cells = std::int64_t{1} << 28;
  if (world.population() > most_cells) {
    return static_cast<Py_hash_t>(std::hash<World>{}(world) >> 1);
  }
  Word members = 0;
  for_each_leaf(world, [&](const Bitmap& rows, const BigInt& left, const BigInt& top) {
    check_signals();
    Bitmap x_hashes{};
    Bitmap y_hashes{};
    for (Word columns = any_bits(rows); columns != 0; columns &= columns - 1) {
      const int x = std::countr_zero(columns);
      x_hashes[x] = int_hash(left + x);
    }
    for (int y = 0; y < leaf_size; ++y) {
      if (rows[y] != 0) y_hashes[y] = int_hash(top + y);
    }
    for_each_cell(
        rows, [&](int x, int y) { members ^= member_hash(pair_hash(x_hashes[x], y_hashes[y])); });
  });
  return static_cast<Py_hash_t>(set_hash(members, low_word(world.population())));
}

}  // namespace lifelab::python
