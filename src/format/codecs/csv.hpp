// CSV with a row for each cell, under a header that names x and y. Other CSV files are boards.
#pragma once

#include <span>

#include "format/reading.hpp"
#include "format/streams/sink.hpp"

namespace lifelab {

struct PairColumns {
  std::size_t x;
  std::size_t y;
  std::optional<std::size_t> state;
};

/// Nothing unless the names include `x` and `y`, or `column` and `row`.
std::optional<PairColumns> pair_columns(std::span<const std::string_view> names);
bool is_csv_header(std::string_view line);

/// Reads the file, starting at the header.
Pattern read_csv(Reading& reading);
void write_csv(const World& world, Sink& out);

}  // namespace lifelab
