// The images that shaders ask for. Each is decoded once, and again only when it has changed.
#pragma once

#include "kernel/host/flat_scene.h"
#include "scene/compile/textures/image_jobs.h"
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
  // The scene must last until the last load().
  void begin(const EvaluatedScene &scene);

  // The index into `textures`. Equal requests share one, and keep it for as long as it is in use.
  kernel::uint add(const TextureRequest &request, const util::Place &place);
  // That of $OCIO, read on first use; null if there is none.
  const util::ColorConfig *color_config();
  [[nodiscard]] const std::map<std::string, std::string> &embedded_files() const {
    return scene_->authored.files;
  }

  // Forgets all textures but these, from the next load() on.
  void keep_only(std::span<const kernel::uint> in_use);

  struct Image {
    std::vector<kernel::uint> textures; // In order.
    ImageDetail detail;
    ImageWeight weight;
    kernel::IndexRange words;
  };
  // Is given an image's textures.
  using DetailChoice = std::function<ImageDetail(std::span<const kernel::uint>)>;

  // Takes each image that is not yet stored as wanted from the scene, or else from its file, and
  // stores it in its own bit depth. A missing or damaged one gives a warning and is magenta, as in
  // Cycles. An absurd one throws, as does a failure of the machine. Returns false if they do not
  // fit; some are then missing until another load().
  bool load(const DetailChoice &choose, JobLimits limits, kernel::FlatScene &flat, util::Log &log);
  [[nodiscard]] std::vector<const Image *> images() const;

  // There are two stores of images: that in `flat`, and one that is put aside.
  void swap_stores(kernel::FlatScene &flat);
  void clear_other_store() { other_ = {}; }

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
  struct Store {
    std::map<Source, Image> images;
    std::vector<kernel::KernelTexture> textures;
    std::vector<kernel::uint> words;
  };

  [[nodiscard]] Source source_of(const std::string &path) const;
  // Moves the images that stay together, if too much of the array is dead.
  void close_gaps(std::size_t coming_words, kernel::FlatScene &flat);

  const EvaluatedScene *scene_ = nullptr;
  std::optional<util::ColorConfig> color_config_;
  std::map<TextureRequest, kernel::uint> indices_;
  std::vector<Texture> textures_;
  std::vector<kernel::uint> free_indices_;
  std::map<Source, Image> in_use_; // With only their textures.
  std::map<Source, Image> loaded_;
  Store other_;
};

} // namespace tandem::scene
