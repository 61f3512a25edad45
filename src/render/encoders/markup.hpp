// What SVG and HTML have in common.
#pragma once

#include <string>
#include <string_view>

namespace lifelab {

/// Escapes any bytes as text that is safe between tags and in a quoted attribute.
std::string escape(std::string_view text);

std::string to_base64(std::string_view bytes);

}  // namespace lifelab
