#include "scene/import/meshes/mtl.h"

#include "scene/import/meshes/words.h"
#include "util/text.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace tandem::scene {
namespace {

constexpr std::size_t max_mtl_materials = std::size_t{1} << 18;

std::string usual_spelling(std::string_view word) {
  static const std::map<std::string, std::string> others = {{"kt", "tf"},
                                                            {"map_bump", "bump"},
                                                            {"map_norm", "norm"},
                                                            {"map_kn", "norm"},
                                                            {"map_normal", "norm"},
                                                            {"map_refl", "refl"},
                                                            {"map_opacity", "map_d"},
                                                            {"map_emissive", "map_ke"}};
  const std::string keyword = util::lower_case(word);
  const auto found = others.find(keyword);
  return found != others.end() ? found->second : keyword;
}

class MtlParser {
public:
  MtlParser(const std::filesystem::path &path, std::vector<MtlMaterial> &materials, util::Log &log)
      : file_(path, InputFile::Content::Text), materials_(materials), log_(log), unknown_(log) {}

  void read() {
    while (auto line = file_.joined_line()) {
      const std::string_view keyword = take_word(*line);
      if (util::lower_case(keyword) == "newmtl") {
        start_material(trimmed(*line));
      } else if (!keyword.empty() && keyword[0] != '#') {
        try_statement(keyword, trimmed(*line));
      }
    }
  }

private:
  // The model renders without its MTL file, so it can do without a line of it.
  void try_statement(std::string_view word, std::string_view rest) {
    constexpr std::size_t max_bad_lines = 1000;
    constexpr std::size_t max_reported = 10;
    try {
      read_statement(word, rest);
    } catch (const util::InputError &error) {
      if (++bad_lines_ > max_bad_lines) {
        throw;
      }
      if (bad_lines_ <= max_reported) {
        log_.warn(std::string(error.what()) + "; the line is ignored");
      }
    }
  }

  void read_statement(std::string_view word, std::string_view rest) {
    static const std::set<std::string> values = {"ka", "kd",  "ks",    "ke",    "tf",    "ns",
                                                 "ni", "d",   "tr",    "pr",    "pm",    "ps",
                                                 "pc", "pcr", "illum", "aniso", "anisor"};
    static const std::set<std::string> textures = {
        "map_kd", "map_ks", "map_ke",  "map_ns", "map_d", "map_pr", "map_pm",
        "map_ps", "map_pc", "map_pcr", "bump",   "norm",  "refl"};
    // These stand in for what path tracing works out.
    static const std::set<std::string> needless = {"map_ka", "map_ao", "sharpness", "map_aat"};
    const std::string keyword = usual_spelling(word);
    if (!values.contains(keyword) && !textures.contains(keyword)) {
      if (!needless.contains(keyword)) {
        unknown_.report("statement", word, file_.place());
      }
    } else if (!has_material_) {
      log_.warn_once(file_.place(), "statements before the first 'newmtl' are ignored");
    } else if (values.contains(keyword)) {
      read_value(keyword, without_comment(rest));
    } else {
      read_texture(keyword, rest);
    }
  }

  void start_material(std::string_view name) {
    if (materials_.size() == max_mtl_materials) {
      file_.fail(fmt::format("more than {} materials are defined", max_mtl_materials));
    }
    materials_.push_back({std::string(name), file_.place()});
    has_material_ = true;
  }

  void read_value(const std::string &keyword, std::string_view text) {
    std::string_view first = take_word(text);
    if (first == "spectral" || first == "xyz") {
      unknown_.report("kind of colour", first, file_.place());
      return;
    }
    if (first == "-halo") {
      unknown_.report("option", first, file_.place());
      first = take_word(text);
    }
    Vector3 value = kernel::splat3(static_cast<float>(require_real(first, file_)));
    if (!trimmed(text).empty()) {
      value.y = static_cast<float>(require_real(take_word(text), file_));
      value.z = static_cast<float>(require_real(take_word(text), file_));
    }
    if (all_finite(value)) {
      materials_.back().values[keyword] = value;
    } else {
      log_.warn_once(file_.place(), "values of materials that are NaN or infinite are ignored");
    }
  }

