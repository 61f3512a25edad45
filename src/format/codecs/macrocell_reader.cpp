#include <algorithm>
#include <vector>

#include "format/codecs/codecs.hpp"
#include "format/detection/line_kinds.hpp"
#include "format/streams/gzip.hpp"
#include "support/big_math.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

constexpr int block_level = 3;

/// The nodes of a file by their numbers. Number 0 is an empty square of any level.
class NodeList {
 public:
  explicit NodeList(Reading& reading) : reading_(reading), lines_(reading.lines) {}

  /// `.*$..*$***$`
  void add_block(std::string_view line) {
    Word cells = 0;
    int x = 0;
    int y = 0;
    for (const char& c : line) {
      if (c != '.' && c != '*' && c != '$') {
        lines_.fail(describe_character({&c, line.data() + line.size()}) +
                        " has no meaning in a macrocell leaf",
                    &c);
      }
      if (c == '*' && (x >= 8 || y >= 8)) lines_.fail("a leaf has only 8x8 cells", &c);
      if (c == '*') cells |= Word{1} << (8 * y + x);
      y = std::min(y + (c == '$' ? 1 : 0), 8);
      x = c == '$' ? 0 : std::min(x + 1, 8);
    }
    add({.level = block_level, .cells = cells});
  }

  /// `level nw ne sw se`
  void add_branch(std::string_view line) {
    const std::uint32_t level = consume_number(line);
    if (level < 1 || level >= limits::levels) {
      lines_.fail(
          fmt::format("level {} is outside the limits of 1 and {}", level, limits::levels - 1));
    }
    Entry entry{.level = static_cast<std::int16_t>(level)};
    for (std::uint32_t& child : entry.children) child = consume_number(line);
    if (!line.empty()) lines_.fail("a node has a level and four children, no more", line.data());
    for (const std::uint32_t child : entry.children)
      level == 1 ? use_state(child) : use_child(child, entry.level);
    compute_cells(entry, 0);
    add(entry);
  }

  /// 0 if there is no node.
  [[nodiscard]] int last_level() const { return entries_.back().level; }

  StateTree finish() {
    if (entries_.size() == 1) return {};
    const auto unused = std::count_if(entries_.begin() + 1, entries_.end() - 1,
                                      [](const Entry& entry) { return !entry.is_used; });
    if (unused != 0) {
      lines_.fail(
          fmt::format("the last node leaves out {} of the others; the file was cut short", unused));
    }
    StateTree cells{root_tree()};
    // The nodes are recomputed for each digit of the states.
    for (int plane = 1; (highest_state_ - 1) >> (plane - 1) != 0; ++plane) {
      nodes_.resize(1);
      for (Entry& entry : std::span{entries_}.subspan(1)) compute_cells(entry, plane);
      cells.digits.push_back(root_tree());
    }
    cells.drop_empty_digits();
    return cells;
  }

 private:
  struct Entry {
    std::int16_t level = 0;
    bool is_used = false;
    std::array<std::uint32_t, 4> children{};
    // Up to level 3 these are the cells, a byte for each row. From `leaf_level` on it is an index
    // into `nodes_`. The levels between have only their children, from which `paint` draws a leaf.
    Word cells = 0;
  };

  void add(const Entry& entry) {
    entries_.push_back(entry);
    reading_.memory().spend(2 * sizeof entry);
  }

  std::uint32_t consume_number(std::string_view& line) const {
    const char* const start = line.data();
    const auto number = parse_number<std::uint32_t>(consume_digits(line));
    if (!number) lines_.fail("a node is five numbers: its level and its four children", start);
    line = trim(line);
    return *number;
  }

  void use_state(std::uint32_t state) {
    const std::uint32_t states = reading_.has_states() ? most_states : 2;
    if (state >= states)
      lines_.fail(
          fmt::format("a cell has state {}, and its rule has at most {} states", state, states));
    if (reading_.has_states()) highest_state_ = std::max(highest_state_, state);
  }

  /// Whether a cell of this state is in that plane of a `StateTree`.
  static bool is_in_plane(std::uint32_t state, int plane) {
    return state != 0 && (plane == 0 || ((state - 1) >> (plane - 1) & 1) != 0);
  }

  /// Sets the `cells` of an entry from those of its children.
  void compute_cells(Entry& entry, int plane) {
    entry.cells = entry.level >= leaf_level ? add_node(entry) : 0;
    for (int i = 0; i < 4 && entry.level <= block_level; ++i) {
      const std::uint32_t child = entry.children[i];
      const Word cells = entry.level == 1 ? Word{is_in_plane(child, plane)} : entries_[child].cells;
      entry.cells |= cells << ((i / 2 * 8 + i % 2) << (entry.level - 1));
    }
  }

