#pragma once

#include "format/streams/sink.hpp"
#include "format/streams/source.hpp"

namespace lifelab {

/// Updates a CRC-32, which starts at 0.
std::uint32_t crc_after(std::uint32_t crc, std::string_view bytes);

Source gunzipped(Source packed);

/// Calls `write` with a sink that compresses into `packed`.
void write_gzipped(Sink& packed, const std::function<void(Sink&)>& write);

}  // namespace lifelab
