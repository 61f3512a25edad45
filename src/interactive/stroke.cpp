#include "interactive/stroke.hpp"

#include "render/framing.hpp"

namespace lifelab::interactive {

Stroke::Stroke(Editor& editor, Tool tool, const Viewport& viewport, const Pixel& pointer, int state)
    : editor_(&editor), tool_(tool), state_(state), anchor_(viewport.between(pointer, pointer)) {
  if (tool != Tool::select && viewport.zoom != 0) throw Error("zoom in to single cells to draw");
  editor.begin_gesture();
  if (tool != Tool::select) {
    resumes_ = editor.player().playback().is_playing;
    editor.player().pause();
    if (!resumes_ && editor.world().cropped(anchor_).populations().contains(state))
      tool_ = Tool::erase;
    drag(viewport, pointer);
  } else if (const auto& selection = editor.selection();
             selection && !is_empty(intersection(*selection, anchor_))) {
    drag_offset_ = {selection->x - anchor_.x, selection->y - anchor_.y};
  } else {
    editor.select({});
  }
}

void Stroke::drag(const Viewport& viewport, const Pixel& pointer) {
  const Window block = viewport.between(pointer, pointer);
  const auto& selection = editor_->selection();
  if (tool_ != Tool::select) {
    if (viewport.zoom != 0) return;
    editor_->draw({anchor_.x, anchor_.y}, {block.x, block.y}, tool_ == Tool::draw ? state_ : 0);
    anchor_ = block;
  } else if (!drag_offset_) {
    if (selection || block != anchor_) editor_->select(hull(anchor_, block));
  } else if (selection) {
    const Offset offset{block.x + drag_offset_->dx - selection->x,
                        block.y + drag_offset_->dy - selection->y};
    if (offset == Offset{}) return;
    editor_->player().pause();  // even under an empty selection, or it would pick up cells
    editor_->move(offset);
  }
}

void Stroke::release() {
  editor_->end_gesture();
  if (resumes_) editor_->player().play();
}

}  // namespace lifelab::interactive
