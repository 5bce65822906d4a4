#include "scene/import/assimp/helper/materials.h"

#include "scene/import/meshes/faces.h"
#include "scene/import/meshes/mtl_shader.h"
#include "scene/import/meshes/plain_model.h"
#include "scene/import/meshes/words.h"

#include <fmt/format.h>

#include <algorithm>

namespace tandem::scene::assimp {
namespace {

// Of two for one statement, the later counts.
constexpr std::array<std::pair<aiTextureType, const char *>, 6> texture_statements = {{
    {aiTextureType_OPACITY, "map_d"},
    {aiTextureType_SPECULAR, "map_ks"},
    {aiTextureType_HEIGHT, "bump"},
    {aiTextureType_NORMALS, "bump"},
    {aiTextureType_EMISSIVE, "map_ke"},
    {aiTextureType_DIFFUSE, "map_kd"},
}};

class Restater {
public:
  Restater(const Source &source, const aiMaterial &material, Scene &scene)
      : source_(source), material_(material), scene_(scene) {}

  MtlMaterial restate() && {
    aiString name;
    material_.Get(AI_MATKEY_NAME, name);
    mtl_ = {name.C_Str(), source_.place};
    read_colors();
    read_highlight();
    read_textures();
    return std::move(mtl_);
  }

private:
  // A single number fills all three.
  [[nodiscard]] std::optional<Vector3> find(const char *key) const {
    std::array<ai_real, 3> numbers{};
    unsigned count = numbers.size();
    if (aiGetMaterialFloatArray(&material_, key, 0, 0, numbers.data(), &count) != AI_SUCCESS) {
      return std::nullopt;
    }
    const Vector3 value =
        count == 3 ? Vector3{numbers[0], numbers[1], numbers[2]} : kernel::splat3(numbers[0]);
    if (!all_finite(value)) {
      source_.warn("values of materials that are NaN or infinite are ignored");
      return std::nullopt;
    }
    return value;
  }
  [[nodiscard]] float number(const char *key, float usual) const {
    return find(key).value_or(kernel::splat3(usual)).x;
  }
  void set(const char *statement, float value) { mtl_.values[statement] = kernel::splat3(value); }
  void copy(const char *key, const char *statement) {
    if (const auto value = find(key)) {
      mtl_.values[statement] = *value;
    }
  }
  [[nodiscard]] int shading() const {
    int model = 0;
    material_.Get(AI_MATKEY_SHADING_MODEL, model);
    return model;
  }

  void read_colors() {
    copy("$clr.diffuse", "kd");
    copy("$clr.emissive", "ke");
    if (shading() == aiShadingMode_NoShading) {
      set("kd", 0);
    }
    // Exporters disagree on which end of the scale is opaque, and none means invisible.
    if (const float opacity = number("$mat.opacity", 1); opacity > 0) {
      set("d", opacity);
    }
  }

  void read_highlight() {
    const float exponent = std::max(number("$mat.shininess", 20), 0.0f);
    const float strength = number("$mat.shinpercent", 1);
    set("pr", roughness_of_exponent(exponent));
    const bool is_matt = shading() == aiShadingMode_Gouraud || shading() == aiShadingMode_NoShading;
    set("ks", is_matt ? 0 : max_component(find("$clr.specular").value_or(Vector3{})) * strength);
  }

  // The name of a file, or a key of the scene's `files`.
  std::string locate(const aiString &path) {
    const auto [image, index] = source_.scene->GetEmbeddedTextureAndIndex(path.C_Str());
    // Only other formats hold bare pixels, which have a height.
    if (image == nullptr || image->mHeight != 0 || image->mWidth == 0) {
      return path.C_Str();
    }
    std::string key = fmt::format("embedded-{}.{}", index, image->achFormatHint);
    scene_.files.try_emplace(key, reinterpret_cast<const char *>(image->pcData), image->mWidth);
    return key;
  }

  void read_texture(aiTextureType type, const char *statement) {
    aiString path;
    if (material_.Get(AI_MATKEY_TEXTURE(type, 0), path) != AI_SUCCESS || path.length == 0) {
      return;
    }
    int wrapping = aiTextureMapMode_Wrap;
    int set = 0;
    aiUVTransform transform;
    material_.Get(AI_MATKEY_MAPPINGMODE_U(type, 0), wrapping);
    material_.Get(AI_MATKEY_UVWSRC(type, 0), set);
    material_.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform);
    MtlTexture texture = {source_.place,
                          locate(path),
                          {transform.mTranslation.x, transform.mTranslation.y, 0},
                          {transform.mScaling.x, transform.mScaling.y, 1}};
    texture.clamp = wrapping == aiTextureMapMode_Clamp;
    texture.bump_multiplier = number("$mat.bumpscaling", 1);
    mtl_.textures[statement] = std::move(texture);
    if (material_.GetTextureCount(type) > 1) {
      source_.warn("of layered textures, only the first is used");
    }
    if (static_cast<unsigned>(set) != uv_set_of(material_)) {
      source_.warn("a material's textures all take the UVs of its colour texture");
    }
    if (transform.mRotation != 0 || wrapping == aiTextureMapMode_Mirror) {
      source_.warn("the rotation and mirroring of textures are ignored");
    }
  }

  void report(aiTextureType type, const char *kind) const {
    if (material_.GetTextureCount(type) > 0) {
      source_.warn(fmt::format("{} maps are not supported, and are ignored", kind));
    }
  }

  void read_textures() {
    for (const auto &[type, statement] : texture_statements) {
      read_texture(type, statement);
    }
    report(aiTextureType_SHININESS, "glossiness");
    report(aiTextureType_DISPLACEMENT, "displacement");
    report(aiTextureType_REFLECTION, "reflection");
    // As in Blender and SketchUp, a colour texture's alpha cuts holes.
    if (const auto colors = mtl_.textures.find("map_kd"); colors != mtl_.textures.end()) {
      mtl_.textures.try_emplace("map_d", colors->second);
    }
  }

  const Source &source_;
  const aiMaterial &material_;
  Scene &scene_;
  MtlMaterial mtl_;
};

} // namespace

unsigned uv_set_of(const aiMaterial &material) {
  int set = 0;
  for (const auto &[type, statement] : texture_statements) {
    material.Get(AI_MATKEY_UVWSRC(type, 0), set);
  }
  return static_cast<unsigned>(set);
}

void assign_materials(const Source &source, float scene_size, Scene &scene) {
  MtlShaderMaker maker(std::filesystem::path(source.place.file).parent_path(), scene_size,
                       scene.files, source.log);
  const auto add_shader = [&](Index number, Paint paint) {
    const MtlMaterial material =
        Restater(source, *source.scene->mMaterials[number], scene).restate();
    if (material.name == AI_DEFAULT_MATERIAL_NAME && material.textures.empty()) {
      return add_plain_shader(scene, paint);
    }
    scene.shaders.push_back(maker.make(material, paint));
    return static_cast<Index>(scene.shaders.size() - 1);
  };
  std::map<std::pair<Index, Paint>, Index> shaders;
  for (Mesh &mesh : scene.meshes) {
    for (MaterialSlot &slot : mesh.slots) {
      const auto [entry, is_new] = shaders.try_emplace({slot.shader, paint_of(mesh)});
      if (is_new) {
        entry->second = add_shader(slot.shader, paint_of(mesh));
      }
      slot.shader = entry->second;
    }
  }
}

} // namespace tandem::scene::assimp
