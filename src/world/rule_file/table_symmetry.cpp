#include "world/rule_file/table_symmetry.hpp"

#include <algorithm>
#include <bit>
#include <unordered_set>
#include <utility>

#include "support/bits.hpp"
#include "support/poll.hpp"
#include "world/rule_file/tree_making.hpp"

namespace lifelab {
namespace {

/// Walks the tree on every block and on its image at once. The image's cells become known out of
/// order, so its side is a subtree from which the tests of the known cells have been removed.
class ImageWalk {
 public:
  /// The cell of test i moves to the cell of test `images[i]`.
  ImageWalk(const RuleDefinition& rule, std::vector<std::size_t> images)
      : states_(static_cast<std::uint32_t>(rule.states)),
        images_(std::move(images)),
        nodes_(rule.tree.nodes.begin(), rule.tree.nodes.end()) {}

  bool agrees(std::uint32_t node, std::uint32_t image, std::size_t depth = 0) {
    if (depth == images_.size()) return node == image;
    if (!compared_.insert(Word{node} << 32 | image).second) return true;
    const auto levels = std::ranges::count_if(std::span{images_}.subspan(depth),
                                              [&](auto test) { return test < images_[depth]; });
    for (std::uint32_t state = 0; state < states_; ++state) {
      if (!agrees(nodes_[node + state], assuming(image, levels, state), depth + 1)) return false;
    }
    return true;
  }

 private:
  /// What is left of `node` if the cell that it tests `levels` further down has this state.
  std::uint32_t assuming(std::uint32_t node, Word levels, std::uint32_t state) {
    if (levels == 0) return nodes_[node + state];
    const Word key = Word{node} << 32 | levels << 8 | state;
    if (const auto known = assumed_.find(key); known != assumed_.end()) return known->second;
    poll_control(1);
    Numbers32 entries = nodes_.substr(node, states_);
    char32_t previous = ~char32_t{0};
    for (std::size_t i = 0; i < states_; ++i) {  // most states lead where the one before does
      const bool repeats = std::exchange(previous, entries[i]) == entries[i];
      entries[i] = repeats ? entries[i - 1] : char32_t{assuming(entries[i], levels - 1, state)};
    }
    const auto [added, is_new] =
        added_.try_emplace(entries, static_cast<std::uint32_t>(nodes_.size()));
    if (is_new) nodes_ += entries;
    return assumed_[key] = added->second;
  }

  std::uint32_t states_;
  std::vector<std::size_t> images_;
  Numbers32 nodes_;  // the tree's, and then those of `added_`
  std::unordered_map<Numbers32, std::uint32_t> added_;
  std::unordered_map<Word, std::uint32_t> assumed_;
  std::unordered_set<Word> compared_;
};

/// Sorted hashes of the transitions, with their tests moved to `images`. Each includes the number
/// of its run of equal results, since only within a run does their order not matter.
std::vector<Word> transition_hashes(const RuleDefinition& rule,
                                    const std::vector<std::size_t>& images) {
  const RuleTree& tree = rule.tree;
  std::vector<Word> hashes(tree.results.size());
  for (std::size_t i = 1; i < hashes.size(); ++i)
    hashes[i] = hashes[i - 1] + (tree.results[i] != tree.results[i - 1] ? 1 : 0);
  auto word = tree.allowed.begin();
  for (const std::size_t test : images) {
    for (int state = 0; state < rule.states; ++state) {
      poll_control(1 + tree.row_words());
      const Word hash = mix(test * most_states + state);
      for (std::size_t first = 0; first < hashes.size(); first += 64) {
        for (Word bits = *word++; bits != 0; bits &= bits - 1)
          hashes[first + std::countr_zero(bits)] += hash;
      }
    }
  }
  std::ranges::sort(hashes);
  hashes.erase(std::unique(hashes.begin(), hashes.end()), hashes.end());
  return hashes;
}

}  // namespace

bool table_is_symmetric(const RuleDefinition& rule, const Orientation& orientation) {
  const RuleTree& tree = rule.tree;
  std::vector<std::size_t> tests;
  std::vector<std::size_t> images;
  for (const int place : tree.cells) {
    const auto [x, y] = orientation.of({place % 3 - 1, place / 3 - 1});
    tests.push_back(tests.size());
    images.push_back(std::ranges::find(tree.cells, 4 + 3 * y + x) - tree.cells.begin());
  }
  if (images == tests) return true;
  if (tree.nodes.empty()) return transition_hashes(rule, images) == transition_hashes(rule, tests);
  return ImageWalk{rule, images}.agrees(tree.root, tree.root);
}

}  // namespace lifelab
