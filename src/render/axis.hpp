// An axis of a plot, for whole numbers of any size.
#pragma once

#include <string>
#include <vector>

#include <lifelab/big_int.hpp>

namespace lifelab {

class PlotAxis {
 public:
  struct Tick {
    BigInt value;
    /// The text is `label`, followed by `exponent` as a superscript.
    std::string label;
    std::string exponent{};
  };

  /// These span `least` to `most`. A logarithmic axis starts at a power of ten and needs a `least`
  /// above 0. With `ends_at_tick` an axis extends past `most` to the next tick.
  static PlotAxis linear(const BigInt& least, const BigInt& most, bool ends_at_tick);
  static PlotAxis logarithmic(const BigInt& least, const BigInt& most, bool ends_at_tick);

  /// The value's position along the axis, from 0 to 1.
  [[nodiscard]] double place(const BigInt& value) const;
  [[nodiscard]] bool can_show(const BigInt& value) const { return !is_logarithmic_ || value > 0; }
  [[nodiscard]] const std::vector<Tick>& ticks() const { return ticks_; }
  /// The offset subtracted from the labels: 0 unless they would differ only in their last digits.
  [[nodiscard]] const BigInt& origin() const { return origin_; }

 private:
  bool is_logarithmic_ = false;
  BigInt low_;
  BigInt high_;
  BigInt origin_;
  std::vector<Tick> ticks_;
};

}  // namespace lifelab
