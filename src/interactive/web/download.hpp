#pragma once

#include "interactive/web/errands.hpp"
#include "interactive/web/request.hpp"

namespace lifelab::interactive {

/// Makes the file that `request` asks for, of the editor's world or just of its selection.
Errand download(const Request& request, const Editor& editor, View view);

}  // namespace lifelab::interactive
