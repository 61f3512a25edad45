#pragma once

#include "format/streams/sink.hpp"
#include "format/streams/source.hpp"

namespace lifelab {

inline constexpr std::string_view gzip_mark = "\x1F\x8B";

std::unique_ptr<Source> gunzipped(std::unique_ptr<Source> packed);

/// Calls `write` with a sink that compresses into `packed`.
void write_gzipped(Sink& packed, const std::function<void(Sink&)>& write);

}  // namespace lifelab
