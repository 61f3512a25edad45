#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <vector>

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

 private:
  std::vector<std::size_t> parents_;
};

}  // namespace lifelab
