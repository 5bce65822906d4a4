#include "scene/model/subdivision.h"

#include "scene/model/require.h"

#include <fmt/format.h>
#include <opensubdiv/far/primvarRefiner.h>
#include <opensubdiv/far/topologyDescriptor.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <memory>
#include <utility>

namespace tandem::scene {
namespace {

namespace far = OpenSubdiv::Far;
namespace sdc = OpenSubdiv::Sdc;

// OpenSubdiv counts the edges at a vertex, and those of a polygon, in 16 bits.
constexpr int max_neighbours = 30000;

// An element of any attribute, with the methods that OpenSubdiv calls.
struct Value {
  std::array<float, 4> numbers = {};

  void Clear() { numbers = {}; }
  void AddWithWeight(const Value &other, float weight) {
    for (std::size_t i = 0; i < numbers.size(); i++) {
      numbers[i] += weight * other.numbers[i];
    }
  }
  [[nodiscard]] Vector3 vector() const { return {numbers[0], numbers[1], numbers[2]}; }
};
using Values = std::vector<Value>;

// An attribute's values, and for one on corners, which of them each corner has.
struct Channel {
  Values values;
  std::vector<int> indices;
  int number = 0; // Among those on corners.
};

double triangles_at(const PolygonMesh &cage, int level) {
  return 2 * static_cast<double>(cage.vertices.size()) * std::pow(4.0, level - 1);
}

// The corners around a vertex that have the same UV share it, which joins them into islands.
Channel make_channel(const PolygonMesh &cage, const Attribute &attribute) {
  const bool is_uv = attribute.domain == Domain::Corner && attribute.width == 2;
  Channel channel;
  std::map<std::pair<int, std::array<float, 4>>, int> known;
  for (std::size_t i = 0; i < attribute.values.size() / attribute.width; i++) {
    Value value;
    std::copy_n(&attribute.values[i * attribute.width], attribute.width, value.numbers.begin());
    const auto next = static_cast<int>(channel.values.size());
    const int index =
        is_uv ? known.try_emplace({cage.vertices[i], value.numbers}, next).first->second : next;
    channel.indices.push_back(index);
    if (index == next) {
      channel.values.push_back(value);
    }
  }
  return channel;
}

class Subdivider {
public:
  Subdivider(const PolygonMesh &cage, Subdivision scheme, int level)
      : cage_(cage), is_smooth_(scheme == Subdivision::CatmullClark), level_(level) {
    std::vector<far::TopologyDescriptor::FVarChannel> on_corners;
    channels_.reserve(cage.attributes.size());
    for (const Attribute &attribute : cage.attributes) {
      Channel &channel = channels_.emplace_back(make_channel(cage, attribute));
      if (attribute.domain == Domain::Corner) {
        channel.number = static_cast<int>(on_corners.size());
        on_corners.emplace_back().numValues = static_cast<int>(channel.values.size());
        on_corners.back().valueIndices = channel.indices.data();
      }
    }
    refine_topology(on_corners);
  }

  [[nodiscard]] PolygonMesh result() const {
    PolygonMesh mesh = {.place = cage_.place};
    mesh.sizes.assign(static_cast<std::size_t>(finest().GetNumFaces()), 4);
    for (int face = 0; face < finest().GetNumFaces(); face++) {
      const far::ConstIndexArray vertices = finest().GetFaceVertices(face);
      mesh.vertices.insert(mesh.vertices.end(), vertices.begin(), vertices.end());
    }
    add_points(mesh);
    for (std::size_t i = 0; i < channels_.size(); i++) {
      const Attribute &coarse = cage_.attributes[i];
      Attribute fine = {coarse.name, coarse.domain, coarse.width};
      for (const Value &value : refine_attribute(coarse.domain, channels_[i])) {
        fine.values.insert(fine.values.end(), value.numbers.begin(),
                           value.numbers.begin() + fine.width);
      }
      mesh.attributes.push_back(std::move(fine));
    }
    return mesh;
  }

private:
  void refine_topology(const std::vector<far::TopologyDescriptor::FVarChannel> &on_corners) {
    far::TopologyDescriptor topology;
    topology.numVertices = static_cast<int>(cage_.positions.size());
    topology.numFaces = static_cast<int>(cage_.sizes.size());
    topology.numVertsPerFace = cage_.sizes.data();
    topology.vertIndicesPerFace = cage_.vertices.data();
    topology.numFVarChannels = static_cast<int>(on_corners.size());
    topology.fvarChannels = on_corners.data();
    sdc::Options rules;
    rules.SetVtxBoundaryInterpolation(sdc::Options::VTX_BOUNDARY_EDGE_AND_CORNER);
    rules.SetFVarLinearInterpolation(sdc::Options::FVAR_LINEAR_BOUNDARIES);
    refiner_.reset(far::TopologyRefinerFactory<far::TopologyDescriptor>::Create(
        topology, {is_smooth_ ? sdc::SCHEME_CATMARK : sdc::SCHEME_BILINEAR, rules}));
    require(refiner_ != nullptr, cage_.place, "OpenSubdiv cannot subdivide the mesh");
    far::TopologyRefiner::UniformOptions options(level_);
    options.fullTopologyInLastLevel = true; // The limit needs each vertex's neighbours.
    refiner_->RefineUniform(options);
  }

