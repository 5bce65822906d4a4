// Turns MTL materials into Principled BSDFs.
#pragma once

#include "scene/import/meshes/image_survey.h"
#include "scene/import/meshes/mtl.h"
#include "scene/model/scene.h"
#include "util/file_finder.h"

#include <map>
#include <optional>

namespace tandem::scene {

class MtlShaderMaker {
public:
  // Textures are looked for beside their MTL file, and then in `model_folder`. Bumps are sized by
  // the model's longest side. The colours of a painted mesh tint materials that have no texture.
  MtlShaderMaker(std::filesystem::path model_folder, float model_size, bool is_painted,
                 util::Log &log);

  Shader make(const MtlMaterial &material);

private:
  enum class Texels { Colors, Data };
  struct Map {
    const MtlTexture *texture;
    std::filesystem::path path;
  };

  // Nothing if the material has no such texture or, with a warning, if its file is missing.
  std::optional<Map> find(const char *keyword);
  std::optional<ImageSurvey> survey(const Map &map);
  NodeId add_image(const Map &map, Texels texels);
  void connect_number(const Map &map, char channel, const char *input);
  void connect_colors();
  void connect_numbers();
  void connect_normal();

  std::filesystem::path model_folder_;
  float model_size_;
  bool is_painted_;
  util::Log &log_;
  util::FileFinder finder_;
  std::map<std::filesystem::path, std::optional<ImageSurvey>> surveys_;
  // The material in hand.
  const MtlMaterial *material_ = nullptr;
  ShaderGraph graph_;
  NodeId surface_ = 0;
};

} // namespace tandem::scene
