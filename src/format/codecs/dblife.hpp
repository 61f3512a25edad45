// David Bell's dblife format is a picture whose marks may have counts: `20.3O` is one row.
#pragma once

#include "format/boards/board.hpp"

namespace lifelab {

bool is_dblife(SampleLines sample);
Pattern read_dblife(Reading& reading);

}  // namespace lifelab
