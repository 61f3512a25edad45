#pragma once

#include "format/streams/source.hpp"

namespace lifelab {

/// Unpacks gzip, turns UTF-16 into UTF-8 and drops a byte-order mark, as detected from the first
/// bytes. It reads those bytes, so it can throw as `Source::read` does.
std::unique_ptr<Source> decoded(std::unique_ptr<Source> source);

}  // namespace lifelab
