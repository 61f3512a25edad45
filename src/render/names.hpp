// Picks a format from a file name. Each of these throws an `Error` that lists the choices.
#pragma once

#include <filesystem>
#include <string_view>

#include <lifelab/image.hpp>
#include <lifelab/names.hpp>

namespace lifelab {

enum class AnimationFile { gif, html, mp4 };

/// By the extension.
ImageFormat image_format_for(const std::filesystem::path& path);
AnimationFile animation_file_for(const std::filesystem::path& path);
ImageFormat plot_format_for(const std::filesystem::path& path);

}  // namespace lifelab
