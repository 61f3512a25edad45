// Parsers for option values. Each throws an `Error` that says what it expected.
#pragma once

#include <cstdint>
#include <string_view>

#include <lifelab/window.hpp>

#include "support/count.hpp"

namespace lifelab::cli {

/// A count that fits 63 bits.
std::int64_t parse_small_count(std::string_view text);
/// `64x32`, or `64` for a square, as x and y.
Cell parse_size(std::string_view text);
/// `X,Y,W,H`
Window parse_window(std::string_view text);
/// `DX,DY`
Offset parse_offset(std::string_view text);
/// `0.35` or `35%`
double parse_density(std::string_view text);
double parse_seconds(std::string_view text);
/// `2G`, `1.5GB`, `512MiB`, or a number of bytes. All units are powers of 1024.
std::uint64_t parse_bytes(std::string_view text);
std::uint64_t parse_seed(std::string_view text);
unsigned parse_threads(std::string_view text);
int parse_pixels(std::string_view text);

}  // namespace lifelab::cli
