#include "support/stack.hpp"

#include <condition_variable>
#include <future>
#include <mutex>

#include "support/platform/platform.hpp"

namespace lifelab {
namespace {

/// Any thread has enough stack for this depth, so ordinary worlds never query the system.
constexpr int shallow_levels = 64;

#ifdef NDEBUG
/// At 4096 levels this still fits the 8 MiB that threads have under Linux.
constexpr std::size_t bytes_per_level = 1536;
#else
/// Debugging and sanitizers make frames larger.
constexpr std::size_t bytes_per_level = 6144;
#endif

std::size_t stack_bytes_for(int levels) {
  constexpr std::size_t bytes_at_the_leaves = 128 << 10;
  return bytes_per_level * static_cast<std::size_t>(levels) + bytes_at_the_leaves;
}

/// Passes one call at a time from the new thread to the waiting thread.
class Mailbox {
 public:
  using Call = std::packaged_task<void()>;

  void post(Call call) {
    const std::scoped_lock lock{mutex_};
    call_ = std::move(call);
    has_mail_.notify_one();
  }

  /// Runs each posted call, until an empty one arrives.
  void serve() {
    for (Call call = take(); call.valid(); call = take()) call();
  }

 private:
  Call take() {
    std::unique_lock lock{mutex_};
    has_mail_.wait(lock, [this] { return call_.has_value(); });
    return *std::exchange(call_, std::nullopt);
  }

  std::mutex mutex_;
  std::condition_variable has_mail_;
  std::optional<Call> call_;
};

/// Null except on a thread that `run_with_stack_for` has started.
thread_local Mailbox* callers_mailbox = nullptr;

}  // namespace

bool has_stack_for(int levels) {
  return levels <= shallow_levels || platform::stack_left() > stack_bytes_for(levels);
}

void run_with_stack_for(int levels, const std::function<void()>& work) {
  Mailbox mailbox;
  std::packaged_task<void()> task{work};
  const auto run = [&] {
    callers_mailbox = &mailbox;
    task();
    mailbox.post({});
  };
  // Untouched stack costs nothing, and one recursion may start inside another.
  platform::run_on_thread(4 * stack_bytes_for(levels), run, [&] { mailbox.serve(); });
  task.get_future().get();
}

void on_calling_thread(const std::function<void()>& call) {
  if (callers_mailbox == nullptr) return call();
  Mailbox::Call task{[&] { on_calling_thread(call); }};
  std::future<void> end = task.get_future();
  callers_mailbox->post(std::move(task));
  end.get();
}

}  // namespace lifelab
