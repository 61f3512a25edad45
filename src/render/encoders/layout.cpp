#include "render/encoders/layout.hpp"

#include <algorithm>

#include "render/encoders/font.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

// All in dots of the font.
constexpr int margin = 5;
constexpr int line_height = font::height + 4;
constexpr int gap = 2 * font::advance;
constexpr int swatch = font::height;
constexpr int swatch_advance = swatch + 3;
/// A longer name is truncated, and a longer title wrapped, instead of widening the image.
constexpr int longest_whole_name = 40 * font::advance;

int width_of(std::string_view text) {
  return static_cast<int>(font::characters_of(text).size()) * font::advance;
}

std::string cut_to(const std::string& text, int width) {
  if (width_of(text) <= width) return text;
  const std::string_view first_lost = font::characters_of(text)[width / font::advance - 3];
  return text.substr(0, first_lost.data() - text.data()) + "...";
}

/// Breaks at spaces, and inside a word that is longer than a line.
std::vector<std::string> broken_to(std::string_view text, int width) {
  std::vector<std::string> lines;
  for (text = trim(text); width_of(text) > width;) {
    const std::size_t fits = font::characters_of(text)[width / font::advance].data() - text.data();
    const std::size_t end = std::min(text.rfind(' ', fits), fits);
    lines.emplace_back(text.substr(0, end));
    text = trim(text.substr(end));
  }
  lines.emplace_back(text);
  return lines;
}

/// Places items side by side, and starts a new line when one does not fit.
class Flow {
 public:
  Flow(int width, int top, int scale) : width_(width), top_(top), scale_(scale) {}

  /// Its top-left corner in pixels.
  std::pair<int, int> place(int width) {
    if (lines_ == 0 || used_ + width > width_) {
      ++lines_;
      used_ = 0;
    }
    const int x = std::exchange(used_, used_ + width + gap);
    return {(margin + x) * scale_, top_ + (margin + (lines_ - 1) * line_height) * scale_};
  }
  void end_line() { used_ = width_; }
  [[nodiscard]] int bottom() const {
    return top_ + (lines_ == 0 ? 0 : (margin + lines_ * line_height) * scale_);
  }

 private:
  int width_;
  int top_;
  int scale_;
  int lines_ = 0;
  int used_ = 0;
};

}  // namespace

Layout::Layout(const Figure& figure, std::size_t status_length)
    : scale(std::clamp(figure.width() / 320, 2, 16)) {
  const int status_width = static_cast<int>(status_length) * font::advance;
  const int name_width = std::min(width_of(figure.name), longest_whole_name);
  int widest = figure.caption ? std::max(status_width, name_width) : 0;
  for (const LegendEntry& entry : figure.legend)
    widest = std::max(widest, swatch_advance + width_of(entry.label));
  width = widest == 0 ? figure.width() : std::max(figure.width(), (widest + 2 * margin) * scale);
  left = (width - figure.width()) / 2;

  const int room = width / scale - 2 * margin;
  Flow flow{room, figure.height(), scale};
  if (figure.caption) {
    if (figure.has_title) {
      for (const std::string& line : broken_to(figure.name, room)) {
        const auto [x, y] = flow.place(room);
        labels_.push_back({x, y, line});
      }
    } else if (const std::string name = cut_to(figure.name, room); !name.empty()) {
      const auto [x, y] = flow.place(width_of(name));
      labels_.push_back({x, y, name});
    }
    const auto [x, y] = flow.place(status_width);
    status_ = {x, y, ""};
    flow.end_line();
  }
  for (const LegendEntry& entry : figure.legend) {
    const auto [x, y] = flow.place(swatch_advance + width_of(entry.label));
    swatches.push_back({x, y - scale, entry.ink});
    labels_.push_back({x + swatch_advance * scale, y, entry.label});
  }
  height = flow.bottom();
}

std::vector<Layout::Label> Layout::labels(const std::string& status) const {
  std::vector<Label> all = labels_;
  if (status_) all.push_back({status_->x, status_->y, status});
  return all;
}

int Layout::swatch_side() const { return swatch * scale; }

}  // namespace lifelab
