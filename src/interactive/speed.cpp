#include "interactive/speed.hpp"

#include <algorithm>
#include <array>

#include "support/big_math.hpp"

namespace lifelab::interactive {
namespace {

constexpr std::array<double, 1 - Speed::slowest> pauses{1, 0.5, 0.2, 0.1, 0.05, 1. / 30, 1. / 60};

}  // namespace

Speed Speed::at_level(int level) {
  level = std::clamp(level, slowest, fastest);
  return {.step = power_of_two(std::max(level, 0)), .pause = pauses[std::min(level, 0) - slowest]};
}

int Speed::level() const {
  if (step > 1) return static_cast<int>(step.bit_width()) - 1;
  const auto longer = std::ranges::count_if(pauses, [this](double other) { return other > pause; });
  return std::min(slowest + static_cast<int>(longer), 0);
}

std::string Speed::step_text() const {
  if (step > 1024 && step == power_of_two(level())) return fmt::format("2^{}", level());
  return step.to_string();
}

std::string Speed::to_string() const {
  if (step == 1 && pause > 0) return fmt::format("{:.4g} gen/s", 1 / pause);
  return step_text() + " gen/step";
}

}  // namespace lifelab::interactive
