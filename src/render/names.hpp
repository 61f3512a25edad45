// Picks a format from a file name. Each of these throws an `Error` that lists the choices.
#pragma once

#include <filesystem>
#include <string_view>

#include <lifelab/animation.hpp>
#include <lifelab/names.hpp>

namespace lifelab {

/// By the extension.
ImageFormat image_format_for(const std::filesystem::path& path);
AnimationFormat animation_format_for(const std::filesystem::path& path);
void check_plot_extension(const std::filesystem::path& path);

}  // namespace lifelab
