#include "common/stepping.hpp"

namespace lifelab::cli {

BigInt Stepping::advance(const BigInt& generations) {
  const BigInt before = made();
  watched([&] { run_.advance(generations, watch_.control()); });
  if (remaining() == 0) stop_.reset();  // too late to cut anything short
  return made() - before;
}

void Stepping::finish() {
  watched([&] { run_.finish(watch_.control()); });
  if (run_.period()) stop_.reset();
}

void Stepping::watched(const std::function<void()>& work) {
  if (stop_) return;
  const Stopwatch stopwatch;
  stop_ = stop_for_memory(work);
  if (!stop_) stop_ = watch_.stop();
  seconds_ += stopwatch.seconds();
}

}  // namespace lifelab::cli
