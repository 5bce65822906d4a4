#include "scene/compile/displacement/cage.h"

#include "scene/compile/geometry/welding.h"
#include "scene/model/subdivision.h"

#include <opensubdiv/bfr/refinerSurfaceFactory.h>
#include <opensubdiv/bfr/surfaceFactoryCache.h>
#include <opensubdiv/far/topologyDescriptor.h>

#include <map>
#include <mutex>
#include <numeric>
#include <shared_mutex>

namespace tandem::scene {
namespace {

namespace bfr = OpenSubdiv::Bfr;
namespace far = OpenSubdiv::Far;
using Rules = OpenSubdiv::Sdc::Options;
using SharedCache =
    bfr::SurfaceFactoryCacheThreaded<std::shared_mutex, std::shared_lock<std::shared_mutex>,
                                     std::unique_lock<std::shared_mutex>>;

// In the order of UvSmoothing.
constexpr std::array uv_rules = {Rules::FVAR_LINEAR_NONE,          Rules::FVAR_LINEAR_CORNERS_ONLY,
                                 Rules::FVAR_LINEAR_CORNERS_PLUS1, Rules::FVAR_LINEAR_CORNERS_PLUS2,
                                 Rules::FVAR_LINEAR_BOUNDARIES,    Rules::FVAR_LINEAR_ALL};

struct Polygons {
  std::vector<int> sizes;
  std::vector<int> vertices;
  std::vector<int> corners; // The triangles' corner that each of theirs is.
  std::vector<Index> first_triangles;
};

// A polygon is a fan of triangles about its first corner.
Polygons polygons_of(const Mesh &mesh) {
  Polygons polygons;
  for (Index i = 0; i < mesh.triangles.size(); i++) {
    const std::array<Index, 3> &triangle = mesh.triangles[i];
    const bool continues = i > 0 && !mesh.continues_polygon.empty() && mesh.continues_polygon[i] &&
                           triangle[0] == mesh.triangles[i - 1][0] &&
                           triangle[1] == mesh.triangles[i - 1][2];
    if (!continues) {
      polygons.sizes.push_back(0);
      polygons.first_triangles.push_back(i);
    }
    for (Index corner = continues ? 2 : 0; corner < 3; corner++) {
      polygons.sizes.back()++;
      polygons.vertices.push_back(static_cast<int>(triangle.at(corner)));
      polygons.corners.push_back(static_cast<int>(3 * i + corner));
    }
  }
  return polygons;
}

// The corners around a vertex that have the same UV share it, which joins them into islands. Other
// attributes stay linear.
std::vector<int> indices_on_corners(const Polygons &polygons, const Attribute &attribute) {
  std::vector<int> indices = polygons.corners;
  if (attribute.width == 2) {
    const std::vector<Index> firsts = first_with_same_key(indices.size(), [&](Index i) {
      const float *uv = &attribute.values[2 * static_cast<std::size_t>(polygons.corners[i])];
      const int vertex = polygons.vertices[i];
      return WeldKey{uv[0], uv[1], static_cast<float>(vertex >> 16),
                     static_cast<float>(vertex & 0xffff)};
    });
    std::ranges::transform(firsts, indices.begin(), [&](Index i) { return polygons.corners[i]; });
  }
  return indices;
}

// OpenSubdiv refuses a crease that is no edge.
void keep_real_creases(const Polygons &polygons, const Dicing &dicing, std::vector<int> &ends,
                       std::vector<float> &sharpness) {
  std::map<std::pair<int, int>, float> wanted;
  for (std::size_t i = 0; i < dicing.crease_edges.size(); i++) {
    wanted[std::minmax({static_cast<int>(dicing.crease_edges[i][0]),
                        static_cast<int>(dicing.crease_edges[i][1])})] = dicing.edge_sharpness[i];
  }
  const int *face = polygons.vertices.data();
  for (const int size : polygons.sizes) {
    for (int i = 0; i < size && !wanted.empty(); i++) {
      if (const auto crease = wanted.extract(std::minmax(face[i], face[(i + 1) % size]))) {
        ends.insert(ends.end(), {crease.key().first, crease.key().second});
        sharpness.push_back(std::max(crease.mapped(), 0.0f));
      }
    }
    face += size;
  }
}

} // namespace

struct Cage::Surfaces {
  std::vector<const Attribute *> on_corners;
  std::unique_ptr<far::TopologyRefiner> refiner;
  std::unique_ptr<bfr::RefinerSurfaceFactory<SharedCache>> factory;

