#include <optional>
#include <utility>

#include <fmt/core.h>

#include <lifelab/error.hpp>

#include "support/text.hpp"
#include "world/rule_file/section_reader.hpp"
#include "world/rule_file/tree_making.hpp"

namespace lifelab {
namespace {

class TreeReader final : public SectionReader {
 public:
  void take(std::string_view line) override {
    if (const std::size_t sign = line.find('='); sign != nowhere)
      return take_setting(trim(line.substr(0, sign)), trim(line.substr(sign + 1)));
    if (states_ == 0 || neighbors_ == 0 || count_ == 0)
      throw Error("num_states, num_neighbors and num_nodes must come before the nodes");
    const auto words = words_of(line);
    const std::uint32_t height = parse_number<std::uint32_t>(words.front()).value_or(0);
    if (std::ssize(words) != states_ + 1 || height < 1 || height > neighbors_ + 1) {
      throw Error(fmt::format("a node is a depth from 1 to {} and then {} numbers", neighbors_ + 1,
                              states_));
    }
    Numbers32 entries;
    for (const std::string_view word : std::span{words}.subspan(1)) {
      const auto entry = parse_number<std::uint32_t>(word);
      if (height == 1 && (!entry || *entry >= static_cast<std::uint32_t>(states_)))
        throw Error(fmt::format("{} is not a state from 0 to {}", quote(word), states_ - 1));
      if (height > 1 &&
          (!entry || *entry >= listed_.size() || listed_[*entry].height != height - 1))
        throw Error(fmt::format("{} is not an earlier node of depth {}", quote(word), height - 1));
      entries += *entry;
    }
    listed_.push_back({height, std::move(entries)});
  }

  RuleTree finish() override {
    if (listed_.empty() || listed_.size() != count_)
      throw Error(
          fmt::format("the tree has {} nodes, but num_nodes says {}", listed_.size(), count_));
    if (listed_.back().height != neighbors_ + 1)
      throw Error(fmt::format("the last node must be the root, of depth {}", neighbors_ + 1));
    const std::uint32_t root = add_to_tree(listed_.back());
    return nodes_.finish({test_order.end() - (neighbors_ + 1), test_order.end()}, root);
  }

  [[nodiscard]] std::string golly_text() const override {
    std::string text =
        fmt::format("num_states={}\nnum_neighbors={}\nnum_nodes={}\n", states_, neighbors_, count_);
    for (const auto& [height, entries, start] : listed_) {
      text += std::to_string(height);
      for (const char32_t entry : entries) text += fmt::format(" {}", std::uint32_t{entry});
      text += '\n';
    }
    return text;
  }

 private:
  struct Listed {
    std::uint32_t height;
    Numbers32 entries;
    std::optional<std::uint32_t> start{};  // its offset in the tree, once added
  };

  void take_setting(std::string_view name, std::string_view value) {
    if (!listed_.empty()) throw Error(quote(name) + " must come before the nodes");
    if (name == "num_states") {
      states_ = parse_state_count(value);
    } else if (name == "num_neighbors") {
      neighbors_ = parse_number<std::uint32_t>(value).value_or(0);
      if (neighbors_ != 4 && neighbors_ != 8) throw Error("num_neighbors must be 4 or 8");
    } else if (name == "num_nodes") {
      count_ = parse_number<std::uint32_t>(value).value_or(0);
    } else {
      throw Error(quote(name) +
                  " is not a setting; expected num_states, num_neighbors or num_nodes");
    }
  }

  std::uint32_t add_to_tree(Listed& node) {
    if (node.start) return *node.start;
    Numbers32 entries = node.entries;
    if (node.height > 1) {
      for (char32_t& entry : entries) entry = add_to_tree(listed_[entry]);
    }
    return node.start.emplace(nodes_.add(neighbors_ + 1 - node.height, entries));
  }

  std::uint32_t neighbors_ = 0;
  std::uint32_t count_ = 0;
  std::vector<Listed> listed_;
  TreeNodes nodes_;
};

}  // namespace

std::unique_ptr<SectionReader> make_tree_reader() { return std::make_unique<TreeReader>(); }

}  // namespace lifelab
