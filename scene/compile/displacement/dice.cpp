#include "scene/compile/displacement/dice.h"

#include "scene/compile/displacement/cage.h"
#include "scene/compile/displacement/pixel_width.h"
#include "scene/compile/geometry/attributes.h"

#include <fmt/format.h>
#include <oneapi/tbb/parallel_for.h>

#include <atomic>
#include <cmath>
#include <numeric>

namespace tandem::scene {
namespace {

std::vector<const Attribute *> attributes_on_corners(std::span<const Attribute *const> all) {
  std::vector<const Attribute *> found;
  std::ranges::copy_if(all, std::back_inserter(found), [](const Attribute *attribute) {
    return attribute->domain == Domain::Corner;
  });
  return found;
}

// An edge of the cage, as the first face that has it sees it.
struct CageEdge {
  Index face = NO_INDEX;
  Index side = 0;
  bool is_halved = false; // A face beside it is no quad.
  std::vector<float> cuts;
};

class Dicer {
public:
  Dicer(const Mesh &mesh, const Dicing &dicing, const DicingView &view,
        std::vector<const Attribute *> attributes)
      : source_(mesh), dicing_(dicing), view_(view), attributes_(std::move(attributes)),
        cage_(mesh, dicing, attributes_on_corners(attributes_)),
        pixel_width_(dicing.camera.value_or(view.camera), dicing.offscreen_scale),
        to_world_(view.to_world.to_kernel()), edges_(cage_.edge_count()),
        faces_(cage_.face_count()) {}

  DicedMesh run() {
    find_edges();
    for_each_face([&](std::size_t face) { cut_own_edges(face); });
    require_room(surely_fewer_triangles());
    for_each_face([&](std::size_t face) { split_face(face); });
    make_room();
    for_each_face([&](std::size_t face) { write_face(face); });
    join_faces();
    return std::move(result_);
  }

private:
  template <class Work> void for_each_face(const Work &work) const {
    tbb::parallel_for(std::size_t{0}, faces_.size(), work);
  }

  [[nodiscard]] bool runs_as_owner(std::size_t face, std::size_t side) const {
    const CageEdge &edge = edges_[cage_.edges_of(face)[side]];
    return cage_.vertices_of(face)[side] == cage_.vertices_of(edge.face)[edge.side];
  }

  // The field must outlive the rule.
  DicingRule rule_for(std::size_t face, FaceField &field) const {
    cage_.set_vertex_field(face, source_.positions, true, field);
    const auto measure = [&field, this](FacePlace from, FacePlace to) {
      const Vector3 start = field.position(from);
      const Vector3 way = field.position(to) - start;
      const float count = dicing_.edge_length > 0
                              ? length(way) / dicing_.edge_length
                              : length(transform_direction(to_world_, way)) /
                                    (dicing_.pixel_size *
                                     pixel_width_.at(transform_point(to_world_, start + way / 2)));
      return kernel::is_finite(count) ? count : 0;
    };
    const bool is_quad = cage_.vertices_of(face).size() == 4;
    return {measure, std::ldexp(1.0f, dicing_.max_level - (is_quad ? 0 : 1))};
  }

  void find_edges() {
    for (Index face = 0; face < faces_.size(); face++) {
      const std::span<const int> edges = cage_.edges_of(face);
      for (Index side = 0; side < edges.size(); side++) {
        CageEdge &edge = edges_[edges[side]];
        edge.is_halved = edge.is_halved || edges.size() != 4;
        if (edge.face == NO_INDEX) {
          edge.face = face;
          edge.side = side;
        }
      }
    }
  }

  void cut_own_edges(std::size_t face) {
    FaceField field;
    const DicingRule rule = rule_for(face, field);
    const std::span<const int> edges = cage_.edges_of(face);
    for (std::size_t side = 0; side < edges.size(); side++) {
      CageEdge &edge = edges_[edges[side]];
      if (edge.face != face || edge.side != side) {
        continue;
      }
      const FacePlace start = place_on_edge(edges.size(), side, 0);
      const FacePlace end = place_on_edge(edges.size(), side, 1);
      const FacePlace middle = place_on_edge(edges.size(), side, 0.5f);
      edge.cuts = cut_edge(rule, start, edge.is_halved ? middle : end);
      if (edge.is_halved) {
        std::ranges::for_each(edge.cuts, [](float &along) { along /= 2; });
        edge.cuts.push_back(0.5f);
        for (const float along :
             cut_edge(rule, edges.size() == 4 ? middle : FacePlace{end.square, 0, 1}, end)) {
          edge.cuts.push_back(0.5f + along / 2);
        }
      }
      require_room(cuts_ += edge.cuts.size());
    }
  }

