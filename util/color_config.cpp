#include "util/color_config.h"

#include "util/error.h"
#include "util/files.h"

#include <OpenColorIO/OpenColorIO.h>

#include <algorithm>
#include <array>

namespace tandem::util {

namespace ocio = OCIO_NAMESPACE;

struct ColorConfig::Loaded {
  std::string path;
  ocio::ConstConfigRcPtr config;
  std::string linear_space;
  // Null if that space is linear Rec. 709 itself.
  ocio::ConstTransformRcPtr into_linear_space;

  [[nodiscard]] ColorTransform prepare(const ocio::ConstTransformRcPtr &transform) const;
};

namespace {

using Matrix4 = std::array<double, 16>;

// From the primaries of ITU-R BT.709; for ACES 2065-1, with Bradford's adaptation.
constexpr Matrix4 rec709_to_xyz = {0.4123908, 0.3575843, 0.1804808, 0,         0.2126390, 0.7151687,
                                   0.0721923, 0,         0.0193308, 0.1191948, 0.9505322, 0,
                                   0,         0,         0,         1};
constexpr Matrix4 rec709_to_aces = {
    0.4396330, 0.3829887, 0.1773783, 0, 0.0897764, 0.8134394, 0.0967841, 0,
    0.0175412, 0.1115466, 0.8709123, 0, 0,         0,         0,         1};

template <class Work> auto with_config_errors(const std::string &path, const Work &work) {
  try {
    return work();
  } catch (const ocio::Exception &error) {
    throw InputError({path}, std::string("the configuration that $OCIO names cannot be used: ") +
                                 error.what());
  }
}

ocio::TransformRcPtr matrix_transform(const Matrix4 &matrix) {
  const ocio::MatrixTransformRcPtr transform = ocio::MatrixTransform::Create();
  transform->setMatrix(matrix.data());
  return transform;
}

// Configurations name our space in many ways. One that lacks it may say how to reach a standard
// one.
std::pair<std::string, ocio::ConstTransformRcPtr> way_into(const ocio::Config &config) {
  for (const char *name :
       {"Linear Rec.709", "Linear Rec.709 (sRGB)", "lin_rec709_scene", "lin_rec709", "lin_srgb",
        "Utility - Linear - sRGB", "Utility - Linear - Rec.709", "scene-linear Rec.709-sRGB"}) {
    if (config.getColorSpace(name)) {
      return {name, nullptr};
    }
  }
  if (config.hasRole(ocio::ROLE_INTERCHANGE_SCENE)) {
    return {ocio::ROLE_INTERCHANGE_SCENE, matrix_transform(rec709_to_aces)};
  }
  if (config.hasRole(ocio::ROLE_INTERCHANGE_DISPLAY) &&
      config.getColorSpace(ocio::ROLE_INTERCHANGE_DISPLAY)->getReferenceSpaceType() ==
          ocio::REFERENCE_SPACE_SCENE) {
    return {ocio::ROLE_INTERCHANGE_DISPLAY, matrix_transform(rec709_to_xyz)};
  }
  return {ocio::ROLE_SCENE_LINEAR, nullptr};
}

ColorTransform applying(const ocio::ConstCPUProcessorRcPtr &processor) {
  return [processor](std::span<float> pixels) {
    constexpr std::ptrdiff_t stride = 4 * sizeof(float);
    ocio::PackedImageDesc image(pixels.data(), static_cast<long>(pixels.size() / 4), 1, 3,
                                ocio::BIT_DEPTH_F32, sizeof(float), stride, ocio::AutoStride);
    processor->apply(image);
  };
}

} // namespace

ColorTransform lookup_transform(std::span<const std::uint16_t> table, std::size_t side) {
  const ocio::Lut3DTransformRcPtr cube = ocio::Lut3DTransform::Create(side);
  cube->setInterpolation(ocio::INTERP_TETRAHEDRAL);
  const auto value = [&](std::size_t index) { return static_cast<float>(table[index]) / 65535; };
  for (std::size_t i = 0; i < side * side * side; i++) {
    cube->setValue(i / side / side, i / side % side, i % side, value(3 * i), value(3 * i + 1),
                   value(3 * i + 2));
  }
  return applying(ocio::Config::CreateRaw()->getProcessor(cube)->getDefaultCPUProcessor());
}

ColorTransform ColorConfig::Loaded::prepare(const ocio::ConstTransformRcPtr &transform) const {
  return applying(with_config_errors(
      path, [&] { return config->getProcessor(transform)->getDefaultCPUProcessor(); }));
}

std::optional<ColorConfig> ColorConfig::from_environment() {
  const std::string path = environment_variable("OCIO");
  if (path.empty()) {
    return std::nullopt;
  }
  const auto loaded = std::make_shared<Loaded>();
  loaded->path = path;
  loaded->config =
      with_config_errors(path, [&] { return ocio::Config::CreateFromFile(path.c_str()); });
  std::tie(loaded->linear_space, loaded->into_linear_space) =
      with_config_errors(path, [&] { return way_into(*loaded->config); });
  ColorConfig result;
  result.loaded_ = loaded;
  return result;
}

bool ColorConfig::has_space(const std::string &name) const {
  return loaded_->config->getColorSpace(name.c_str()) != nullptr;
}

bool ColorConfig::is_data(const std::string &name) const {
  return has_space(name) && loaded_->config->getColorSpace(name.c_str())->isData();
}

ColorTransform ColorConfig::to_linear(const std::string &space) const {
  const ocio::GroupTransformRcPtr steps = ocio::GroupTransform::Create();
  const ocio::ColorSpaceTransformRcPtr conversion = ocio::ColorSpaceTransform::Create();
  conversion->setSrc(space.c_str());
  conversion->setDst(loaded_->linear_space.c_str());
  steps->appendTransform(conversion);
  if (loaded_->into_linear_space) {
    const ocio::TransformRcPtr back = loaded_->into_linear_space->createEditableCopy();
    back->setDirection(ocio::TRANSFORM_DIR_INVERSE);
    steps->appendTransform(back);
  }
  return loaded_->prepare(steps);
}

std::vector<std::string> ColorConfig::displays() const {
  std::vector<std::string> names(loaded_->config->getNumDisplays());
  std::ranges::generate(names, [&, i = 0]() mutable { return loaded_->config->getDisplay(i++); });
  return names;
}

std::vector<std::string> ColorConfig::views(const std::string &display) const {
  std::vector<std::string> names(loaded_->config->getNumViews(display.c_str()));
  std::ranges::generate(
      names, [&, i = 0]() mutable { return loaded_->config->getView(display.c_str(), i++); });
  return names;
}

std::vector<std::string> ColorConfig::looks() const {
  std::vector<std::string> names(loaded_->config->getNumLooks());
  std::ranges::generate(names,
                        [&, i = 0]() mutable { return loaded_->config->getLookNameByIndex(i++); });
  return names;
}

std::string ColorConfig::space_of(const std::string &display, const std::string &view) const {
  const char *name = loaded_->config->getDisplayViewColorSpaceName(display.c_str(), view.c_str());
  return name == nullptr || std::string_view(name) == ocio::OCIO_VIEW_USE_DISPLAY_NAME ? display
                                                                                       : name;
}

ColorTransform ColorConfig::to_display(const std::string &display, const std::string &view,
                                       const std::string &look) const {
  const char *linear = loaded_->linear_space.c_str();
  const ocio::GroupTransformRcPtr steps = ocio::GroupTransform::Create();
  if (loaded_->into_linear_space) {
    steps->appendTransform(loaded_->into_linear_space->createEditableCopy());
  }
  if (!look.empty()) {
    const ocio::LookTransformRcPtr looking = ocio::LookTransform::Create();
    looking->setSrc(linear);
    looking->setDst(linear);
    looking->setLooks(look.c_str());
    steps->appendTransform(looking);
  }
  const ocio::DisplayViewTransformRcPtr viewing = ocio::DisplayViewTransform::Create();
  viewing->setSrc(linear);
  viewing->setDisplay(display.c_str());
  viewing->setView(view.c_str());
  viewing->setLooksBypass(!look.empty());
  steps->appendTransform(viewing);
  return loaded_->prepare(steps);
}

} // namespace tandem::util
