// Wavefront's material files, as they are written.
#pragma once

#include "scene/model/matrix.h"
#include "util/log.h"

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace tandem::scene {

struct MtlTexture {
  util::Place place;
  std::string name; // The rest of the line, with any quotes or comment.
  Vector3 offset = {0, 0, 0};
  Vector3 scale = {1, 1, 1};
  float rotation = 0; // In radians, after the scale.
  float bump_multiplier = 1;
  bool clamp = false;
  bool is_inverted = false; // Of a number: it is one less the texture.
  char channel = 0;         // As -imfchan has it, or none.
};

// The keys are statements in lower case, each in one of its spellings.
struct MtlMaterial {
  std::string name;
  util::Place place;
  std::map<std::string, Vector3> values; // Finite. A single number fills all three.
  std::map<std::string, MtlTexture> textures;
};

// Of the microfacet lobe that is as wide as Blinn's highlight.
float roughness_of_exponent(float exponent);

// Appends the file's materials.
void read_mtl(const std::filesystem::path &path, std::vector<MtlMaterial> &materials,
              util::Log &log);

// Up to the first # that starts a word.
std::string_view before_remark(std::string_view text);
// The same, and without blanks or quotes around it.
std::string_view bare_name(std::string_view text);

} // namespace tandem::scene
