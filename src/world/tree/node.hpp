// The immutable nodes of a world's quadtree. A node of level n is a square 2^n cells wide. It
// stores neither its level nor its position, so equal squares anywhere can share one node.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <unordered_map>

#include <lifelab/big_int.hpp>

#include "support/bits.hpp"
#include "support/poll.hpp"

namespace lifelab {

inline constexpr int leaf_level = 6;
inline constexpr int leaf_size = 1 << leaf_level;

struct Node {
  BigInt population;
  double leaves = 0;  ///< the number of leaves, ignoring sharing
};

/// Null is an empty square of any level, and no node is empty.
using NodePtr = std::shared_ptr<const Node>;
/// North-west, north-east, south-west, south-east: the index is `2 * south + east`.
using Quadrants = std::array<NodePtr, 4>;

/// 64×64 cells in 576 bytes with all bookkeeping, so a dense world costs 1.2 bits per cell.
struct Leaf : Node {
  Bitmap rows{};
};
inline constexpr double bytes_per_leaf = 616;  ///< with its share of the branches

struct Branch : Node {
  Quadrants quadrants;
};
inline constexpr double bytes_per_branch = 128;

NodePtr make_leaf(const Bitmap& rows);
NodePtr make_branch(Quadrants quadrants);
/// Counts the cells of a leaf that was filled in place.
NodePtr seal(std::shared_ptr<Leaf> leaf);

/// These two accept null.
const Bitmap& rows_of(const Node* leaf);
const Quadrants& quadrants_of(const Node* branch);

template <std::size_t Count>
using NodeKey = std::array<const Node*, Count>;

struct NodeKeyHash {
  std::size_t operator()(std::span<const Node* const> key) const noexcept {
    Word hash = 0;
    for (const Node* node : key) hash = mix(hash ^ std::hash<const Node*>{}(node));
    return hash;
  }
};

/// Caches an operation's results, keyed on `Count` nodes, so that its time depends on the number of
/// distinct nodes and not of cells.
template <std::size_t Count, typename Result = NodePtr>
class Memo {
 public:
  template <typename Compute>
  Result recall(const NodeKey<Count>& key, const Compute& compute) {
    if (const auto known = results_.find(key); known != results_.end()) return known->second;
    poll_control(1);
    Result result = compute();
    results_.emplace(key, result);
    return result;
  }

 private:
  std::unordered_map<NodeKey<Count>, Result, NodeKeyHash> results_;
};

}  // namespace lifelab
