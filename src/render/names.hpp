// What users call views, themes and formats. Each of these throws `Error` with the choices.
#pragma once

#include <filesystem>
#include <string_view>

#include <lifelab/animation.hpp>

namespace lifelab {

View view_named(std::string_view name);
Theme theme_named(std::string_view name);

/// By the extension.
ImageFormat image_format_for(const std::filesystem::path& path);
AnimationFormat animation_format_for(const std::filesystem::path& path);
void check_plot_extension(const std::filesystem::path& path);

}  // namespace lifelab
