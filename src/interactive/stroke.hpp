#pragma once

#include "interactive/camera.hpp"
#include "interactive/editor.hpp"

namespace lifelab::interactive {

enum class Tool {
  draw,  ///< erases if it starts on a cell already in that state
  erase,
  select,  ///< moves the selection if it starts inside it
};

/// What a pointer does to an editor from press to release, as one edit.
class Stroke {
 public:
  /// Throws `Error` if the tool needs single cells and the viewport shows none.
  Stroke(Editor& editor, Tool tool, const Viewport& viewport, const Pixel& pointer, int state = 1);

  void drag(const Viewport& viewport, const Pixel& pointer);
  /// Resumes playing if the world was playing before the stroke.
  void release();

 private:
  Editor* editor_;
  Tool tool_;
  int state_;      ///< the state to draw
  Window anchor_;  ///< the block where it began, or where a line last ended
  std::optional<Offset>
      drag_offset_;  ///< from the pointer to the corner of a selection that it moves
  bool resumes_ = false;
};

}  // namespace lifelab::interactive
