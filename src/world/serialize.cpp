// `SerializedCells::nodes` is a stored format, since pickles hold it. It is the quadtree from the
// root down. Each node starts with a number in LEB128: 0 if it is empty, 1 if it is new, and n + 2
// to repeat the n-th node that was completed. A new branch is followed by its four quadrants. A new
// leaf is followed by a word with a bit for each row that has cells, and then by those rows. Words
// are 8 bytes, little-endian. If the cells have states, the same square of each digit plane
// follows, in that encoding.
#include <bit>
#include <cstring>

#include <lifelab/serialize.hpp>

#include "support/poll.hpp"
#include "support/stack.hpp"
#include "world/access.hpp"
#include "world/tree/state_leaves.hpp"

namespace lifelab {
namespace {

constexpr std::uint64_t empty_node = 0;
constexpr std::uint64_t new_node = 1;
constexpr std::uint64_t first_repeat = 2;

static_assert(std::endian::native == std::endian::little);

class NodeWriter {
 public:
  void write(const Node* node, int level) {
    if (node == nullptr) return write_number(empty_node);
    if (const auto known = numbers_.find(node); known != numbers_.end()) {
      return write_number(first_repeat + known->second);
    }
    poll_control(1);
    write_number(new_node);
    if (level == leaf_level) {
      write_leaf(rows_of(node));
    } else {
      for (const NodePtr& quadrant : quadrants_of(node)) write(quadrant.get(), level - 1);
    }
    numbers_.emplace(node, numbers_.size());
  }

  std::string finish() { return std::move(bytes_); }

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

[[noreturn]] void refuse_damaged() { throw Error("the serialized cells are damaged"); }

class NodeReader {
 public:
  explicit NodeReader(std::string_view bytes) : bytes_(bytes) {}

  [[nodiscard]] bool is_at_end() const { return bytes_.empty(); }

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

 private:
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

}  // namespace

SerializedCells serialize(const World& world) {
  const Quadtree& tree = occupied_cells(world);
  const StateNodes roots = state_nodes_at(states_of(world), tree.x, tree.y, tree.level);
  NodeWriter writer;
  with_stack_for(tree.level, [&] {
    for (std::size_t i = 0; i <= states_of(world).digits.size(); ++i)
      writer.write(roots[i].get(), tree.level);
  });
  return {tree.level, {tree.x, tree.y}, writer.finish()};
}

World deserialize(const SerializedCells& serialized) {
  const int level = serialized.level;
  if (level < leaf_level) refuse_damaged();
  check_level(level);
  NodeReader reader{serialized.nodes};
  const auto read_tree = [&] {
    return Quadtree{with_stack_for(level, [&] { return reader.read(level); }), level,
                    serialized.corner.dx, serialized.corner.dy};
  };
  StateTree cells{read_tree()};
  while (!reader.is_at_end()) {
    const Quadtree& digit = cells.digits.emplace_back(read_tree());
    if (cells.digits.size() > StateTree::most_digits ||
        combine(digit, cells.occupied, set_difference).root)
      refuse_damaged();
  }
  if (cells.digits.empty()) return with_states({}, cells);
  const Rule widest{"//256"};
  if (!cells.digits.back().root || cells.highest_state() >= widest.states()) refuse_damaged();
  return with_states(World{}.with_rule(widest), cells);
}

}  // namespace lifelab
