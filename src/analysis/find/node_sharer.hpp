#pragma once

#include <functional>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "world/tree/node.hpp"

namespace lifelab {

/// Deduplicates equal squares. A tree from a macrocell file or from HashLife is already
/// deduplicated, but one from RLE has a separate node for each position.
class NodeSharer {
 public:
  /// `check` is called periodically, and may throw.
  explicit NodeSharer(std::function<void()> check) : check_(std::move(check)) {}

  /// A node with the cells of `node`, which must outlive the sharer. It recurses for each level.
  NodePtr shared(const NodePtr& node, int level);

 private:
  std::function<void()> check_;
  std::size_t visits_ = 0;
  Memo<1> visited_;
  std::unordered_map<std::string_view, NodePtr> by_rows_;
  Memo<4> by_quadrants_;
};

}  // namespace lifelab
