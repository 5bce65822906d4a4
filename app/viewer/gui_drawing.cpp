#include "window.h"

#include <bit>
#include <cstdint>

namespace tandem::viewer {

void fill_texture(GLuint &texture, int width, int height, const void *rgba) {
  if (texture == 0) {
    glGenTextures(1, &texture);
  }
  glBindTexture(GL_TEXTURE_2D, texture);
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) {
    glTexParameteri(GL_TEXTURE_2D, filter, GL_LINEAR);
  }
  for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) {
    glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
  }
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
}

ImTextureID id_of(GLuint texture) {
  // A pointer or a number, by the version of Dear ImGui.
  return std::bit_cast<ImTextureID>(std::uintptr_t{texture});
}

void draw_gui(const ImDrawData &data) {
  const auto whole = [](float length) { return static_cast<GLint>(length); };
  const ImVec2 size = data.DisplaySize;
  glViewport(0, 0, whole(size.x), whole(size.y));
  glDisable(GL_SCISSOR_TEST);
  glClearColor(0.11f, 0.11f, 0.12f, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  for (const GLenum ability : {GL_BLEND, GL_SCISSOR_TEST, GL_TEXTURE_2D}) {
    glEnable(ability);
  }
  for (const GLenum array : {GL_VERTEX_ARRAY, GL_TEXTURE_COORD_ARRAY, GL_COLOR_ARRAY}) {
    glEnableClientState(array);
  }
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  glOrtho(0, size.x, size.y, 0, -1, 1);
  for (int i = 0; i < data.CmdListsCount; i++) {
    const ImDrawList &list = *data.CmdLists[i];
    const ImDrawVert *vertices = list.VtxBuffer.Data;
    glVertexPointer(2, GL_FLOAT, sizeof(ImDrawVert), &vertices->pos);
    glTexCoordPointer(2, GL_FLOAT, sizeof(ImDrawVert), &vertices->uv);
    glColorPointer(4, GL_UNSIGNED_BYTE, sizeof(ImDrawVert), &vertices->col);
    for (const ImDrawCmd &command : list.CmdBuffer) {
      const ImVec4 &clip = command.ClipRect;
      if (clip.z > clip.x && clip.w > clip.y) {
        glScissor(whole(clip.x), whole(size.y - clip.w), whole(clip.z - clip.x),
                  whole(clip.w - clip.y));
        glBindTexture(GL_TEXTURE_2D,
                      static_cast<GLuint>(std::bit_cast<std::uintptr_t>(command.GetTexID())));
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(command.ElemCount),
                       sizeof(ImDrawIdx) == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                       list.IdxBuffer.Data + command.IdxOffset);
      }
    }
  }
}

} // namespace tandem::viewer
