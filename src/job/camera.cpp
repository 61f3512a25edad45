#include "job/camera.hpp"

#include "render/framing.hpp"
#include "support/big_math.hpp"

namespace lifelab {
namespace {

BigInt rounded_quotient(const BigInt& dividend, const BigInt& divisor) {
  const BigInt raised = 2 * dividend + divisor;
  return (raised - floor_mod(raised, 2 * divisor)) / (2 * divisor);
}

}  // namespace

void Camera::see(const BigInt& generation, const Window& shown) {
  if (!is_empty(shown)) sights_.push_back({generation, shown});
}

void Camera::follow() {
  if (sights_.empty() || sights_.back().generation == sights_.front().generation) return;
  const Window& first = sights_.front().shown;
  const Window& last = sights_.back().shown;
  distance_ = {last.x - first.x + (last.width - first.width) / 2,
               last.y - first.y + (last.height - first.height) / 2};
  duration_ = sights_.back().generation - sights_.front().generation;
}

Offset Camera::shift_at(const BigInt& generation) const {
  return {rounded_quotient(distance_.dx * generation, duration_),
          rounded_quotient(distance_.dy * generation, duration_)};
}

Window Camera::first_window() const {
  Window all;
  for (const auto& [generation, shown] : sights_) {
    const auto [dx, dy] = shift_at(generation);
    all = hull(all, {shown.x - dx, shown.y - dy, shown.width, shown.height});
  }
  return all;
}

Window Camera::moved(const Window& first, const BigInt& generation) const {
  const auto [dx, dy] = shift_at(generation);
  return {first.x + dx, first.y + dy, first.width, first.height};
}

}  // namespace lifelab
