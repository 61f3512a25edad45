#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <iterator>
#include <map>
#include <utility>
#include <vector>

#include "search/space.hpp"

namespace lifelab {

/// The tasks that are waiting. Depth first, it is a stack. For breadth it gives the shortest task,
/// unless it is crowded. Then it gives the longest, whose tree is soon finished, and so stops
/// growing.
class TaskPool {
 public:
  static constexpr std::size_t crowded_tasks = 1 << 18;

  TaskPool() = default;
  TaskPool(bool prefers_breadth, std::uint64_t crowded_bytes)
      : prefers_breadth_(prefers_breadth), crowded_bytes_(crowded_bytes) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }
  [[nodiscard]] bool is_cramped() const { return bytes_ > crowded_bytes_; }

  /// Adds the tasks so that the first comes out first.
  void push(std::vector<Task> tasks) {
    size_ += tasks.size();
    std::ranges::reverse(tasks);
    for (Task& task : tasks) {
      bytes_ += bytes_of(task);
      stacks_[prefers_breadth_ ? task.size() : 0].push_back(std::move(task));
    }
  }

  Task pop() {
    assert(!empty());
    const bool is_crowded = size_ > crowded_tasks || is_cramped();
    const auto stack = is_crowded ? std::prev(stacks_.end()) : stacks_.begin();
    Task task = std::move(stack->second.back());
    stack->second.pop_back();
    if (stack->second.empty()) stacks_.erase(stack);
    --size_;
    bytes_ -= bytes_of(task);
    return task;
  }

  /// Visits the tasks in the order that `push` takes.
  void for_each(const auto& visit) const {
    for (const auto& [length, stack] : stacks_) std::for_each(stack.rbegin(), stack.rend(), visit);
  }

 private:
  static std::uint64_t bytes_of(const Task& task) { return 64 + 2 * task.capacity(); }

  bool prefers_breadth_ = false;
  std::uint64_t crowded_bytes_ = 0;
  std::map<std::size_t, std::vector<Task>> stacks_;  // by length, for breadth
  std::size_t size_ = 0;
  std::uint64_t bytes_ = 0;
};

}  // namespace lifelab
