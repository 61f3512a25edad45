#include "format/codecs/apgcode.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "support/big_math.hpp"
#include "support/text.hpp"
#include "world/access.hpp"
#include "world/tree/state_leaves.hpp"

namespace lifelab {
namespace {

constexpr std::size_t longest_code = 1 << 20;

constexpr std::string_view digits = "0123456789abcdefghijklmnopqrstuvwxyz";

void write_zeros(std::int64_t count, std::string& code) {
  for (; count >= 4; count -= std::min<std::int64_t>(count, 39)) {
    code += {'y', digits[std::min<std::int64_t>(count, 39) - 4]};
  }
  if (count > 0) code += "0wx"[count - 1];
}

/// Returns nothing if a cell's layers do not encode a valid state.
std::optional<World> world_of_layers(const std::vector<std::vector<Cell>>& layers,
                                     const Rule& rule) {
  if (layers.size() == 1) return World{layers.front()}.with_rule(rule);
  std::map<Cell, int> layers_of_cells;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    for (const Cell& cell : layers[i]) layers_of_cells[cell] |= 1 << i;
  }
  const RuleDefinition& definition = RuleDefinition::of(rule);
  StateTreeBuilder builder;
  for (const auto& [cell, bits] : layers_of_cells) {
    const int state =
        bits != 1 && definition.has_dying_states() ? rule.states() - 1 - bits / 4 : bits;
    if (state < 1 || state >= rule.states() || apgcode_layers(state, definition) != bits)
      return std::nullopt;
    builder.add(cell, state);
  }
  return with_states(World{}.with_rule(rule), builder.finish());
}

}  // namespace

bool looks_like_apgcode(std::string_view text) {
  const bool has_prefix = consume(text, "xs") || consume(text, "xp") || consume(text, "xq");
  return has_prefix && !consume_digits(text).empty() && text.starts_with('_');
}

World decode_apgcode(std::string_view code, const Rule& rule) {
  const auto fail = [&](std::string_view cause) {
    throw Error(fmt::format("apgcode {}: {}", quote(code), cause));
  };
  if (!looks_like_apgcode(code)) fail("it must start with xs, xp or xq, a number and '_'");
  const std::string lower = to_lower(code);
  const std::size_t underscore = lower.find('_');
  if (underscore + 1 == lower.size()) fail("no cells follow the '_'");

  if (code.size() > longest_code)
    fail(fmt::format("it is longer than the limit of {} characters", longest_code));

  constexpr std::size_t most_layers = 10;
  std::vector<std::vector<Cell>> layers(1);
  Cell column;
  for (std::size_t i = underscore + 1; i < lower.size(); ++i) {
    const std::size_t value = digits.find(lower[i]);
    if (lower[i] == '_') {
      if (rule.states() == 2 || layers.size() == most_layers)
        fail("it has layers, so it needs its multi-state rule, as in xq1_03_3/g3b2s");
      layers.emplace_back();
      column = {};
    } else if (value == nowhere) {
      fail(fmt::format("character {} is neither a digit nor a letter", i + 1));
    } else if (lower[i] == 'z') {
      column = {0, column.y + 5};
    } else if (lower[i] == 'y') {
      const std::size_t zeros = digits.find(lower[++i]);
      if (zeros == nowhere) fail("a digit or a letter must follow 'y'");
      column.x += 4 + static_cast<int>(zeros);
    } else if (value >= 32) {
      column.x += lower[i] == 'w' ? 2 : 3;
    } else {
      for (int row = 0; row < 5; ++row) {
        if ((value >> row & 1) != 0) layers.back().push_back({column.x, column.y + row});
      }
      ++column.x;
    }
  }
  const auto object = world_of_layers(layers, rule);
  if (!object) fail("its layers are not valid states of " + rule.to_string());
  const std::string claimed = lower.substr(2, underscore - 2);
  if (lower[1] == 's' && parse_number<std::int64_t>(claimed) != object->population().to_int64()) {
    fail(fmt::format("it has {} cells, not {}; is a part missing?", object->population(),
                     abbreviate(claimed)));
  }
  return object->with_info({.name = lower});
}

std::string apgcode_body(std::span<const Cell> cells) {
  std::string code;
  std::vector<std::uint8_t> columns;  // of one strip of five rows
  for (std::int64_t strip = 0; !cells.empty(); ++strip) {
    if (strip != 0) code += 'z';
    columns.clear();
    for (; !cells.empty() && cells.front().y / 5 <= strip; cells = cells.subspan(1)) {
      const auto x = static_cast<std::size_t>(cells.front().x);
      if (x >= columns.size()) columns.resize(x + 1);
      columns[x] |= 1 << cells.front().y % 5;
    }
    std::int64_t zeros = -1;
    for (const std::uint8_t column : columns) {
      ++zeros;
      if (column == 0) continue;
      write_zeros(std::exchange(zeros, -1), code);
      code += digits[column];
    }
  }
  return code;
}

Pattern read_apgcode(Reading& reading) {
  reading.lines.next();
  const std::string_view line = trim(reading.lines.line());
  const std::size_t slash = line.find('/');
  if (slash != std::string_view::npos) reading.take_rule(line.substr(slash + 1));
  const Rule rule = reading.rule.resolve();
  World object;
  try {
    object = decode_apgcode(line.substr(0, slash), rule);
  } catch (const Error& error) {
    reading.lines.fail(error.what());
  }
  reading.take_comment("#N " + object.info().name);
  reading.skip_the_rest();
  return reading.finish(states_of(object));
}

}  // namespace lifelab
