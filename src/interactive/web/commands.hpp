#pragma once

#include <map>

#include "interactive/web/errands.hpp"
#include "interactive/web/request.hpp"

namespace lifelab::interactive {

/// What a command acts on.
struct Call {
  const Request& request;
  Editor& editor;
  Tab& tab;
  std::map<TabId, Tab>& tabs;
  Reply& reply;
  Errand errand{};  ///< set by a command whose reply takes time
};

/// Does what the request's `command` names. Throws `Error`, and has then changed no cell.
void execute(Call& call);

}  // namespace lifelab::interactive