  void init(int face, bool is_smooth, bfr::Surface<float> &surface) const {
    is_smooth ? factory->InitVertexSurface(face, &surface)
              : factory->InitVaryingSurface(face, &surface);
  }
};

Cage::Cage(const Mesh &mesh, const Dicing &dicing, std::span<const Attribute *const> on_corners)
    : surfaces_(std::make_unique<Surfaces>()) {
  const Polygons polygons = polygons_of(mesh);
  require_few_neighbours(mesh.positions.size(), polygons.sizes, polygons.vertices, mesh.place);
  first_triangles_ = polygons.first_triangles;
  far::TopologyDescriptor topology;
  topology.numVertices = static_cast<int>(mesh.positions.size());
  topology.numFaces = static_cast<int>(polygons.sizes.size());
  topology.numVertsPerFace = polygons.sizes.data();
  topology.vertIndicesPerFace = polygons.vertices.data();

  std::vector<int> crease_ends;
  std::vector<float> sharpness;
  keep_real_creases(polygons, dicing, crease_ends, sharpness);
  topology.numCreases = static_cast<int>(sharpness.size());
  topology.creaseVertexIndexPairs = crease_ends.data();
  topology.creaseWeights = sharpness.data();
  std::vector<int> sharp_vertices(dicing.vertex_sharpness.size());
  std::iota(sharp_vertices.begin(), sharp_vertices.end(), 0);
  topology.numCorners = static_cast<int>(sharp_vertices.size());
  topology.cornerVertexIndices = sharp_vertices.data();
  topology.cornerWeights = dicing.vertex_sharpness.data();

  std::vector<std::vector<int>> indices;
  std::vector<far::TopologyDescriptor::FVarChannel> channels(on_corners.size());
  for (std::size_t i = 0; i < channels.size(); i++) {
    channels[i].numValues = static_cast<int>(3 * mesh.triangles.size());
    channels[i].valueIndices =
        indices.emplace_back(indices_on_corners(polygons, *on_corners[i])).data();
  }
  topology.numFVarChannels = static_cast<int>(channels.size());
  topology.fvarChannels = channels.data();

  Rules rules;
  rules.SetVtxBoundaryInterpolation(dicing.keeps_corners ? Rules::VTX_BOUNDARY_EDGE_AND_CORNER
                                                         : Rules::VTX_BOUNDARY_EDGE_ONLY);
  rules.SetFVarLinearInterpolation(uv_rules.at(static_cast<std::size_t>(dicing.uv_smoothing)));
  const auto scheme = dicing.scheme == Subdivision::Linear ? OpenSubdiv::Sdc::SCHEME_BILINEAR
                                                           : OpenSubdiv::Sdc::SCHEME_CATMARK;
  surfaces_->on_corners.assign(on_corners.begin(), on_corners.end());
  surfaces_->refiner.reset(
      far::TopologyRefinerFactory<far::TopologyDescriptor>::Create(topology, {scheme, rules}));
  if (surfaces_->refiner == nullptr) {
    throw util::InputError(mesh.place, "OpenSubdiv cannot subdivide the mesh");
  }
  surfaces_->factory = std::make_unique<bfr::RefinerSurfaceFactory<SharedCache>>(
      *surfaces_->refiner, bfr::SurfaceFactory::Options().SetApproxLevelSmooth(3));
}

Cage::~Cage() = default;

std::span<const int> Cage::vertices_of(std::size_t face) const {
  const far::ConstIndexArray all =
      surfaces_->refiner->GetLevel(0).GetFaceVertices(static_cast<int>(face));
  return {all.begin(), all.end()};
}

std::span<const int> Cage::edges_of(std::size_t face) const {
  const far::ConstIndexArray all =
      surfaces_->refiner->GetLevel(0).GetFaceEdges(static_cast<int>(face));
  return {all.begin(), all.end()};
}

std::size_t Cage::edge_count() const {
  return static_cast<std::size_t>(surfaces_->refiner->GetLevel(0).GetNumEdges());
}

void Cage::set_vertex_field(std::size_t face, const std::vector<Vector3> &values, bool is_smooth,
                            FaceField &field) const {
  surfaces_->init(static_cast<int>(face), is_smooth, field.surface_);
  field.prepare(&values[0].x, 3, sizeof(Vector3) / sizeof(float));
}

void Cage::set_field(std::size_t face, const Attribute &attribute, bool is_smooth,
                     FaceField &field) const {
  if (attribute.domain == Domain::Vertex) {
    surfaces_->init(static_cast<int>(face), is_smooth, field.surface_);
  } else {
    const auto channel =
        std::ranges::find(surfaces_->on_corners, &attribute) - surfaces_->on_corners.begin();
    surfaces_->factory->InitFaceVaryingSurface(static_cast<int>(face), &field.surface_, channel);
  }
  field.prepare(attribute.values.data(), static_cast<int>(attribute.width),
                static_cast<int>(attribute.width));
}

void FaceField::prepare(const float *values, int width, int stride) {
  if (!surface_.IsValid()) {
    throw util::Error("OpenSubdiv has no surface for a face of a cage");
  }
  width_ = width;
  patch_points_.resize(static_cast<std::size_t>(surface_.GetNumPatchPoints()) * width);
  surface_.PreparePatchPoints(values, {width, stride}, patch_points_.data(), width);
}

std::array<float, 2> FaceField::coordinates(FacePlace place) const {
  std::array uv = {place.u, place.v};
  if (const bfr::Parameterization domain = surface_.GetParameterization(); domain.HasSubFaces()) {
    domain.ConvertNormalizedSubFaceToCoord(static_cast<int>(place.square), uv.data(), uv.data());
  }
  return uv;
}

void FaceField::evaluate(FacePlace place, float *value) const {
  surface_.Evaluate(coordinates(place).data(), patch_points_.data(), width_, value);
}

Vector3 FaceField::position(FacePlace place) const {
  std::array<float, 3> at{};
  evaluate(place, at.data());
  return {at[0], at[1], at[2]};
}

Vector3 FaceField::position(FacePlace place, Vector3 &normal) const {
  std::array<float, 3> at{};
  std::array<float, 3> u{};
  std::array<float, 3> v{};
  surface_.Evaluate(coordinates(place).data(), patch_points_.data(), width_, at.data(), u.data(),
                    v.data());
  normal = normalize_or(cross(normalize_or(Vector3{u[0], u[1], u[2]}, {}),
                              normalize_or(Vector3{v[0], v[1], v[2]}, {})),
                        {});
  return {at[0], at[1], at[2]};
}

} // namespace tandem::scene