  // One to three numbers. The last word of the line is the file's name, whatever it looks like.
  Vector3 take_numbers(std::string_view &text, Vector3 numbers) {
    numbers.x = static_cast<float>(require_real(take_word(text), file_));
    for (float *number : {&numbers.y, &numbers.z}) {
      std::string_view ahead = text;
      const std::optional<double> found = to_real(take_word(ahead));
      if (found && !ahead.empty()) {
        *number = static_cast<float>(*found);
        text = ahead;
      }
    }
    if (!all_finite(numbers)) {
      file_.fail("an option of a texture is NaN or infinite");
    }
    return numbers;
  }

  // False if the word is no option, and so starts the file's name.
  bool read_option(const std::string &option, std::string_view &text, MtlTexture &texture) {
    // Hints for filtering and storage.
    static const std::set<std::string> hints = {"-blendu", "-blendv", "-boost",
                                                "-cc",     "-texres", "-colorspace"};
    if (option == "-o") {
      texture.offset = take_numbers(text, texture.offset);
    } else if (option == "-s") {
      texture.scale = take_numbers(text, texture.scale);
    } else if (option == "-bm") {
      std::string_view word = take_word(text);
      texture.bump_multiplier = take_numbers(word, {}).x;
    } else if (option == "-clamp") {
      texture.clamp = util::lower_case(take_word(text)) == "on";
    } else if (option == "-imfchan") {
      texture.channel = util::lower_case(take_word(text))[0];
    } else if (option == "-mm" || option == "-t") {
      const Vector3 neutral = {0, option == "-mm" ? 1.0f : 0.0f, 0};
      if (!is_zero(take_numbers(text, neutral) - neutral)) {
        unknown_.report("option", option, file_.place());
      }
    } else if (hints.contains(option)) {
      take_word(text);
    } else {
      return false;
    }
    return true;
  }

  void read_texture(const std::string &keyword, std::string_view text) {
    MtlTexture texture = {file_.place()};
    for (std::string_view ahead = text;; text = ahead) {
      const std::string option = util::lower_case(take_word(ahead));
      if (option == "-type") {
        log_.warn_once(file_.place(), "reflection maps are ignored: the scene itself is reflected");
        return;
      }
      if (!read_option(option, ahead, texture)) {
        break;
      }
    }
    // Some exporters put this option after the name.
    if (const std::size_t late = text.rfind(" -bm "); late != std::string_view::npos) {
      std::string_view value = text.substr(late + 4);
      read_option("-bm", value, texture);
      text = text.substr(0, late);
    }
    texture.name = trimmed(text);
    if (!texture.name.empty()) {
      materials_.back().textures[keyword] = std::move(texture);
    }
  }

  InputFile file_;
  std::vector<MtlMaterial> &materials_;
  util::Log &log_;
  UnknownWords unknown_;
  bool has_material_ = false;
  std::size_t bad_lines_ = 0;
};

} // namespace

float roughness_of_exponent(float exponent) {
  return std::pow(2 / (exponent + 2), 0.25f);
}

void read_mtl(const std::filesystem::path &path, std::vector<MtlMaterial> &materials,
              util::Log &log) {
  MtlParser(path, materials, log).read();
}

std::string_view before_remark(std::string_view text) {
  return text.substr(0, std::min(text.find(" #"), text.find("\t#")));
}

std::string_view bare_name(std::string_view text) {
  text = trimmed(before_remark(text));
  const bool has_quotes = text.size() >= 2 && text.front() == '"' && text.back() == '"';
  return has_quotes ? text.substr(1, text.size() - 2) : text;
}

} // namespace tandem::scene
