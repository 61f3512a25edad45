#include "interactive/camera.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "render/framing.hpp"
#include "support/big_math.hpp"
#include "support/bits.hpp"
#include "support/limits.hpp"

namespace lifelab::interactive {
namespace {

/// The furthest zoom out. Any further, and a screen would show more cells than a quadtree can span.
constexpr int lowest_level = 20 - limits::levels;

BigInt floor_quotient(const BigInt& value, const BigInt& divisor) {
  return (value - floor_mod(value, divisor)) / divisor;
}

BigInt middle(const BigInt& start, const BigInt& length) {
  return start * Camera::parts_per_cell + length * (Camera::parts_per_cell / 2);
}

}  // namespace

Offset Viewport::cell_at(const Pixel& pixel) const {
  return {window.x + (BigInt{floor_div(pixel.x - corner.x, block_size)} << zoom),
          window.y + (BigInt{floor_div(pixel.y - corner.y, block_size)} << zoom)};
}

Window Viewport::between(const Pixel& a, const Pixel& b) const {
  const Offset first = cell_at({std::min(a.x, b.x), std::min(a.y, b.y)});
  const Offset last = cell_at({std::max(a.x, b.x), std::max(a.y, b.y)});
  const BigInt block = power_of_two(zoom);
  return {first.dx, first.dy, last.dx - first.dx + block, last.dy - first.dy + block};
}

std::pair<Pixel, Pixel> Viewport::outline(const Window& cells) const {
  const auto pixels = [this](const BigInt& distance, int count) {
    constexpr int beyond = 16;
    const BigInt block = std::clamp<BigInt>(distance >> zoom, -beyond, count + beyond);
    return static_cast<int>(block.to_int64()) * block_size;
  };
  const auto place = [&](const BigInt& x, const BigInt& y) {
    return Pixel{corner.x + pixels(x - window.x, blocks.x),
                 corner.y + pixels(y - window.y, blocks.y)};
  };
  const BigInt round_up = power_of_two(zoom) - 1;
  return {place(cells.x, cells.y),
          place(cells.x + cells.width + round_up, cells.y + cells.height + round_up)};
}

bool Viewport::hides(const Window& cells) const {
  constexpr int speck = 4;  // pixels a side
  return is_empty(intersection(window, cells)) ||
         (zoom > 0 && pixels_for(std::max(cells.width, cells.height), zoom) <= speck);
}

Camera::Camera(std::vector<int> cell_sizes, const Pixel& screen)
    : cell_sizes_(std::move(cell_sizes)), screen_(screen) {}

int Camera::block_size() const { return cell_sizes_[std::max(pose_.level, 0)]; }

BigInt Camera::parts_per_pixel() const {
  return BigInt{parts_per_cell / block_size()} << std::max(-pose_.level, 0);
}

Viewport Camera::viewport() const {
  const int zoom = std::max(-pose_.level, 0);
  const int size = block_size();
  const BigInt left = floor_quotient(pose_.x, parts_per_pixel()) - screen_.x / 2;
  const BigInt top = floor_quotient(pose_.y, parts_per_pixel()) - screen_.y / 2;
  const Pixel corner{-static_cast<int>(floor_mod(left, size).to_int64()),
                     -static_cast<int>(floor_mod(top, size).to_int64())};
  const Pixel blocks{(screen_.x - corner.x + size - 1) / size,
                     (screen_.y - corner.y + size - 1) / size};
  return {.window = {floor_quotient(left, size) << zoom, floor_quotient(top, size) << zoom,
                     BigInt{blocks.x} << zoom, BigInt{blocks.y} << zoom},
          .zoom = zoom,
          .block_size = size,
          .blocks = blocks,
          .corner = corner};
}

void Camera::set_pose(Pose pose) {
  fitted_.reset();
  pose_ = std::move(pose);
  pose_.level = std::clamp(pose_.level, lowest_level, static_cast<int>(cell_sizes_.size()) - 1);
}

void Camera::resize(const Pixel& screen) {
  screen_ = screen;
  if (const auto fitted = fitted_) fit(fitted->first, fitted->second);
}

void Camera::pan(const Pixel& distance) {
  fitted_.reset();
  pose_.x += distance.x * parts_per_pixel();
  pose_.y += distance.y * parts_per_pixel();
  is_following_ = false;
}

void Camera::zoom(int steps, const Pixel& anchor) {
  const BigInt before = parts_per_pixel();
  set_pose({pose_.x, pose_.y, pose_.level + steps});
  const BigInt change = before - parts_per_pixel();
  pose_.x += (anchor.x - screen_.x / 2) * change;
  pose_.y += (anchor.y - screen_.y / 2) * change;
  was_zoomed_in_ = steps > 0;
}

int Camera::level_near(double exponent) const {
  if (exponent < 0) return static_cast<int>(std::lround(std::max<double>(exponent, lowest_level)));
  const auto distance = [&](int size) { return std::abs(std::log2(size) - exponent); };
  return static_cast<int>(std::ranges::min_element(cell_sizes_, {}, distance) -
                          cell_sizes_.begin());
}

/// Blocks are aligned to multiples of their size, so a window can need one extra block.
bool Camera::fits_on_screen(const Window& window) const {
  const BigInt pixel = parts_per_pixel();
  const int spare = pose_.level < 0 ? 1 : 0;
  return window.width * parts_per_cell <= (screen_.x - spare) * pixel &&
         window.height * parts_per_cell <= (screen_.y - spare) * pixel;
}

void Camera::fit(const Window& window, int largest) {
  const auto small_enough = std::ranges::upper_bound(cell_sizes_, largest) - cell_sizes_.begin();
  set_pose({middle(window.x, window.width), middle(window.y, window.height),
            static_cast<int>(small_enough) - 1});
  while (!fits_on_screen(window) && pose_.level > lowest_level) --pose_.level;
  fitted_ = {window, largest};
  was_zoomed_in_ = false;
}

void Camera::track(const World& world) {
  const bool was_zoomed_in = std::exchange(was_zoomed_in_, false);
  const auto bounds = is_following_ ? world.bounds() : std::nullopt;
  if (!bounds) return;
  fitted_.reset();
  // Zooming out again would undo what the user has just asked for.
  if (was_zoomed_in && !fits_on_screen(*bounds)) return set_following(false);
  // The slack lets a spaceship change shape without shaking the picture.
  const BigInt slack = 2 * parts_per_cell;
  const Window roomy{0, 0, bounds->width + 4, bounds->height + 4};
  while (!was_zoomed_in && !fits_on_screen(roomy) && pose_.level > lowest_level) --pose_.level;
  const BigInt x = middle(bounds->x, bounds->width);
  const BigInt y = middle(bounds->y, bounds->height);
  pose_.x = std::clamp(pose_.x, x - slack, x + slack);
  pose_.y = std::clamp(pose_.y, y - slack, y + slack);
}

Window overview_of(const World& world) {
  const Window bounds = world.bounds().value_or(Window{});
  const BigInt side = std::max(bounds.width, bounds.height);
  const auto area = world.grid().window();
  if (area && std::max(area->width, area->height) <= std::max<BigInt>(16 * side, 256)) return *area;
  return widened(bounds, side / 256 + 2);
}

}  // namespace lifelab::interactive
