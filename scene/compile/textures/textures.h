// The images that shaders ask for. Each is decoded once, and again only when it has changed.
#pragma once

#include "kernel/host/flat_scene.h"
#include "scene/evaluate/evaluated_scene.h"
#include "scene/shader/node_compiler.h"
#include "util/file_stamp.h"
#include "util/log.h"

#include <map>
#include <set>
#include <span>

namespace tandem::scene {

// Writes textures and texture_words.
class TextureCompiler {
public:
  // The scene must last until load().
  void begin(const EvaluatedScene &scene);

  // The index into `textures`. Equal requests share one, and keep it for as long as it is in use.
  kernel::uint add(const TextureRequest &request, const util::Place &place);
  // That of $OCIO, read on first use; null if there is none.
  const util::ColorConfig *color_config();
  [[nodiscard]] const std::map<std::string, std::string> &embedded_files() const {
    return scene_->authored.files;
  }

  // Forgets all textures but these. Takes each image from the scene, or else from its file, and
  // stores it in its own bit depth. A missing or damaged one gives a warning and is magenta, as in
  // Cycles. An absurd one throws, as does a failure of the machine.
  void load(std::span<const kernel::uint> in_use, kernel::FlatScene &flat, util::Log &log);

private:
  // One state of one image. A file on disk is known by its stamp, so that all the ways of spelling
  // its path share one copy.
  struct Source {
    std::string name; // Unless it is a file that is there.
    Revision revision = 0;
    util::FileStamp stamp;

    [[nodiscard]] auto key() const {
      return std::tie(name, revision, stamp.identity, stamp.size, stamp.changed_nanoseconds);
    }
    bool operator<(const Source &other) const { return key() < other.key(); }
  };
  struct Texture {
    TextureRequest request;
    util::Place place;
    Source source;
  };
  struct Image {
    std::vector<kernel::uint> textures; // In order.
    kernel::IndexRange words;
  };

  [[nodiscard]] Source source_of(const std::string &path) const;
  [[nodiscard]] std::map<Source, Image> sort_by_image(std::span<const kernel::uint> in_use);
  // Moves the images that stay together, if too much of the array is dead.
  void close_gaps(std::size_t coming_words, kernel::FlatScene &flat);

  const EvaluatedScene *scene_ = nullptr;
  std::optional<util::ColorConfig> color_config_;
  std::map<TextureRequest, kernel::uint> indices_;
  std::vector<Texture> textures_;
  std::vector<kernel::uint> free_indices_;
  std::map<Source, Image> loaded_;
};

} // namespace tandem::scene
