// What tells one scene from another, so that only samples of the same one are added up.
#pragma once

#include "render/film/film_spec.h"
#include "scene/authored/authored_scene.h"
#include "scene/import/import.h"
#include "util/file_stamp.h"

#include <tandem/load_options.h>

#include <filesystem>

namespace tandem {

// It goes by the files and the options, not by the compiled scene, which is rounded differently on
// different machines. Where the files are does not matter.
//
// Few renders need a digest, so large files are only stamped when they are read, and hashed later.
// A file whose stamp has changed by then is not what the scene was made of.
class Provenance {
public:
  Provenance() = default;
  Provenance(const std::filesystem::path &file, const scene::Imported &imported,
             const util::ReadLog &reading, const LoadOptions &options);

  void note_edit(std::string_view path, const Value &value);
  void note_options(const LoadOptions &options);
  // A model's files count for as long as its group, or an instance of that, is in the scene.
  void note_model(std::uint32_t group, const Provenance &model);
  void note_instance(std::uint32_t original, std::uint32_t instance);
  void forget_removed(const scene::Scene &scene);
  // In place of the last that was noted so. The name is empty if it is no file.
  void note_environment(const std::filesystem::path &name, const util::FileStamp &stamp);
  // Before a compiler reads the scene's textures, of which an edit may have named more; and after.
  // They do nothing unless the shaders, or what they read, have changed since the last time.
  void note_textures(const scene::AuthoredScene &authored);
  void check_textures(const scene::Scene &scene, scene::Revision compiled_shaders);

  [[nodiscard]] std::vector<std::filesystem::path> files() const;
  [[nodiscard]] std::shared_ptr<const util::FileSet> file_set() const { return file_set_; }

  // Reads all the files, the first time. Leaves out the samples, and what a film says itself: size,
  // seed and frame. Both throw an InputError if a file has changed since the scene read it.
  render::SceneDigest digest(const scene::Scene &scene);
  void require_unchanged() const;

private:
  enum class Role { Main, Named, Unnamed }; // In SceneDigest::contents, which lacks the last.

  struct Source {
    std::filesystem::path name;
    std::filesystem::path place; // The working folder may change.
    Role role;
    util::FileStamp stamp;
    std::optional<std::string> checksum; // Empty if it cannot be read.
    bool has_changed = false;
    // The ids of those for whose sake it counts. With none, it does for good.
    std::set<std::uint32_t> groups;

    void hash();
    void check();
  };

  void add(const std::filesystem::path &name, Role role, const util::FileStamp &stamp);
  void add_for(std::uint32_t group, Source source);
  // Ends those groups' claims, and drops the sources that then have none and are not `needed`.
  void release(const std::function<bool(std::uint32_t)> &is_gone,
               const std::vector<std::string> &needed);
  void add_textures(const scene::Scene &scene, Role role, const util::ReadLog *reading);

  std::vector<Source> sources_; // In the order in which the scene names them.
  std::map<std::filesystem::path, std::size_t> numbers_;
  std::shared_ptr<const util::FileSet> file_set_ = std::make_shared<util::FileSet>();
  std::shared_ptr<const util::FileSet> first_file_set_ = file_set_; // Before any edit.
  scene::CachedWork noting_textures_;
  scene::CachedWork checking_textures_;
  std::string settings_;
  std::string edits_; // A digest.
};

// Throws UsageError if writing this would replace one of the files.
void refuse_input(const util::FileSet &inputs, const std::filesystem::path &output);

} // namespace tandem
