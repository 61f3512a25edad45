// The state of a pickled World is a stored format, which every later release must read:
//
//     (1, rule, grid, generation, (name, author, comments), level, x, y, nodes)
//
// The last four are the quadtree. `nodes` is bytes, from the root down. Each node starts with a
// number in LEB128: 0 if it is empty, 1 if it is new, and n + 2 to repeat the n-th node that was
// completed. A new branch is followed by its four quadrants. A new leaf is followed by a word with
// a bit for each row that has cells, and then by those rows. Words are 8 bytes, the lowest first.
#include <bit>
#include <cstring>

#include "bindings.hpp"
#include "long_call.hpp"
#include "support/big_math.hpp"
#include "world/access.hpp"
#include "world/placement.hpp"

namespace lifelab::python {
namespace {

constexpr int format_version = 1;
constexpr std::uint64_t empty_node = 0;
constexpr std::uint64_t new_node = 1;
constexpr std::uint64_t first_repeat = 2;

static_assert(std::endian::native == std::endian::little);

class Packer {
 public:
  void write(const Node* node, int level) {
    if (node == nullptr) return write_number(empty_node);
    if (const auto known = numbers_.find(node); known != numbers_.end()) {
      return write_number(first_repeat + known->second);
    }
    write_number(new_node);
    if (level == leaf_level) {
      write_leaf(rows_of(node));
    } else {
      for (const NodePtr& quadrant : quadrants_of(node)) write(quadrant.get(), level - 1);
    }
    numbers_.emplace(node, numbers_.size());
  }

  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  void write_number(std::uint64_t number) {
    for (; number >= 0x80; number >>= 7) bytes_ += static_cast<char>(number | 0x80);
    bytes_ += static_cast<char>(number);
  }

  void write_leaf(const Bitmap& rows) {
    std::array<Word, 1 + leaf_size> words{};
    std::size_t count = 1;
    for (int y = 0; y < leaf_size; ++y) {
      if (rows[y] == 0) continue;
      words[0] |= Word{1} << y;
      words[count++] = rows[y];
    }
    bytes_.append(reinterpret_cast<const char*>(words.data()), count * sizeof(Word));
  }

  std::string bytes_;
  std::unordered_map<const Node*, std::uint64_t> numbers_;
};

[[noreturn]] void refuse_damaged() { throw Error("the pickled world is damaged"); }

class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : bytes_(bytes) {}

  NodePtr read_root(int level) {
    NodePtr root = read(level);
    if (!bytes_.empty()) refuse_damaged();
    return root;
  }

 private:
  NodePtr read(int level) {
    const std::uint64_t number = read_number();
    if (number == empty_node) return nullptr;
    if (number != new_node) {
      const std::uint64_t index = number - first_repeat;
      if (index >= completed_.size() || completed_[index].second != level) refuse_damaged();
      return completed_[index].first;
    }
    NodePtr node =
        level == leaf_level
            ? read_leaf()
            : make_branch({read(level - 1), read(level - 1), read(level - 1), read(level - 1)});
    completed_.emplace_back(node, level);
    return node;
  }

  std::uint64_t read_number() {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const auto byte = take<std::uint8_t>();
      number |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return number;
    }
    refuse_damaged();
  }

  NodePtr read_leaf() {
    Bitmap rows{};
    for (Word used = take<Word>(); used != 0; used &= used - 1) {
      rows[std::countr_zero(used)] = take<Word>();
    }
    return make_leaf(rows);
  }

  template <typename T>
  T take() {
    if (bytes_.size() < sizeof(T)) refuse_damaged();
    T value;
    std::memcpy(&value, bytes_.data(), sizeof(T));
    bytes_.remove_prefix(sizeof(T));
    return value;
  }

  std::string_view bytes_;
  std::vector<std::pair<NodePtr, int>> completed_;  // with their levels
};

nb::object reduce(const World& world) {
  const Quadtree& tree = cells_of(world);
  const Packer packed = abandonable(is_large(world), [tree] {
    Packer packer;
    packer.write(tree.root.get(), tree.level);
    return packer;
  });
  const nb::tuple state = nb::make_tuple(
      format_version, world.rule().to_string(), world.grid().to_string(), world.generation(),
      nb::tuple{to_python(world.info())}, tree.level, tree.x, tree.y,
      checked(PyBytes_FromStringAndSize(packed.bytes().data(), std::ssize(packed.bytes()))));
  return nb::make_tuple(nb::module_::import_("copyreg").attr("__newobj__"),
                        nb::make_tuple(nb::type<World>()), state);
}

void restore(World* self, const nb::tuple& state) {
  if (state.size() == 0) refuse_damaged();
  if (const auto version = from_python<BigInt>(state[0]); version != format_version) {
    throw Error(
        fmt::format("the world was pickled in format {}; upgrade lifelab to read it", version));
  }
  if (state.size() != 9 || !nb::isinstance<nb::bytes>(state[8])) refuse_damaged();
  const int level = from_python<Whole<int>>(state[5]);
  if (level < leaf_level) refuse_damaged();
  check_level(level);
  const auto nodes = nb::borrow<nb::bytes>(state[8]);
  Unpacker unpacker{{nodes.c_str(), nodes.size()}};
  const Quadtree tree{LongCall{}.run([&] { return unpacker.read_root(level); }), level,
                      from_python<BigInt>(state[6]), from_python<BigInt>(state[7])};
  const World empty = World{}
                          .with_rule(from_python<Like<Rule>>(state[1]))
                          .on(from_python<Like<Grid>>(state[2]))
                          .with_generation(from_python<BigInt>(state[3]))
                          .with_info(from_python<Info>(state[4]));
  check_inside(tree, empty.grid());
  new (self) World{with_cells(empty, tree)};
}

}  // namespace

void bind_pickling(WorldClass& world_class) {
  world_class.def("__reduce__", reduce, nb::sig("def __reduce__(self) -> tuple[typing.Any, ...]"))
      .def("__setstate__", restore,
           nb::sig("def __setstate__(self, state: tuple[typing.Any, ...], /) -> None"))
      .def("__copy__", [](const World& self) { return self; })
      .def("__deepcopy__", [](const World& self, nb::handle /*memo*/) { return self; });
}

}  // namespace lifelab::python
