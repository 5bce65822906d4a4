// What the model's enumerators are called in an archive. A name never changes.
#pragma once

#include "scene/archive/layout.h"

namespace tandem::scene::archive {

constexpr auto names(Of<Domain>) {
  return std::to_array<Named<Domain>>({{Domain::Vertex, "vertex"},
                                       {Domain::Corner, "corner"},
                                       {Domain::Triangle, "triangle"},
                                       {Domain::Constant, "constant"},
                                       {Domain::Curve, "curve"},
                                       {Domain::Instance, "instance"}});
}

constexpr auto names(Of<Subdivision>) {
  return std::to_array<Named<Subdivision>>(
      {{Subdivision::CatmullClark, "catmull_clark"}, {Subdivision::Linear, "linear"}});
}

constexpr auto names(Of<UvSmoothing>) {
  return std::to_array<Named<UvSmoothing>>({{UvSmoothing::All, "all"},
                                            {UvSmoothing::KeepCorners, "keep_corners"},
                                            {UvSmoothing::KeepJunctions, "keep_junctions"},
                                            {UvSmoothing::KeepConcave, "keep_concave"},
                                            {UvSmoothing::KeepBoundaries, "keep_boundaries"},
                                            {UvSmoothing::None, "none"}});
}

constexpr auto names(Of<MeshKind>) {
  return std::to_array<Named<MeshKind>>({{MeshKind::Triangles, "triangles"},
                                         {MeshKind::Points, "points"},
                                         {MeshKind::Ribbons, "ribbons"},
                                         {MeshKind::RoundCurves, "round_curves"},
                                         {MeshKind::LinearCurves, "linear_curves"}});
}

constexpr auto names(Of<LightType>) {
  return std::to_array<Named<LightType>>({{LightType::Point, "point"},
                                          {LightType::Spot, "spot"},
                                          {LightType::Area, "area"},
                                          {LightType::Sun, "sun"}});
}

constexpr auto names(Of<CameraType>) {
  return std::to_array<Named<CameraType>>({{CameraType::Perspective, "perspective"},
                                           {CameraType::Orthographic, "orthographic"},
                                           {CameraType::Panorama, "panorama"}});
}

constexpr auto names(Of<BakeView>) {
  return std::to_array<Named<BakeView>>(
      {{BakeView::Normal, "normal"}, {BakeView::Camera, "camera"}, {BakeView::World, "world"}});
}

constexpr auto names(Of<PanoramaType>) {
  return std::to_array<Named<PanoramaType>>(
      {{PanoramaType::Equirectangular, "equirectangular"},
       {PanoramaType::CubemapFace, "cubemap_face"},
       {PanoramaType::MirrorBall, "mirror_ball"},
       {PanoramaType::FisheyeEquidistant, "fisheye_equidistant"},
       {PanoramaType::FisheyeEquisolid, "fisheye_equisolid"},
       {PanoramaType::FisheyePolynomial, "fisheye_polynomial"},
       {PanoramaType::CentralCylindrical, "central_cylindrical"}});
}

constexpr auto names(Of<Filter>) {
  return std::to_array<Named<Filter>>({{Filter::Box, "box"},
                                       {Filter::Gaussian, "gaussian"},
                                       {Filter::BlackmanHarris, "blackman_harris"}});
}

constexpr auto names(Of<WorkingSpace>) {
  return std::to_array<Named<WorkingSpace>>({{WorkingSpace::Rec709, "rec709"},
                                             {WorkingSpace::Rec2020, "rec2020"},
                                             {WorkingSpace::AcesCg, "acescg"}});
}

constexpr auto names(Of<LightStrategy>) {
  return std::to_array<Named<LightStrategy>>(
      {{LightStrategy::MultipleImportance, "multiple_importance"},
       {LightStrategy::BsdfOnly, "bsdf_only"},
       {LightStrategy::LightOnly, "light_only"}});
}

constexpr auto names(Of<RoughDiffuse>) {
  return std::to_array<Named<RoughDiffuse>>({{RoughDiffuse::DarkenedEon, "darkened_eon"},
                                             {RoughDiffuse::Eon, "eon"},
                                             {RoughDiffuse::Fujii, "fujii"}});
}

constexpr auto names(Of<EmissionSampling>) {
  return std::to_array<Named<EmissionSampling>>(
      {{EmissionSampling::None, "none"},
       {EmissionSampling::Automatic, "automatic"},
       {EmissionSampling::Front, "front"},
       {EmissionSampling::Back, "back"},
       {EmissionSampling::FrontAndBack, "front_and_back"}});
}

constexpr auto names(Of<DisplacementMethod>) {
  return std::to_array<Named<DisplacementMethod>>({{DisplacementMethod::Bump, "bump"},
                                                   {DisplacementMethod::True, "true"},
                                                   {DisplacementMethod::Both, "both"}});
}

constexpr auto names(Of<util::ChannelType>) {
  return std::to_array<Named<util::ChannelType>>({{util::ChannelType::Byte, "byte"},
                                                  {util::ChannelType::Short, "short"},
                                                  {util::ChannelType::Half, "half"},
                                                  {util::ChannelType::Float, "float"}});
}

constexpr auto names(Of<AttachedKind>) {
  return std::to_array<Named<AttachedKind>>({{AttachedKind::Object, "object"},
                                             {AttachedKind::Light, "light"},
                                             {AttachedKind::Camera, "camera"}});
}

constexpr auto names(Of<BoneProperty>) {
  return std::to_array<Named<BoneProperty>>({{BoneProperty::Translation, "translation"},
                                             {BoneProperty::Rotation, "rotation"},
                                             {BoneProperty::Scale, "scale"},
                                             {BoneProperty::MorphWeights, "morph_weights"}});
}

constexpr auto names(Of<KeyInterpolation>) {
  return std::to_array<Named<KeyInterpolation>>({{KeyInterpolation::Step, "step"},
                                                 {KeyInterpolation::Linear, "linear"},
                                                 {KeyInterpolation::Cubic, "cubic"}});
}

constexpr auto names(Of<LampUnits>) {
  return std::to_array<Named<LampUnits>>({{LampUnits::Physical, "physical"},
                                          {LampUnits::Unitless, "unitless"},
                                          {LampUnits::Automatic, "automatic"}});
}

} // namespace tandem::scene::archive
