#pragma once

#include <numeric>

#include "analysis/objects/cells.hpp"

namespace lifelab {

/// Union-find over the numbers below `size`. The lowest member of a group represents it.
class Groups {
 public:
  explicit Groups(std::size_t size) : parents_(size) {
    std::iota(parents_.begin(), parents_.end(), std::size_t{0});
  }

  std::size_t find(std::size_t member) {
    for (; parents_[member] != member; member = parents_[member])
      parents_[member] = parents_[parents_[member]];
    return member;
  }

  void join(std::size_t a, std::size_t b) {
    a = find(a);
    b = find(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

  /// The group of each member, with groups numbered from 0 in the order of their lowest members.
  std::vector<std::size_t> numbered() {
    std::vector<std::size_t> numbers(parents_.size());
    std::size_t count = 0;
    for (std::size_t i = 0; i < numbers.size(); ++i)
      numbers[i] = find(i) == i ? count++ : numbers[find(i)];
    return numbers;
  }

  /// Sorts `cells` into their groups, omitting empty ones. `member_of` takes each index in order.
  template <typename MemberOf>
  std::vector<Cells> split(const Cells& cells, const MemberOf& member_of) {
    const auto numbers = numbered();
    std::vector<Cells> parts(numbers.empty() ? 0 : std::ranges::max(numbers) + 1);
    for (std::size_t i = 0; i < cells.size(); ++i) parts[numbers[member_of(i)]].push_back(cells[i]);
    std::erase_if(parts, [](const Cells& part) { return part.empty(); });
    return parts;
  }

 private:
  std::vector<std::size_t> parents_;
};

}  // namespace lifelab
