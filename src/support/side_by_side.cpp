#include "support/side_by_side.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <system_error>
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
  std::vector<std::future<void>> workers;  // each waits for its thread when it is destroyed
  const auto start_workers = [&] {
    try {
      for (unsigned thread = 0; thread < std::min<std::uint64_t>(threads, count); ++thread)
        workers.push_back(std::async(std::launch::async, work, thread));
    } catch (const std::system_error&) {
      // The system has no more threads to give. Those we have take all the pieces.
      if (workers.empty()) is_alone = true;
    }
  };
  try {
    start_workers();
    if (is_alone) work(0);
    for (std::future<void>& worker : workers) {
      while (worker.wait_for(std::chrono::milliseconds{30}) != std::future_status::ready) on_wait();
      worker.get();
    }
  } catch (...) {
    source.request_stop();
    throw;
  }
}

}  // namespace lifelab
