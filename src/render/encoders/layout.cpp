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

std::string truncated_to(const std::string& text, int width) {
  if (width_of(text) <= width) return text;
  const std::string_view first_lost = font::characters_of(text)[width / font::advance - 3];
  return text.substr(0, first_lost.data() - text.data()) + "...";
}

/// Breaks at spaces, and inside a word that is longer than a line.
std::vector<std::string> wrapped_to(std::string_view text, int width) {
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
  int lines = 0;
  int used = 0;
  // Places items side by side, and starts a new line when one does not fit.
  const auto place = [&](int item_width, const std::string& text = "") {
    if (lines == 0 || used + item_width > room) {
      ++lines;
      used = 0;
    }
    const int x = std::exchange(used, used + item_width + gap);
    return Label{(margin + x) * scale,
                 figure.height() + (margin + (lines - 1) * line_height) * scale, text};
  };
  if (figure.caption) {
    if (figure.has_title) {
      for (const std::string& line : wrapped_to(figure.name, room))
        labels_.push_back(place(room, line));
    } else if (const std::string name = truncated_to(figure.name, room); !name.empty()) {
      labels_.push_back(place(width_of(name), name));
    }
    status_ = place(status_width);
    used = room;
  }
  for (const LegendEntry& entry : figure.legend) {
    const auto [x, y, text] = place(swatch_advance + width_of(entry.label), entry.label);
    swatches.push_back({x, y - scale, entry.ink});
    labels_.push_back({x + swatch_advance * scale, y, text});
  }
  height = figure.height() + (lines == 0 ? 0 : (margin + lines * line_height) * scale);
}

std::vector<Layout::Label> Layout::labels(const std::string& status) const {
  std::vector<Label> all = labels_;
  if (status_) all.push_back({status_->x, status_->y, status});
  return all;
}

int Layout::swatch_side() const { return swatch * scale; }

}  // namespace lifelab
