// Work on a quadtree recurses once for each level, and a tree may have 4096. That takes megabytes,
// but a thread's stack has only 512 KiB under macOS and 1 MiB under Windows. So each such recursion
// starts inside `with_stack_for`.
#pragma once

#include <functional>
#include <optional>
#include <type_traits>
#include <utility>

namespace lifelab {

bool has_stack_for(int levels);
/// Runs `work` on a new thread with enough stack for `levels`, waits, and rethrows its exception.
void run_with_stack_for(int levels, const std::function<void()>& work);

/// Returns `work()`, which runs on another thread if this one has too little stack left.
template <typename Work>
auto with_stack_for(int levels, const Work& work) {
  if (has_stack_for(levels)) return work();
  if constexpr (std::is_void_v<decltype(work())>) {
    run_with_stack_for(levels, work);
  } else {
    std::optional<decltype(work())> result;
    run_with_stack_for(levels, [&] { result.emplace(work()); });
    return *std::move(result);
  }
}

/// Runs `call` on the thread that called `with_stack_for`. Code that may call a user's handler must
/// use this, because handlers are guaranteed to run on the user's thread.
void on_calling_thread(const std::function<void()>& call);

}  // namespace lifelab
