#pragma once

#include "interactive/web/errands.hpp"
#include "interactive/web/request.hpp"

namespace lifelab::interactive {

/// Makes the file that `request` asks for, of the editor's selection or else its whole world.
Errand download(const Request& request, const Editor& editor, View view);

}  // namespace lifelab::interactive
