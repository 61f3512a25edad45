// For a trail there is one layer: all the cells that have been live. For ages, layer i holds the
// cells whose age has a 1 in binary digit i, so a few set operations add 1 to all ages at once. The
// last layer holds the cells that have reached the greatest age, and they are in no other.
#include <bit>

#include <lifelab/history.hpp>

#include "support/big_math.hpp"
#include "support/text.hpp"
#include "world/access.hpp"

namespace lifelab {
namespace {

constexpr int age_digits = std::countr_zero(unsigned{History::greatest_age});

World bare_cells(const World& world) { return with_cells({}, live_cells(world)); }

void add_one_to_ages(std::vector<World>& layers, const World& live) {
  World& oldest = layers.back();
  oldest &= live;
  const World counted = live - oldest;
  World carry = counted;
  for (World& digit : std::span{layers}.first(age_digits)) {
    const World ones = digit & counted;
    digit = ones ^ carry;
    carry &= ones;
  }
  oldest |= carry;
}

void check_is_kept(View kept, View wanted) {
  if (kept == wanted) return;
  throw Error(fmt::format("a history for the {} view does not record the {}", to_string(kept),
                          to_string(wanted)));
}

}  // namespace

History::History(World first, View view)
    : world_(std::move(first)), view_(view), since_(world_.generation()) {
  if (view == View::age || view == View::trail) layers_ = {bare_cells(world_)};
  if (view == View::age) layers_.resize(age_digits + 1);
}

void History::add(World next) {
  if (!layers_.empty() && next.generation() != world_.generation() + 1) {
    throw Error(fmt::format("the {} view needs every generation, but {} comes after {}",
                            to_string(view_), abbreviate(next.generation().to_string()),
                            abbreviate(world_.generation().to_string())));
  }
  std::vector<World> layers = layers_;  // a copy, so that running out of memory changes nothing
  if (view_ == View::age) add_one_to_ages(layers, bare_cells(next));
  if (view_ == View::trail) layers.front() |= bare_cells(next);
  layers_ = std::move(layers);
  world_ = std::move(next);
}

World History::aged(int age) const {
  check_is_kept(view_, View::age);
  if (age < 1 || age > greatest_age)
    throw Error(fmt::format("ages are recorded from 1 to {}, not {}", greatest_age, age));
  if (age == 1) return bare_cells(world_);
  // After each digit, these are the cells whose digits so far are at least those of `age`.
  const int lowest = std::countr_zero(static_cast<unsigned>(age));
  World cells = layers_[lowest];
  for (int i = lowest + 1; i <= age_digits; ++i)
    cells = (age >> i & 1) != 0 ? cells & layers_[i] : cells | layers_[i];
  return cells;
}

World History::trail() const {
  check_is_kept(view_, View::trail);
  return layers_.front();
}

History History::cropped(const Window& window) const {
  History part = *this;
  part.world_ = world_.cropped(window);
  for (World& layer : part.layers_) layer = layer.cropped(window);
  return part;
}

}  // namespace lifelab