  // A sixteenth of what grids between the quads' edges would have: a hopeless job ends at once.
  [[nodiscard]] std::size_t surely_fewer_triangles() const {
    std::size_t count = 0;
    for (std::size_t face = 0; face < faces_.size(); face++) {
      if (const std::span<const int> edges = cage_.edges_of(face); edges.size() == 4) {
        const auto cuts_across = [&](std::size_t side) {
          return std::min(edges_[edges[side]].cuts.size(), edges_[edges[side + 2]].cuts.size());
        };
        count += cuts_across(0) * cuts_across(1) / 8;
      }
    }
    return count;
  }

  void split_face(std::size_t face) {
    std::vector<std::vector<float>> sides;
    for (const int edge : cage_.edges_of(face)) {
      const bool is_forwards = runs_as_owner(face, sides.size());
      std::vector<float> &cuts = sides.emplace_back(edges_[edge].cuts);
      if (!is_forwards) {
        std::ranges::reverse(cuts);
        std::ranges::for_each(cuts, [](float &along) { along = 1 - along; });
      }
    }
    FaceField field;
    faces_[face] =
        std::make_unique<DicedFace>(rule_for(face, field), sides,
                                    [&](std::size_t count) { require_room(triangles_ += count); });
  }

  void require_room(std::size_t triangles) const {
    if (static_cast<double>(triangles) > view_.max_triangles) {
      throw util::InputError(
          source_.place,
          fmt::format(
              "adaptive subdivision would make more than {:.0f} triangles, which is all that "
              "there is memory for; raise the dicing rate or the offscreen scale, or lower "
              "the number of subdivisions",
              view_.max_triangles));
    }
  }

  void make_room() {
    for (const auto &face : faces_) {
      first_vertices_.push_back(first_vertices_.back() + face->vertex_count());
      first_triangles_.push_back(first_triangles_.back() + face->triangle_count());
    }
    const std::size_t vertices = first_vertices_.back();
    Mesh &mesh = result_.mesh;
    mesh.place = source_.place;
    mesh.slots = source_.slots;
    mesh.positions.resize(vertices);
    mesh.normals.resize(vertices);
    mesh.triangles.resize(first_triangles_.back());
    mesh.triangle_slots.resize(source_.triangle_slots.empty() ? 0 : mesh.triangles.size());
    for (const MotionStep &step : source_.motion) {
      const std::vector<Vector3> room(step.positions.empty() ? 0 : vertices);
      mesh.motion.push_back({room, room});
    }
    for (const Attribute *attribute : attributes_) {
      mesh.attributes.push_back(attribute->domain == Domain::Constant
                                    ? *attribute
                                    : Attribute{attribute->name, Domain::Vertex, attribute->width,
                                                std::vector<float>(vertices * attribute->width)});
    }
    if (dicing_.scheme == Subdivision::Linear) {
      cage_normals_ = vertex_normals(source_);
    }
  }

  void write_surface(std::size_t face, std::span<const FacePlace> places,
                     const std::vector<Vector3> &cage, std::vector<Vector3> &positions,
                     std::vector<Vector3> &normals) const {
    FaceField field;
    cage_.set_vertex_field(face, cage, true, field);
    const std::size_t first = first_vertices_[face];
    tbb::parallel_for(std::size_t{0}, places.size(), [&](std::size_t i) {
      positions[first + i] = field.position(places[i], normals[first + i]);
    });
    if (!cage_normals_.empty() && source_.slots[slot_of(face)].smooth) {
      cage_.set_vertex_field(face, cage_normals_, false, field);
      tbb::parallel_for(std::size_t{0}, places.size(),
                        [&](std::size_t i) { normals[first + i] = field.position(places[i]); });
    }
  }

  void write_attribute(std::size_t face, std::span<const FacePlace> places, const Attribute &coarse,
                       Attribute &fine) const {
    float *values = &fine.values[first_vertices_[face] * fine.width];
    if (coarse.domain == Domain::Triangle) {
      for (std::size_t i = 0; i < places.size(); i++) {
        std::copy_n(&coarse.values[std::size_t{cage_.first_triangle(face)} * fine.width],
                    fine.width, values + i * fine.width);
      }
      return;
    }
    FaceField field;
    cage_.set_field(face, coarse, coarse.name == generated_attribute, field);
    tbb::parallel_for(std::size_t{0}, places.size(),
                      [&](std::size_t i) { field.evaluate(places[i], values + i * fine.width); });
  }

