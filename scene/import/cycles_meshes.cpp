#include "scene/import/cycles_meshes.h"

#include "scene/import/common.h"
#include "scene/shader/emits.h"

#include <fmt/format.h>

#include <cmath>

namespace tandem::scene {
namespace {

// For all that subdivision and copying make. It is some 70 million plain triangles.
constexpr int max_made_gibibytes = 2;
// Copies are quicker to trace than instances, so they are made while they are cheap.
constexpr double cheap_copies_bytes = 32 << 20;
// Each copy of an emissive triangle is a light too, which takes many times its own bytes.
constexpr double cheap_emissive_copies_bytes = 256 << 10;

// Roughly, once it is subdivided and cut into triangles.
double bytes_of(const XmlMesh &mesh) {
  const PolygonMesh &cage = mesh.polygons;
  const auto corners = static_cast<double>(cage.vertices.size());
  const double made = mesh.level > 0 ? subdivided_triangles(cage, mesh.level) : 0;
  const double triangles = made > 0 ? made : corners - 2 * static_cast<double>(cage.sizes.size());
  const double points = static_cast<double>(cage.positions.size()) + made / 2;
  double numbers = 4 * triangles + 6 * points;
  for (const Attribute &attribute : cage.attributes) {
    numbers += attribute.width * (attribute.domain == Domain::Vertex   ? points
                                  : attribute.domain == Domain::Corner ? 3 * triangles
                                                                       : triangles);
    numbers += static_cast<double>(sizeof(Attribute) + attribute.name.size());
  }
  return numbers * sizeof(float) + sizeof(Mesh);
}

// The compiler would copy a flattened instance, and tells no instance where it was scattered.
bool can_be_instance(const Object &object) {
  return object.transform.inverse() && is_zero(object.instancer_generated) &&
         is_zero(object.instancer_uv);
}

} // namespace

Index XmlMeshes::add(XmlElement &element, std::size_t file, MaterialSlot material,
                     const Shader &shader, const Object &object, std::optional<float> dicing_rate) {
  const auto index = static_cast<Index>(meshes_.size());
  const auto [entry, is_first] = originals_.try_emplace({file, element.offset()});
  Original &original = entry->second;
  if (is_first) {
    original = read(element, displaces(shader) ? dicing_rate.value_or(1) : dicing_rate);
  }
  material.smooth = material.smooth || original.is_smooth;
  const double emissive_bytes = !is_first && may_emit(shader.graph) ? original.bytes : 0;
  if (can_be_instance(object)) {
    const auto [shared, is_new] =
        original.shared.try_emplace({material.shader, material.smooth}, index);
    const bool is_cheap = copied_bytes_ + original.bytes <= cheap_copies_bytes &&
                          (emissive_bytes == 0 ||
                           copied_emissive_bytes_ + emissive_bytes <= cheap_emissive_copies_bytes);
    if (!is_new && !is_cheap) {
      return shared->second;
    }
  }
  if (!is_first) {
    claim(element, original.bytes);
    copied_bytes_ += original.bytes;
    copied_emissive_bytes_ += emissive_bytes;
    to_copy_[index] = original.index;
    meshes_.emplace_back();
  }
  materials_.push_back(material);
  return index;
}

XmlMeshes::Original XmlMeshes::read(XmlElement &element, std::optional<float> dicing_rate) {
  XmlMesh mesh = read_mesh(element, dicing_rate);
  Original original = {static_cast<Index>(meshes_.size()), bytes_of(mesh), mesh.is_smooth};
  if (mesh.level > 0) {
    claim(element, original.bytes);
    to_subdivide_[original.index] = std::move(mesh);
    meshes_.emplace_back();
  } else {
    clean_mesh(meshes_.emplace_back(triangulate(std::move(mesh.polygons))), log_);
    meshes_.back().dicing = mesh.dicing;
  }
  return original;
}

void XmlMeshes::claim(const XmlElement &element, double bytes) {
  made_bytes_ += bytes;
  if (made_bytes_ > std::ldexp(max_made_gibibytes, 30)) {
    element.fail(fmt::format("subdivision and repeated includes would make more than {} GiB of "
                             "meshes; lower 'subdivision_level', or repeat less",
                             max_made_gibibytes));
  }
}

std::vector<Mesh> XmlMeshes::take() {
  for (auto &[index, mesh] : to_subdivide_) {
    meshes_[index] = triangulate(subdivide(mesh.polygons, mesh.scheme, mesh.level));
    mesh = {};
    clean_mesh(meshes_[index], log_);
  }
  for (const auto &[index, original] : to_copy_) {
    meshes_[index] = meshes_[original];
  }
  for (std::size_t i = 0; i < meshes_.size(); i++) {
    meshes_[i].slots = {materials_[i]};
  }
  return std::move(meshes_);
}

} // namespace tandem::scene
