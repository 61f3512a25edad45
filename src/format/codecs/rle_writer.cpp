#include <algorithm>
#include <array>
#include <charconv>

#include <lifelab/rule_and_grid.hpp>

#include "format/codecs/codecs.hpp"
#include "format/golly_rules.hpp"
#include "support/limits.hpp"
#include "world/access.hpp"
#include "world/rule/rule_definition.hpp"
#include "world/rule_file/rule_file.hpp"
#include "world/tree/bands.hpp"
#include "world/tree/state_leaves.hpp"

namespace lifelab {
namespace {

/// Fills lines with runs, and never splits one.
class RunWriter {
 public:
  explicit RunWriter(Sink& out) : out_(out) {}

  void add(std::uint64_t count, char tag, char prefix = 0) {
    if (count == 0) return;
    char* const start = line_.data() + size_;
    char* end = start;
    if (count < 10) {
      *end = static_cast<char>('0' + count);
      end += count > 1 ? 1 : 0;
    } else {
      end = std::to_chars(start, line_.data() + line_.size(), count).ptr;
    }
    if (prefix != 0) *end++ = prefix;
    *end++ = tag;
    if (end > line_.data() + line_width) {
      end_line();
      end = std::copy(start, end, line_.data());
    }
    size_ = static_cast<std::size_t>(end - line_.data());
  }

  void end_line() {
    out_.write({line_.data(), size_});
    out_.put('\n');
  }

 private:
  Sink& out_;
  std::array<char, line_width + 24> line_{};
  std::size_t size_ = 0;
};

}  // namespace

void write_rle(const World& given, Sink& out) {
  const World world = for_golly(given);
  check_listable(occupied_cells(world));
  const Window bounds = world.bounds().value_or(Window{});
  write_position(bounds.x, bounds.y, world.generation(), out);
  // RLE gets posted and pasted, so it only names a rule that every lifelab installation has.
  const RuleDefinition& rule = RuleDefinition::of(world.rule());
  const bool has_rule_file =
      !rule.source.empty() && std::ranges::count(builtin_rules(), rule.source, &Rule::to_text) == 0;
  if (has_rule_file) out.write(fmt::format("#CXRLE {}\n", rule_is_below));
  write_info(world.info(), out);
  out.write(fmt::format("x = {}, y = {}, rule = {}\n", bounds.width, bounds.height,
                        rule_with_suffix(world)));

  RunWriter runs{out};
  std::uint64_t next_x = 0;
  std::uint64_t last_y = 0;
  const bool has_states = world.rule().states() > 2;
  const auto add_run = [&](std::uint64_t x, std::uint64_t y, std::uint64_t length, char tag = 'o',
                           char prefix = 0) {
    if (y != last_y) {
      runs.add(y - std::exchange(last_y, y), '$');
      next_x = 0;
    }
    runs.add(x - next_x, has_states ? '.' : 'b');
    next_x = x + length;
    for (; length > limits::live_run; length -= limits::live_run)
      runs.add(limits::live_run, tag, prefix);
    runs.add(length, tag, prefix);
  };
  if (has_states) {
    for_each_state_run(states_of(world), {bounds.x, bounds.y},
                       [&](std::uint64_t x, std::uint64_t y, std::uint64_t length, int state) {
                         const std::string letters = state_letters(state);
                         add_run(x, y, length, letters.back(), letters.size() > 1 ? letters[0] : 0);
                       });
  } else {
    for_each_run(cells_of(world), bounds.x, bounds.y, add_run);
  }
  runs.add(1, '!');
  runs.end_line();
  if (has_rule_file) out.write(fmt::format("{}{}\n", rule.golly_text, end_of_rule));
}

}  // namespace lifelab
