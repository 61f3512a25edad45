#include "render/axis.hpp"

#include <algorithm>
#include <cmath>

#include "support/big_math.hpp"

namespace lifelab {
namespace {

constexpr int most_intervals = 7;
/// Numbers up to this are written in full.
constexpr std::int64_t plain_limit = 10'000'000;

int decade_of(const BigInt& value) { return static_cast<int>(value.to_string().size()) - 1; }
BigInt power_of_ten(int exponent) { return BigInt{fmt::format("{:0<{}}", 1, exponent + 1)}; }

double logarithm(const BigInt& value) {
  const std::size_t dropped = std::max<std::size_t>(value.bit_width(), 60) - 60;
  return std::log2((value >> dropped).to_double()) + static_cast<double>(dropped);
}

/// 1, 2 or 5 times a power of ten.
BigInt round_step(const BigInt& range) {
  for (BigInt power = power_of_ten(std::max(decade_of(range) - 1, 0));; power *= 10) {
    for (const int factor : {1, 2, 5}) {
      if (power * factor * most_intervals >= range) return power * factor;
    }
  }
}

PlotAxis::Tick plain_tick(const BigInt& value) {
  std::string digits = value.to_string();
  for (auto end = std::ssize(digits) - 3; end > 0; end -= 3) digits.insert(end, 1, ',');
  return {value, digits};
}

PlotAxis::Tick scientific_tick(const BigInt& value) {
  if (value == 0) return {value, "0"};
  std::string digits = value.to_string();
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.size() > 1) digits.insert(1, 1, '.');
  return {value, digits + "\u00D710", std::to_string(decade_of(value))};
}

}  // namespace

PlotAxis PlotAxis::linear(const BigInt& least, const BigInt& most, bool ends_at_tick) {
  PlotAxis axis;
  const BigInt range = std::max(most - least, BigInt{1});
  const BigInt step = round_step(range);
  const bool is_narrow = least < 0 || (most > plain_limit && most > 1000 * step);
  axis.origin_ = is_narrow ? least : 0;
  const auto next_tick = [&](const BigInt& value) {
    return value + floor_mod(axis.origin_ - value, step);
  };
  axis.low_ = least;
  axis.high_ = ends_at_tick ? next_tick(least + range) : least + range;
  const auto tick = axis.high_ - axis.origin_ > plain_limit ? scientific_tick : plain_tick;
  for (BigInt value = next_tick(least); value <= axis.high_; value += step) {
    axis.ticks_.push_back(tick(value - axis.origin_));
    axis.ticks_.back().value = value;
  }
  return axis;
}

PlotAxis PlotAxis::logarithmic(const BigInt& least, const BigInt& most, bool ends_at_tick) {
  const int first = decade_of(least);
  const int last = std::max(decade_of(most - 1), first) + 1;
  const auto stride = static_cast<int>(round_step(last - first).to_int64());
  const int lowest = first / stride * stride;
  const int highest = (last + stride - 1) / stride * stride;

  PlotAxis axis;
  axis.is_logarithmic_ = true;
  axis.low_ = power_of_ten(lowest);
  axis.high_ = ends_at_tick || last - first == 1 ? power_of_ten(highest) : most;
  for (int decade = lowest; decade <= highest; decade += stride) {
    for (const int factor : {1, 2, 5}) {
      const BigInt value = power_of_ten(decade) * factor;
      if (value > axis.high_ || (factor != 1 && last - first > 2)) break;
      axis.ticks_.push_back(axis.high_ > plain_limit ? scientific_tick(value) : plain_tick(value));
      if (factor == 1 && axis.high_ > plain_limit) axis.ticks_.back().label = "10";
    }
  }
  return axis;
}

double PlotAxis::place(const BigInt& value) const {
  if (is_logarithmic_)
    return (logarithm(value) - logarithm(low_)) / (logarithm(high_) - logarithm(low_));
  return std::ldexp((((value - low_) << 24) / (high_ - low_)).to_double(), -24);
}

}  // namespace lifelab