  [[nodiscard]] const far::TopologyLevel &finest() const { return refiner_->GetLevel(level_); }

  void add_points(PolygonMesh &mesh) const {
    const far::PrimvarRefiner weights(*refiner_);
    Values points;
    points.reserve(cage_.positions.size());
    for (const Vector3 position : cage_.positions) {
      points.push_back({{position.x, position.y, position.z}});
    }
    for (int level = 1; level <= level_; level++) {
      Values finer(static_cast<std::size_t>(refiner_->GetLevel(level).GetNumVertices()));
      weights.Interpolate(level, points, finer);
      points = std::move(finer);
    }
    Values limits(points.size());
    Values along_u(points.size());
    Values along_v(points.size());
    weights.Limit(points, limits, along_u, along_v);
    for (std::size_t i = 0; i < points.size(); i++) {
      mesh.positions.push_back(limits[i].vector());
      // Where the surface has no tangent plane, a zero leaves the normal to the faces around.
      const bool has_plane = is_smooth_ && !finest().IsVertexNonManifold(static_cast<int>(i));
      const Vector3 normal =
          cross(normalize_or(along_u[i].vector(), {}), normalize_or(along_v[i].vector(), {}));
      mesh.normals.push_back(has_plane ? normal : Vector3{});
    }
  }

  [[nodiscard]] Values refine_attribute(Domain domain, const Channel &channel) const {
    const far::PrimvarRefiner weights(*refiner_);
    Values values = channel.values;
    for (int level = 1; level <= level_; level++) {
      const far::TopologyLevel &topology = refiner_->GetLevel(level);
      Values finer;
      if (domain == Domain::Vertex) {
        finer.resize(static_cast<std::size_t>(topology.GetNumVertices()));
        weights.InterpolateVarying(level, values, finer);
      } else if (domain == Domain::Corner) {
        finer.resize(static_cast<std::size_t>(topology.GetNumFVarValues(channel.number)));
        weights.InterpolateFaceVarying(level, values, finer, channel.number);
      } else {
        finer.resize(static_cast<std::size_t>(topology.GetNumFaces()));
        weights.InterpolateFaceUniform(level, values, finer);
      }
      values = std::move(finer);
    }
    return domain == Domain::Corner ? limits_at_corners(values, channel.number) : values;
  }

  [[nodiscard]] Values limits_at_corners(const Values &shared, int channel) const {
    Values limits(shared.size());
    far::PrimvarRefiner(*refiner_).LimitFaceVarying(shared, limits, channel);
    Values corners;
    for (int face = 0; face < finest().GetNumFaces(); face++) {
      for (const int index : finest().GetFaceFVarValues(face, channel)) {
        corners.push_back(limits[static_cast<std::size_t>(index)]);
      }
    }
    return corners;
  }

  const PolygonMesh &cage_;
  bool is_smooth_;
  int level_;
  std::vector<Channel> channels_;
  std::unique_ptr<far::TopologyRefiner> refiner_;
};

} // namespace

void require_few_neighbours(std::size_t points, std::span<const int> sizes,
                            std::span<const int> vertices, const util::Place &place) {
  std::vector<int> uses(points);
  for (const int vertex : vertices) {
    uses[static_cast<std::size_t>(vertex)]++;
  }
  require(std::max(std::ranges::max(uses), std::ranges::max(sizes)) <= max_neighbours, place,
          fmt::format("a mesh cannot be subdivided if a polygon has more than {0} corners, or a "
                      "point is in more than {0} polygons",
                      max_neighbours));
}

double subdivided_triangles(const PolygonMesh &cage, int level) {
  const double triangles = triangles_at(cage, level);
  require(triangles <= max_subdivided_triangles, cage.place,
          fmt::format("subdivision level {} would make {:.3g} triangles of this mesh, but the "
                      "most is {}; each level less makes a quarter as many",
                      level, triangles, max_subdivided_triangles));
  return triangles;
}

int default_subdivision_level(const PolygonMesh &cage) {
  int level = finest_default_level;
  while (level > 1 && triangles_at(cage, level) > default_subdivided_triangles) {
    level--;
  }
  return level;
}

PolygonMesh subdivide(const PolygonMesh &cage, Subdivision scheme, int level) {
  if (level <= 0 || cage.sizes.empty()) {
    return cage;
  }
  subdivided_triangles(cage, level);
  require_few_neighbours(cage.positions.size(), cage.sizes, cage.vertices, cage.place);
  return Subdivider(cage, scheme, level).result();
}

} // namespace tandem::scene
