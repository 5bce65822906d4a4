// Turns MTL materials into Principled BSDFs.
#pragma once

#include "scene/import/meshes/image_survey.h"
#include "scene/import/meshes/mtl.h"
#include "scene/import/meshes/plain_model.h"
#include "util/file_finder.h"

#include <map>
#include <optional>

namespace tandem::scene {

class MtlShaderMaker {
public:
  // Textures are looked for among the embedded files, beside their MTL file, and then in
  // `model_folder`. Bumps are sized by the model's longest side.
  MtlShaderMaker(std::filesystem::path model_folder, float model_size,
                 const std::map<std::string, std::string> &embedded, util::Log &log);

  // A mesh's colours tint a material that has no texture.
  Shader make(const MtlMaterial &material, Paint paint);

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
  void connect_colors(Paint paint);
  void connect_numbers();
  void connect_opacity();
  void connect_normal();

  std::filesystem::path model_folder_;
  float model_size_;
  const std::map<std::string, std::string> &embedded_;
  util::Log &log_;
  util::FileFinder finder_{log_};
  std::map<std::filesystem::path, std::optional<ImageSurvey>> surveys_;
  // The material in hand.
  const MtlMaterial *material_ = nullptr;
  ShaderGraph graph_;
  NodeId surface_ = 0;
};

} // namespace tandem::scene
