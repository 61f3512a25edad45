// This folder has a reader and a writer for each format, and RLE is the one to read first. A reader
// takes a `Reading` at the format's first line, and returns a `Pattern`; detect.cpp picks one. A
// writer takes a `World` and a `Sink`; formats.cpp has their table. apgcode.hpp and pbm.hpp declare
// the two formats that other layers use too.
#pragma once

#include "format/boards/boards.hpp"
#include "format/streams/sink.hpp"

namespace lifelab {

/// Starts at the header, or at the first runs if there is none.
Pattern read_rle(Reading& reading);
void write_rle(const World& given, Sink& out);
/// Whether the line is a whole multi-state pattern, such as `2A!`. Without a multi-state rule it
/// could equally be a word.
bool is_bare_state_runs(std::string_view line);

/// MCell's `#L` lines hold the runs of RLE, so it shares the `RunDecoder`.
Pattern read_mcell(Reading& reading);

/// David Bell's dblife format is a picture whose marks may have counts: `20.3O` is one row.
Pattern read_dblife(Reading& reading);
bool is_dblife(SampleLines sample);

/// Macrocell lists the distinct nodes of a quadtree, children first, from leaves of 8×8 cells, or
/// with states from nodes of 2×2. The root's south-east child starts at (0, 1).
Pattern read_macrocell(Reading& reading);
/// `memory` is as in `Encoding`.
void write_macrocell(const World& world, Sink& out, std::uint64_t memory);
/// The level of the root that lifelab writes for cells with these bounds.
int root_level(const Window& bounds);
inline constexpr std::string_view macrocell_tag = "[M2]";
/// Ends the first line if the last line has a checksum of the nodes. Golly drops both on saving.
inline constexpr std::string_view with_checksum = ", with #CRC)";

/// Also reads XLife, from which Life 1.05 descends, and whose sections may list coordinates.
Pattern read_life105(Reading& reading);
void write_life105(const World& world, Sink& out);

Pattern read_life106(Reading& reading);
/// Life 1.06 and CSV: `header`, then a line of x, the separator and y for each live cell.
void write_pairs(const World& world, std::string_view header, char separator, Sink& out);
/// The cell that the current line lists as `x y`.
Cell read_pair(const Reading& reading);

/// CSV with a row for each cell, under a header that names x and y. Other CSV files are boards.
Pattern read_csv(Reading& reading);
bool is_csv_header(std::string_view line);
struct PairColumns {
  std::size_t x;
  std::size_t y;
  std::optional<std::size_t> state;
};
/// Returns nothing unless the names include `x` and `y`, or `column` and `row`.
std::optional<PairColumns> pair_columns(std::span<const std::string_view> names);

/// Writes a picture of `.` and `O`, which `read_board` reads.
void write_plaintext(const World& world, Sink& out);

// comments.cpp writes what `Reading::take_comment` reads.

inline constexpr std::size_t line_width = 70;

/// In `#CXRLE`, this says that the rule's file follows the cells and ends with `end_of_rule`.
inline constexpr std::string_view rule_is_below = "Rule=below";
inline constexpr std::string_view end_of_rule = "# End of the rule";
/// Starts the last line of a macrocell file.
inline constexpr std::string_view checksum_tag = "#CRC ";

/// `#N`, `#O` and `#C` lines. A text that is too long for one line continues after `#C+`, so that
/// it is read back as one.
void write_info(const Info& info, Sink& out);

/// `#CXRLE` with the position of the first cell and, if it is not 0, the generation.
void write_position(const BigInt& x, const BigInt& y, const BigInt& generation, Sink& out);

}  // namespace lifelab
