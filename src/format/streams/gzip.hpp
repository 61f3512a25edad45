#pragma once

#include "format/streams/sink.hpp"
#include "format/streams/source.hpp"

namespace lifelab {

/// The CRC-32 of gzip.
class Checksum {
 public:
  void add(std::string_view bytes);
  [[nodiscard]] std::string to_string() const;

 private:
  unsigned long crc_ = 0;
};

Source gunzipped(Source packed);

/// Calls `write` with a sink that compresses into `packed`.
void write_gzipped(Sink& packed, const std::function<void(Sink&)>& write);

}  // namespace lifelab
