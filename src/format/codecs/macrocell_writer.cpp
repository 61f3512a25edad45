#include <algorithm>
#include <new>

#include <lifelab/rule_and_grid.hpp>
#include <lifelab/version.hpp>

#include "format/codecs/codecs.hpp"
#include "format/streams/gzip.hpp"
#include "support/big_math.hpp"
#include "support/machine.hpp"
#include "support/platform/compiler.hpp"
#include "support/stack.hpp"
#include "support/text.hpp"
#include "world/access.hpp"
#include "world/rule/rule_definition.hpp"
#include "world/tree/fold.hpp"
#include "world/tree/state_leaves.hpp"

namespace lifelab {
namespace {

using Number = std::uint32_t;

/// Maps the content of each node written so far to its number. It is one flat table, because an
/// interrupted run must save millions of nodes quickly. When the table may not grow any more it is
/// cleared, so some nodes are written twice: the file is longer, but its cells are the same.
class Numbers {
 public:
  using Key = std::pair<Word, Word>;

  explicit Numbers(std::uint64_t most_bytes) : most_slots_(most_bytes / sizeof(Slot)) {}

  /// The number of `key`; 0, to be filled in, if it is new.
  Number& operator[](const Key& key) {
    if (4 * used_ >= 3 * slots_.size()) make_room();
    std::size_t index = mix(key.first ^ mix(key.second));
    for (;; ++index) {
      Slot& slot = slots_[index & (slots_.size() - 1)];
      if (slot.number == 0) {
        ++used_;
        slot.key = key;
      }
      if (slot.key == key) return slot.number;
    }
  }

 private:
  struct Slot {
    Key key;
    Number number = 0;
  };

  void make_room() {
    try {
      // While the table grows, the old and new copies both exist.
      if (3 * slots_.size() <= most_slots_) return grow();
    } catch (const std::bad_alloc&) {
      most_slots_ = 0;
    }
    std::ranges::fill(slots_, Slot{});
    used_ = 0;
  }

  void grow() {
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
    used_ = 0;
    for (const Slot& slot : old) {
      if (slot.number != 0) (*this)[slot.key] = slot.number;
    }
  }

  std::uint64_t most_slots_;
  std::vector<Slot> slots_{64};
  std::size_t used_ = 0;
};

/// Writes each distinct node once, whether or not the world shares it, as far as `bytes` allow.
class NodeWriter {
 public:
  NodeWriter(Sink& out, std::uint64_t bytes)
      : out_(out), blocks_(bytes / 2), branches_(bytes / 2) {}

  Number leaf(const Bitmap& rows) { return write_part(rows, 0, 0, leaf_level); }

  Number branch(int level, const std::array<Number, 4>& children) {
    if (children == std::array<Number, 4>{}) return 0;
    // The states in a level 1 node must not be confused with the node numbers in a larger one.
    Number& number = (level == 1 ? blocks_ : branches_)[{Word{children[0]} << 32 | children[1],
                                                         Word{children[2]} << 32 | children[3]}];
    if (number != 0) return number;
    out_.write_number(level);
    for (const Number child : children) {
      out_.put(' ');
      out_.write_number(child);
    }
    out_.put('\n');
    return number = ++count_;
  }

  Number states(const StateSquare& square, int level) {
    if (square.is_empty()) return 0;
    return written_.recall(square.nodes, [&] {
      if (level == leaf_level) return write_leaf(square);
      const auto part = [&](unsigned i) { return states(square.quadrant(i), level - 1); };
      return branch(level, {part(0), part(1), part(2), part(3)});
    });
  }

 private:
  LIFELAB_NOINLINE Number write_leaf(const StateSquare& square) {
    return write_states(square.leaf().bytes(), 0, leaf_level);
  }

  /// `first` is the index of the square's top-left cell among the `states`.
  Number write_states(const StateBytes& states, int first, int level) {
    if (level == 0) return states[first];
    const auto part = [&](int i) {
      return write_states(states, first + ((i / 2 * leaf_size + i % 2) << (level - 1)), level - 1);
    };
    return branch(level, {part(0), part(1), part(2), part(3)});
  }

  Number write_part(const Bitmap& rows, int x, int y, int level) {
    if (level == 3) return write_block(rows, x, y);
    const int half = 1 << (level - 1);
    const auto part = [&](int i) {
      return write_part(rows, x + i % 2 * half, y + i / 2 * half, level - 1);
    };
    return branch(level, {part(0), part(1), part(2), part(3)});
  }

  Number write_block(const Bitmap& rows, int x, int y) {
    Word cells = 0;
    for (int row = 0; row < 8; ++row) cells |= (rows[y + row] >> x & 0xFF) << 8 * row;
    if (cells == 0) return 0;
    Number& number = blocks_[{cells, 0}];
    if (number != 0) return number;
    for (; cells != 0; cells >>= 8) {
      for (Word row = cells & 0xFF; row != 0; row >>= 1) out_.put((row & 1) != 0 ? '*' : '.');
      out_.put('$');
    }
    out_.put('\n');
    return number = ++count_;
  }

  Sink& out_;
  Numbers blocks_;
  Numbers branches_;
  Memo<most_planes, Number> written_;
  Number count_ = 0;
};

/// The tables get only a small share of `memory`, since the world and its engine have the rest.
std::uint64_t table_bytes(std::uint64_t memory) {
  static const std::uint64_t usable = usable_memory();
  return (memory != 0 ? memory : usable) / 16;
}

}  // namespace

int root_level(const Window& bounds) {
  const BigInt reach =
      std::max({-bounds.x, bounds.x + bounds.width, 1 - bounds.y, bounds.y + bounds.height - 1});
  return level_for({0, 0, 2 * reach, 2 * reach});
}

void write_macrocell(const World& world, Sink& out, std::uint64_t memory) {
  const int level = root_level(world.bounds().value_or(Window{}));
  check_level(level + 1);
  const BigInt half = power_of_two(level - 1);

  out.write(fmt::format("{} (lifelab {}{}\n", macrocell_tag, version(), with_checksum));
  const std::string& rule_file = RuleDefinition::of(world.rule()).source;
  for (const std::string_view line : split(rule_file, '\n')) {
    if (!line.empty()) out.write(fmt::format("#T {}\n", line));
  }
  out.write(fmt::format("#R {}\n", rule_with_suffix(world)));
  if (world.generation() != 0) out.write(fmt::format("#G {}\n", world.generation()));
  write_info(world.info(), out);
  std::uint32_t crc = 0;
  Sink nodes{[&](std::string_view bytes) {
    crc = crc_after(crc, bytes);
    on_calling_thread([&] { out.write(bytes); });  // `out` may report progress to the user
  }};
  NodeWriter writer{nodes, table_bytes(memory)};
  // Golly runs a rule file as it runs rules with states, even if it has only two.
  const bool has_states = world.rule().states() > 2 || !rule_file.empty();
  if (has_states) {
    const StateNodes root = state_nodes_at(states_of(world), -half, 1 - half, level);
    with_stack_for(level, [&] { writer.states(StateSquare::of(root), level); });
  } else {
    SquareFold<Number, NodeWriter>::of(cells_of(world), -half, 1 - half, level, writer);
  }
  if (world.empty()) nodes.write(has_states ? "1 0 0 0 0\n" : "$\n");  // Golly requires a node
  nodes.flush();
  out.write(fmt::format("{}{:08x}\n", checksum_tag, crc));
}

}  // namespace lifelab
