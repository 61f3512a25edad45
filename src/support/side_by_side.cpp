#include "support/side_by_side.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace lifelab {

void side_by_side(std::uint64_t count, unsigned threads, const Piece& piece,
                  const std::stop_token& stop, const std::function<void()>& on_wait) {
  std::stop_source source;
  const std::stop_callback relay{stop, [&] { source.request_stop(); }};
  std::atomic<std::uint64_t> next = 0;
  bool is_alone = false;  // whether the calling thread must both work and watch
  const auto work = [&](unsigned thread) {
    try {
      for (std::uint64_t number = 0; !source.stop_requested() && (number = next++) < count;) {
        piece(number, thread, source.get_token());
        if (is_alone) on_wait();
      }
    } catch (...) {
      source.request_stop();
      throw;
    }
  };
  // libc++'s std::async never returns if the system refuses it a thread, so it is not used here.
  std::vector<std::future<void>> outcomes;
  std::vector<std::jthread> workers;
  const auto start_workers = [&] {
    try {
      for (unsigned thread = 0; thread < std::min<std::uint64_t>(threads, count); ++thread) {
        std::packaged_task<void(unsigned)> task{work};
        std::future<void> outcome = task.get_future();
        workers.emplace_back(std::move(task), thread);
        outcomes.push_back(std::move(outcome));
      }
    } catch (const std::system_error&) {
      // The system cannot start more threads. The existing ones process all the pieces.
      if (workers.empty()) is_alone = true;
    }
  };
  try {
    start_workers();
    if (is_alone) work(0);
    for (std::future<void>& outcome : outcomes) {
      while (outcome.wait_for(std::chrono::milliseconds{30}) != std::future_status::ready)
        on_wait();
      outcome.get();
    }
  } catch (...) {
    source.request_stop();
    throw;
  }
}

}  // namespace lifelab
