#include "common/output/progress_bar.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "common/output/console.hpp"
#include "support/platform/files.hpp"
#include "support/platform/terminal.hpp"

namespace lifelab::cli {
namespace {

/// Exact while that is short, and else as `1.23e45`.
std::string brief(const BigInt& count) {
  std::string digits = count.to_string();
  if (digits.size() <= 12) return digits;
  return fmt::format("{}.{}e{}", digits[0], digits.substr(1, 2), digits.size() - 1);
}

}  // namespace

void ProgressBar::update(const BigInt& done, const BigInt& total) {
  const double seconds = stopwatch_.seconds();
  if (!wanted_ || seconds < next_drawing_) return;
  next_drawing_ = seconds + 0.1;
  const auto terminal = platform::terminal_size(platform::standard_error);
  if (!terminal) return;
  const auto percent = total > 0 ? (done * 100 / total).to_int64() : 100;
  const std::string figures = fmt::format("{:3}%  {} of {} {}, {:.0f} s", percent, brief(done),
                                          brief(total), unit_, seconds);
  const auto width = std::clamp<std::int64_t>(terminal->columns - std::ssize(figures) - 4, 0, 24);
  std::string line =
      fmt::format("[{:<{}}] {}", std::string(width * percent / 100, '#'), width, figures);
  // Spaces wipe out a longer line, with no escape code that a dumb terminal would print.
  line.resize(std::min<std::size_t>(std::max(line.size(), drawn_), terminal->columns - 1), ' ');
  drawn_ = line.size();
  print_error("\r" + line);
}

void ProgressBar::clear() {
  if (drawn_ == 0) return;
  print_error(fmt::format("\r{:{}}\r", "", drawn_ + 2));  // with the terminal's echo of ^C
  drawn_ = 0;
}

}  // namespace lifelab::cli