  [[nodiscard]] std::uint16_t slot_of(std::size_t face) const {
    return source_.triangle_slots.empty() ? 0 : source_.triangle_slots[cage_.first_triangle(face)];
  }

  void write_face(std::size_t face) {
    Mesh &mesh = result_.mesh;
    const std::unique_ptr<DicedFace> diced = std::move(faces_[face]);
    std::vector<FacePlace> places(diced->vertex_count());
    diced->write(places, std::span(mesh.triangles).subspan(first_triangles_[face]),
                 static_cast<Index>(first_vertices_[face]));
    if (!mesh.triangle_slots.empty()) {
      std::fill_n(&mesh.triangle_slots[first_triangles_[face]], diced->triangle_count(),
                  slot_of(face));
    }
    write_surface(face, places, source_.positions, mesh.positions, mesh.normals);
    for (std::size_t step = 0; step < mesh.motion.size(); step++) {
      if (MotionStep &moved = mesh.motion[step]; !moved.positions.empty()) {
        write_surface(face, places, source_.motion[step].positions, moved.positions, moved.normals);
      }
    }
    for (std::size_t i = 0; i < attributes_.size(); i++) {
      if (attributes_[i]->domain != Domain::Constant) {
        write_attribute(face, places, *attributes_[i], mesh.attributes[i]);
      }
    }
  }

  void follow(std::size_t vertex, std::size_t leader) {
    result_.leaders[vertex] = static_cast<Index>(leader);
    Mesh &mesh = result_.mesh;
    mesh.positions[vertex] = mesh.positions[leader];
    mesh.normals[vertex] = mesh.normals[leader];
    for (MotionStep &step : mesh.motion) {
      if (!step.positions.empty()) {
        step.positions[vertex] = step.positions[leader];
        step.normals[vertex] = step.normals[leader];
      }
    }
  }

  // Rounding would leave cracks between faces. As in Cycles, they share their normals even at a
  // crease.
  void join_faces() {
    result_.leaders.resize(result_.mesh.positions.size());
    std::iota(result_.leaders.begin(), result_.leaders.end(), 0);
    std::vector<Index> of_corners(source_.positions.size(), NO_INDEX);
    std::vector<std::size_t> of_edges(edges_.size());
    for (std::size_t face = 0; face < faces_.size(); face++) {
      std::size_t next = first_vertices_[face];
      for (std::size_t side = 0; side < cage_.edges_of(face).size(); side++) {
        Index &corner = of_corners[cage_.vertices_of(face)[side]];
        corner = std::min(corner, static_cast<Index>(next));
        follow(next++, corner);
        const int edge = cage_.edges_of(face)[side];
        const std::size_t count = edges_[edge].cuts.size();
        if (edges_[edge].face == face && edges_[edge].side == side) {
          of_edges[edge] = next;
        }
        const bool is_forwards = runs_as_owner(face, side);
        for (std::size_t i = 0; i < count; i++) {
          follow(next++, of_edges[edge] + (is_forwards ? i : count - 1 - i));
        }
      }
    }
  }

  const Mesh &source_;
  const Dicing &dicing_;
  const DicingView &view_;
  std::vector<const Attribute *> attributes_;
  Cage cage_;
  PixelWidth pixel_width_;
  kernel::Transform to_world_;
  std::vector<Vector3> cage_normals_; // Only for the linear scheme.
  std::vector<CageEdge> edges_;
  std::vector<std::unique_ptr<DicedFace>> faces_;
  std::atomic<std::size_t> cuts_ = 0;
  std::atomic<std::size_t> triangles_ = 0;
  std::vector<std::size_t> first_vertices_ = {0};
  std::vector<std::size_t> first_triangles_ = {0};
  DicedMesh result_;
};

} // namespace

DicedMesh dice(const Mesh &mesh, const Dicing &dicing, const DicingView &view,
               const std::function<bool(const std::string &name)> &wanted) {
  std::vector<const Attribute *> attributes;
  for (const Attribute &attribute : mesh.attributes) {
    if (attribute.domain == Domain::Constant || wanted(attribute.name)) {
      attributes.push_back(&attribute);
    }
  }
  return Dicer(mesh, dicing, view, std::move(attributes)).run();
}

} // namespace tandem::scene
