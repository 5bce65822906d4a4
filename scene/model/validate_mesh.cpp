#include "scene/model/validate_mesh.h"

#include "scene/model/require.h"

#include <fmt/format.h>

#include <numeric>

namespace tandem::scene {
namespace {

constexpr std::size_t max_slots = std::size_t{1} << 16;

void validate_attribute(const Attribute &attribute, std::size_t elements,
                        const util::Place &place) {
  require(attribute.width >= 1 && attribute.width <= 4, place,
          fmt::format("attribute '{}' must have 1 to 4 numbers an element", attribute.name));
  require(attribute.values.size() == elements * attribute.width, place,
          fmt::format("attribute '{}' has {} numbers, but needs {}", attribute.name,
                      attribute.values.size(), elements * attribute.width));
  require(are_finite(attribute.values), place,
          fmt::format("attribute '{}' has a number that is not finite", attribute.name));
}

std::size_t count_elements(const Mesh &mesh, Domain domain) {
  switch (domain) {
  case Domain::Vertex:
    return mesh.positions.size();
  case Domain::Corner:
    return 3 * mesh.triangles.size();
  case Domain::Triangle:
    return mesh.triangles.size();
  case Domain::Curve:
    return mesh.curve_sizes.size();
  default:
    return 1;
  }
}

void validate_radii(const Mesh &mesh, const std::vector<float> &radii) {
  require(radii.size() == mesh.positions.size(), mesh.place,
          fmt::format("the mesh has {} radii for {} points", radii.size(), mesh.positions.size()));
  const auto wrong = std::ranges::find_if(
      radii, [](float radius) { return !kernel::is_finite(radius) || radius < 0; });
  if (wrong != radii.end()) {
    throw util::InputError(mesh.place,
                           fmt::format("the radius of point {} is {}, but must be finite and not "
                                       "negative",
                                       wrong - radii.begin(), *wrong));
  }
}

void validate_kind(const Mesh &mesh) {
  require(mesh.has_curves() || mesh.curve_sizes.empty(), mesh.place,
          "the mesh has 'curve_sizes', but its 'kind' is not one of curves");
  if (mesh.kind == MeshKind::Triangles) {
    require(mesh.radii.empty(), mesh.place,
            "the mesh has 'radii', but its 'kind' is not points or one of curves");
    return;
  }
  require(mesh.triangles.empty() && mesh.normals.empty() && mesh.slots.size() == 1, mesh.place,
          "points and curves have no triangles, no normals, and just one material slot");
  validate_radii(mesh, mesh.radii);
  if (mesh.has_curves()) {
    const std::vector<Index> &sizes = mesh.curve_sizes;
    const std::size_t total = std::accumulate(sizes.begin(), sizes.end(), std::size_t{0});
    require(total == mesh.positions.size(), mesh.place,
            fmt::format("the sizes of the curves add up to {}, but there are {} points", total,
                        mesh.positions.size()));
    require(std::ranges::find(sizes, 0U) == sizes.end(), mesh.place, "a curve has no points");
  }
  require(mesh.ribbon_subdivisions >= 0 && mesh.ribbon_subdivisions <= max_ribbon_subdivisions,
          mesh.place, fmt::format("'ribbon_subdivisions' is not 0 to {}", max_ribbon_subdivisions));
}

void validate_deformation(const Mesh &mesh) {
  require(mesh.motion.size() != 1 && mesh.motion.size() <= max_motion_steps, mesh.place,
          fmt::format("the mesh's motion has {} steps, but needs none, or 2 to {}",
                      mesh.motion.size(), max_motion_steps));
  for (const MotionStep &step : mesh.motion) {
    for (const std::vector<Vector3> *list : {&step.positions, &step.normals}) {
      require((list->empty() || list->size() == mesh.positions.size()) && are_finite(*list),
              mesh.place,
              "a step of the mesh's motion needs a finite position and normal for each point, or "
              "none");
    }
    if (!step.radii.empty()) {
      validate_radii(mesh, step.radii);
    }
  }
}

void validate_dicing(const Mesh &mesh, const Dicing &dicing) {
  const auto check = [&](bool holds, const std::string &what) {
    require(holds, mesh.place, "in the mesh's dicing, " + what);
  };
  check(mesh.kind == MeshKind::Triangles, "there are no polygons to subdivide");
  check(are_finite({dicing.pixel_size, dicing.edge_length, dicing.offscreen_scale}) &&
            dicing.pixel_size > 0 && dicing.edge_length >= 0 && dicing.offscreen_scale >= 1,
        "the pixel size must be above 0, the edge length at least 0, and the offscreen scale at "
        "least 1");
  check(dicing.max_level >= 0 && dicing.max_level <= finest_dicing_level,
        fmt::format("the level is not 0 to {}", finest_dicing_level));
  check(dicing.edge_sharpness.size() == dicing.crease_edges.size() &&
            are_finite(dicing.edge_sharpness),
        "each crease needs a finite sharpness");
  check((dicing.vertex_sharpness.empty() ||
         dicing.vertex_sharpness.size() == mesh.positions.size()) &&
            are_finite(dicing.vertex_sharpness),
        "each vertex needs a finite sharpness, or none does");
  check(std::ranges::all_of(
            dicing.crease_edges,
            [&](const auto &ends) { return std::max(ends[0], ends[1]) < mesh.positions.size(); }),
        "a crease has a vertex that the mesh lacks");
  if (dicing.camera) {
    validate(*dicing.camera, Film{});
  }
}

void validate_splats(const Mesh &mesh, const Splats &splats) {
  const auto check = [&](bool holds, const std::string &what) {
    require(holds, mesh.place, "in the mesh's splats, " + what);
  };
  check(mesh.kind == MeshKind::Points, "there are no points: the mesh's 'kind' is another");
  const std::size_t count = mesh.positions.size();
  const auto check_shapes = [&](const auto &shapes, bool may_be_empty) {
    const auto fits = [&](const auto &list) {
      return list.size() == count || (may_be_empty && list.empty());
    };
    check(fits(shapes.scales) && are_finite(shapes.scales) &&
              std::ranges::none_of(shapes.scales,
                                   [](Vector3 scale) { return max_component(-scale) > 0; }),
          "each point needs a scale that is finite and not negative");
    const auto is_finite = [](const auto &q) { return are_finite({q[0], q[1], q[2], q[3]}); };
    check(fits(shapes.rotations) && std::ranges::all_of(shapes.rotations, is_finite),
          "each point needs a finite rotation");
    check(fits(shapes.opacities) && are_finite(shapes.opacities),
          "each point needs a finite opacity");
  };
  check_shapes(splats, false);
  check(splats.motion.empty() || splats.motion.size() == mesh.motion.size(),
        "'motion' needs as many steps as the mesh's, or none");
  for (const SplatStep &step : splats.motion) {
    check_shapes(step, true);
    check((step.bases.empty() || step.bases.size() == count) && are_finite(step.bases),
          "a step needs a finite base for each point, or none");
  }
  const std::size_t terms = count > 0 ? splats.harmonics.size() / count : 1;
  check(terms >= 1 && terms <= max_splat_harmonics && splats.harmonics.size() == terms * count &&
            are_finite(splats.harmonics),
        fmt::format("the points need equally many finite harmonics, from 1 to {}",
                    max_splat_harmonics));
}

bool has_domain(const Mesh &mesh, Domain domain) {
  const bool is_of_triangles = domain == Domain::Corner || domain == Domain::Triangle;
  return is_of_triangles           ? mesh.kind == MeshKind::Triangles
         : domain == Domain::Curve ? mesh.has_curves()
                                   : domain != Domain::Instance;
}

} // namespace

void validate_attributes(std::span<const Attribute> attributes, Domain domain, std::size_t elements,
                         const char *owner, const util::Place &place) {
  for (const Attribute &attribute : attributes) {
    require(attribute.domain == domain, place,
            fmt::format("attribute '{}' of {} must be {}", attribute.name, owner,
                        domain == Domain::Constant ? "constant" : "of the domain 'instance'"));
    validate_attribute(attribute, elements, place);
  }
}

void validate_mesh(const Scene &scene, const Mesh &mesh) {
  validate_kind(mesh);
  validate_deformation(mesh);
  if (mesh.dicing) {
    validate_dicing(mesh, *mesh.dicing);
  }
  if (mesh.splats) {
    validate_splats(mesh, *mesh.splats);
  }
  if (mesh.volume) {
    validate_volume(mesh, *mesh.volume);
  }
  require(are_finite(mesh.positions) && are_finite(mesh.normals), mesh.place,
          "the mesh has a position or normal that is not finite");
  require(mesh.normals.empty() || mesh.normals.size() == mesh.positions.size(), mesh.place,
          fmt::format("the mesh has {} normals for {} points", mesh.normals.size(),
                      mesh.positions.size()));
  for (const auto &triangle : mesh.triangles) {
    const Index last = std::max({triangle[0], triangle[1], triangle[2]});
    if (last >= mesh.positions.size()) {
      throw util::InputError(mesh.place,
                             fmt::format("vertex index {} is out of range: the mesh has {} points",
                                         last, mesh.positions.size()));
    }
  }
  require(mesh.continues_polygon.empty() || mesh.continues_polygon.size() == mesh.triangles.size(),
          mesh.place, "the mesh needs 'continues_polygon' for each triangle, or for none");
  const auto &slots = mesh.triangle_slots;
  require(slots.empty() || slots.size() == mesh.triangles.size(), mesh.place,
          "the mesh needs one material slot for each triangle, or none");
  require((slots.empty() ? 0U : *std::max_element(slots.begin(), slots.end())) < mesh.slots.size(),
          mesh.place, "a triangle uses a material slot that the mesh lacks");
  require(mesh.slots.size() <= max_slots, mesh.place,
          fmt::format("the mesh has more than {} material slots", max_slots));
  for (const MaterialSlot &slot : mesh.slots) {
    require(slot.shader < scene.shaders.size(), mesh.place, "the mesh's shader does not exist");
  }
  for (const Attribute &attribute : mesh.attributes) {
    require(
        has_domain(mesh, attribute.domain), mesh.place,
        fmt::format("attribute '{}' has a domain that this kind of mesh lacks", attribute.name));
    validate_attribute(attribute, count_elements(mesh, attribute.domain), mesh.place);
  }
}

} // namespace tandem::scene
