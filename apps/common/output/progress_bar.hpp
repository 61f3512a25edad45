#pragma once

#include <string_view>

#include <lifelab/big_int.hpp>

#include "support/stopwatch.hpp"

namespace lifelab::cli {

/// One line on standard error, if that is a terminal, once the work has lasted a second.
class ProgressBar {
 public:
  explicit ProgressBar(bool wanted, std::string_view unit = "generations")
      : wanted_(wanted), unit_(unit) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  void update(const BigInt& done, const BigInt& total);
  void clear();

 private:
  bool wanted_;
  std::string_view unit_;
  Stopwatch stopwatch_;
  double next_drawing_ = 1;
  std::size_t drawn_ = 0;  // characters
};

}  // namespace lifelab::cli
