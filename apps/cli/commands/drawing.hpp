// What show, animate and plot have in common.
#pragma once

#include <span>
#include <string>
#include <vector>

#include <fmt/core.h>

#include <lifelab/image.hpp>

#include "cli/commands/commands.hpp"
#include "common/output/report.hpp"
#include "common/stepping.hpp"
#include "format/streams/output_file.hpp"
#include "render/figure.hpp"

namespace lifelab::cli {

/// `input_options`, with any number of patterns.
Options several_inputs_options();
/// `parse_start` for each pattern.
std::vector<Start> parse_starts(const Arguments& arguments);
/// Each world's name, or what the user typed if that name is missing or shared.
std::vector<std::string> labels_for(std::span<const World> worlds, const Arguments& arguments);

/// `--view` and `--mark-live`.
Options look_options();
Option theme_option();
Option colors_option();
/// `live=#f00,dead=white,age=yellow/red`
Colors parse_colors(std::string_view text);
/// The options that apply only to images, from `--cell-size` to `--legend`.
Options image_options();
/// For a command without `-o`: throws `UsageError` if one of these was given, naming `example`.
void refuse_image_options(const Arguments& arguments, std::string_view example);
/// Parses `image_options`, `look_options` and `--window`.
ImageOptions parse_image_options(const Arguments& arguments);

/// The path of `-o`, checked before the work starts. `check_extension` throws
/// `Error` if the command cannot write such a file.
template <typename Check>
std::string parse_drawing_path(const Arguments& arguments, Check check_extension) {
  std::string path = *arguments.get("-o", [&](const std::string& name) {
    check_extension(name);
    return name;
  });
  OutputFile::check(path);
  return path;
}

/// Calls `draw`. If it exceeds a limit, the error names the options that would help.
template <typename Draw>
auto with_remedies(std::string_view size_options, Draw draw) {
  try {
    return draw();
  } catch (const TooLarge& error) {
    throw Error(fmt::format("{} (see {})", error.what(), size_options));
  } catch (const MemoryError& error) {
    throw Error(fmt::format("{} (see --memory)", error.what()));
  }
}

void note_background(const Report& report, const Arguments& arguments);

/// If `last` has spread so far that the default window, `shown`, is mostly empty, suggests windows
/// that show its cells: where it began (the ash, or a gun) and its far end (a glider that left, or
/// a puffer). `first` is the starting world.
void note_close_ups(const World& first, const World& last, const Window& shown,
                    const Arguments& arguments);

/// Prints what was written to `-o`, and the reason if it ends early.
ExitCode report_drawing(Report report, const Start& start, const std::optional<Stop>& stop,
                        const Arguments& arguments);

/// The same for a file with several worlds. With `--json` it prints one line for each.
ExitCode report_drawings(std::vector<Report> reports, std::span<const std::string> labels,
                         const std::string& contents, const std::optional<Stop>& stop,
                         const Arguments& arguments);

}  // namespace lifelab::cli