  [[nodiscard]] Quadtree root_tree() const {
    const Entry& root = entries_.back();
    const BigInt half = power_of_two(root.level - 1);
    const NodePtr node = root.level >= leaf_level ? nodes_[root.cells] : leaf_of(root);
    return Quadtree{node, std::max<int>(root.level, leaf_level), -half, 1 - half}.trimmed();
  }

  void use_child(std::uint32_t number, int parent_level) {
    if (number >= entries_.size()) {
      lines_.fail(
          fmt::format("the line refers to node {}, which does not exist (only {} came before)",
                      number, entries_.size() - 1));
    }
    Entry& child = entries_[number];
    if (number != 0 && child.level != parent_level - 1) {
      lines_.fail(fmt::format("node {} has level {}, and cannot be a child on level {}", number,
                              child.level, parent_level));
    }
    child.is_used = true;
  }

  void paint(const Entry& entry, int x, int y, Bitmap& rows) const {
    if (entry.level <= block_level) {
      for (int row = 0; row < 8; ++row) rows[y + row] |= (entry.cells >> 8 * row & 0xFF) << x;
      return;
    }
    const int half = 1 << (entry.level - 1);
    for (int i = 0; i < 4; ++i) {
      if (entry.children[i] != 0)
        paint(entries_[entry.children[i]], x + i % 2 * half, y + i / 2 * half, rows);
    }
  }

  [[nodiscard]] NodePtr leaf_of(const Entry& entry) const {
    Bitmap rows{};
    paint(entry, 0, 0, rows);
    return make_leaf(rows);
  }

  std::size_t add_node(const Entry& entry) {
    if (entry.level == leaf_level) {
      reading_.memory().spend(bytes_per_leaf);
      nodes_.push_back(leaf_of(entry));
    } else {
      // A huge population also takes memory.
      reading_.memory().spend(bytes_per_branch + entry.level / 4.0);
      Quadrants quadrants;
      for (int i = 0; i < 4; ++i) quadrants[i] = nodes_[entries_[entry.children[i]].cells];
      nodes_.push_back(make_branch(std::move(quadrants)));
    }
    return nodes_.size() - 1;
  }

  Reading& reading_;
  Lines& lines_;
  std::vector<Entry> entries_{1};
  std::vector<NodePtr> nodes_{1};
  std::uint32_t highest_state_ = 1;
};

/// Whether the cells reach the edge of their root, as those of one quadrant of a pattern mostly do.
bool touches_edge(const Window& bounds) {
  return root_level({bounds.x - 1, bounds.y - 1, bounds.width + 2, bounds.height + 2}) !=
         root_level(bounds);
}

}  // namespace

Pattern read_macrocell(Reading& reading) {
  Lines& lines = reading.lines;
  lines.next();
  const std::string program{trim(trim(lines.line()).substr(macrocell_tag.size()))};
  const bool is_ours = program.starts_with("(lifelab");
  reading.provenance = is_ours ? Provenance::lifelab : Provenance::unknown;
  NodeList nodes{reading};
  std::uint32_t crc = 0;
  std::string unsummed;  // a CRC of each short line would add a quarter to the time
  while (reading.next_data_line()) {
    const std::string_view line = trim(lines.line());
    if (line.empty() || line.starts_with('#')) continue;
    is_digit(line.front()) ? nodes.add_branch(line) : nodes.add_block(line);
    unsummed.append(line).push_back('\n');
    if (unsummed.size() < 4096) continue;
    crc = crc_after(crc, unsummed);
    unsummed.clear();
  }
  crc = crc_after(crc, unsummed);
  if (program.ends_with(with_checksum) && reading.checksum != fmt::format("{:08x}", crc)) {
    lines.fail(reading.checksum.empty()
                   ? "the last line, #CRC, is missing; the file was cut short"
                   : "the nodes do not match the #CRC line; the file is damaged");
  }
  const StateTree cells = nodes.finish();
  // A file truncated after the first node of some level has no unused nodes. But Golly's root is
  // never a leaf, and lifelab's is the smallest that holds the cells.
  const int level = nodes.last_level();
  const auto bounds = cells.occupied.bounds();
  const bool is_leaf = bounds && level == block_level && !reading.has_states();
  if (is_ours ? level == 0 || (bounds && level != root_level(*bounds))
              : is_leaf && program.starts_with("(golly"))
    lines.fail("the root node is missing; the file was cut short");
  if (is_ours) reading.side_text.forget_script();
  Pattern pattern = reading.finish(cells);
  if (is_ours) reading.check_seal(pattern, cells, bounds && touches_edge(*bounds));
  return pattern;
}

}  // namespace lifelab
