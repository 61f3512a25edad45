#include "cells.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "long_call.hpp"

namespace lifelab::python {
namespace {

constexpr unsigned cells_between_signal_checks = 1 << 12;

bool fits_64_bits(const World& world) {
  const Window bounds = world.bounds().value_or(Window{});
  return bounds.x.fits_int64() && (bounds.x + bounds.width).fits_int64() && bounds.y.fits_int64() &&
         (bounds.y + bounds.height).fits_int64();
}

/// Calls `visit(x, y)` for each cell of a world on the plane whose coordinates exceed 64 bits. It
/// is halved until the parts, moved to the origin, can be listed.
void for_each_far_cell(const World& world, const std::function<void(BigInt, BigInt)>& visit) {
  check_signals();
  const auto bounds = world.bounds();
  if (!bounds) return;
  const auto& [x, y, width, height] = *bounds;
  if (std::max(width, height).fits_int64()) {
    unsigned count = 0;
    for (const Cell& cell : world.moved(-x, -y)) {
      if (++count % cells_between_signal_checks == 0) check_signals();
      visit(x + cell.x, y + cell.y);
    }
    return;
  }
  const World half = world.cropped(width > height ? Window{x, y, width / 2, height}
                                                  : Window{x, y, width, height / 2});
  for_each_far_cell(half, visit);
  for_each_far_cell(world - half, visit);
}

// Python's hashes of an int, a tuple and a frozenset, which are unchanged since 3.8.
using Word = std::uint64_t;
static_assert(sizeof(Py_hash_t) == sizeof(Word));

constexpr std::int64_t int_hash_prime = (std::int64_t{1} << 61) - 1;

Word int_hash(std::int64_t value) {
  const std::int64_t rest = value % int_hash_prime;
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
  if (!whole.is_valid()) clear_error();  // NaN, an infinity or a complex number
  if (!whole.is_valid() || whole.not_equal(object)) return std::nullopt;
  return from_python<BigInt>(whole);
}

World world_of_pairs(nb::handle pairs) {
  constexpr std::size_t block_bits = 62;
  std::vector<Cell> near;
  std::map<std::pair<BigInt, BigInt>, std::vector<Cell>> far;  // by the corner of a block
  World world;
  unsigned count = 0;
  for (const nb::handle pair : pairs) {
    if (++count % cells_between_signal_checks == 0) check_signals();
    const auto [x, y] = from_python<Offset>(pair);
    if (x.fits_int64() && y.fits_int64()) {
      near.push_back({x.to_int64(), y.to_int64()});
    } else {
      const BigInt left = x >> block_bits << block_bits;
      const BigInt top = y >> block_bits << block_bits;
      far[{left, top}].push_back({(x - left).to_int64(), (y - top).to_int64()});
    }
    // A list takes a hundred times the memory of a dense world, so it is emptied now and then.
    if (near.size() == 1 << 20) world |= World{std::exchange(near, {})};
  }
  world |= World{near};
  for (const auto& [corner, cells] : far) {
    check_signals();
    world |= World{cells}.moved(corner.first, corner.second);
  }
  return world;
}

}  // namespace

bool is_set(nb::handle object) {
  return PyAnySet_Check(object.ptr()) || nb::isinstance<World>(object) ||
         nb::isinstance(object, nb::module_::import_("collections.abc").attr("Set"));
}

nb::object world_if_board(nb::handle object) {
  const Board* const board = instance<Board>(object);
  return board != nullptr ? nb::cast(board->world()) : nb::borrow(object);
}

void check_is_no_array(nb::handle object) {
  if (!is_sequence_of(nb::getattr(object, "shape", nb::none()), 2)) return;
  throw nb::type_error(
      "expected a World or (x, y) pairs, not an array; Board(array) and World.from_numpy(array) "
      "read it as cells, "
      "and World.from_coordinates(array) as pairs");
}

World world_of_text(Start start) {
  start.takes_paths = false;
  LongCall call;
  try {
    return call.run([&] { return make_world(start, call.control()); });
  } catch (const Error&) {
    const auto& text = std::get<std::string>(start.pattern);
    const nb::object is_file = nb::module_::import_("os.path").attr("isfile");
    if (text.find('.') == std::string::npos || !from_python<bool>(is_file(text))) throw;
    throw Error("'" + text + "' is not a built-in pattern but a file; read it with load()");
  }
}

World world_for_rule(nb::handle cells, const std::optional<RuleAndGrid>& rule) {
  if (!rule || !nb::isinstance<nb::str>(cells)) return from_python<Like<World>>(cells);
  return world_of_text({.pattern = from_python<std::string>(cells), .rule = rule->rule});
}

Like<World> Conversion<Like<World>>::from(nb::handle object) {
  if (const World* world = instance<World>(object)) return {*world};
  if (const Board* board = instance<Board>(object)) return {board->world()};
  if (nb::isinstance<nb::str>(object))
    return {world_of_text({.pattern = from_python<std::string>(object)})};
  check_is_no_array(object);
  if (nb::hasattr(object, "__fspath__"))
    throw nb::type_error("expected a World, not a path; read the file with load()");
  if (!nb::isinstance<nb::iterable>(object)) refuse(object, "a World or (x, y) pairs");
  return {world_of_pairs(object)};
}

Literal Conversion<Literal>::from(nb::handle object) {
  if (const Board* board = instance<Board>(object))
    return {board->literal_world(), board->corner()};
  return {from_python<Like<World>>(object)};
}

std::optional<Window> from_corner(const Offset& corner, const std::optional<Window>& window) {
  if (!window) return std::nullopt;
  return Window{window->x + corner.dx, window->y + corner.dy, window->width, window->height};
}

CellIterator::CellIterator(const World& world) {
  constexpr std::int64_t most_cells = std::int64_t{1} << 32;  // `begin` says why it refuses more
  if (world.population() > most_cells || fits_64_bits(world)) {
    near_ = world.begin();
    return;
  }
  for_each_far_cell(world.places(), [&](BigInt x, BigInt y) {
    far_.push_back({std::move(x), std::move(y)});
  });
  std::ranges::sort(far_, [](const Offset& a, const Offset& b) {
    return std::tie(a.dy, a.dx) > std::tie(b.dy, b.dx);
  });
}

nb::object CellIterator::next() {
  // Making a tuple can run Python code that uses this iterator, so advance the iterator first.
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

bool holds(const World& world, nb::handle object) {
  if (!is_sequence_of(object, 2)) return false;
  const auto x = whole_number(checked(PySequence_GetItem(object.ptr(), 0)));
  const auto y = whole_number(checked(PySequence_GetItem(object.ptr(), 1)));
  if (!x || !y) return false;
  if (x->fits_int64() && y->fits_int64()) return world.contains({x->to_int64(), y->to_int64()});
  return world.places().moved(-*x, -*y).contains({0, 0});
}

Py_hash_t frozenset_hash(const World& world) {
  // Beyond this a frozenset would take tens of gigabytes, and its hash seconds.
  constexpr std::int64_t most_cells = std::int64_t{1} << 28;
  if (world.population() > most_cells) {
    return static_cast<Py_hash_t>(std::hash<World>{}(world) >> 1);
  }
  Word members = 0;
  const auto add = [&](std::int64_t x, std::int64_t y) {
    members ^= member_hash(pair_hash(int_hash(x), int_hash(y)));
  };
  if (fits_64_bits(world)) {
    unsigned count = 0;
    for (const Cell& cell : world) {
      if (++count % cells_between_signal_checks == 0) check_signals();
      add(cell.x, cell.y);
    }
  } else {
    for_each_far_cell(world.places(), [&](const BigInt& x, const BigInt& y) {
      add((x % int_hash_prime).to_int64(), (y % int_hash_prime).to_int64());
    });
  }
  return static_cast<Py_hash_t>(set_hash(members, world.population().to_int64()));
}

}  // namespace lifelab::python
