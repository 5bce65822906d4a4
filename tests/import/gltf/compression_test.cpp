#include "import/gltf/gltf_fixture.h"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

namespace tandem::test {
namespace {

class GltfMeshopt : public Gltf {
protected:
  // A view, whose fallback buffer has no data, and an accessor of all of it.
  void add_compressed(const std::string &bytes, std::size_t count, std::size_t stride,
                      const std::string &coding, const std::string &type,
                      const std::string &prefix = "EXT") {
    const int fallback = add("buffers", fmt::format("{{'byteLength':{}}}", count * stride)) + 1;
    const std::string layout =
        fmt::format("'byteStride':{},'count':{},'byteOffset':{},'byteLength':{}", stride, count,
                    binary.size(), bytes.size());
    binary.append(bytes).append((4 - bytes.size() % 4) % 4, '\0');
    const int index =
        add("bufferViews", fmt::format("{{'buffer':{},'byteLength':{},'byteStride':{},'extensions':"
                                       "{{'{}_meshopt_compression':{{'buffer':0,{},{}}}}}}}",
                                       fallback, count * stride, stride, prefix, layout, coding));
    add("accessors", fmt::format("{{'bufferView':{},'count':{},{}}}", index, count, type));
  }

  template <class Encode> static std::string encoded(const Encode &encode) {
    std::string bytes(4096, '\0');
    bytes.resize(encode(reinterpret_cast<unsigned char *>(bytes.data()), bytes.size()));
    return bytes;
  }
  static std::string three_vertices(const void *data, std::size_t stride) {
    return encoded([&](unsigned char *bytes, std::size_t size) {
      return meshopt_encodeVertexBuffer(bytes, size, data, 3, stride);
    });
  }
  static std::string from_hex(std::string_view digits) {
    std::string bytes;
    for (std::size_t i = 0; i < digits.size(); i += 2) {
      bytes += static_cast<char>(std::stoi(std::string(digits.substr(i, 2)), nullptr, 16));
    }
    return bytes;
  }

  const std::string attributes = "'mode':'ATTRIBUTES'";
  const std::string floats = "'type':'VEC3','componentType':5126";
  // 48 points, from the version 1 encoder of meshoptimizer 1.0, which Debian 12 lacks.
  const std::string version_1_floats = from_hex(
      "a19aea5a152aaaaaaaaaaaaaaaaaaaaaaa007fff807fff807fff807fff807fff807fff807fff807fff807fff"
      "807fff807fff807fff807fff807fff807fff807fff002814ffffffff0a85ffffffffff42a1ffffffffff1539"
      "27e49f7e7d7e7d7e927e49f97d7e7d7e27e49f927d7e7d7e0000000000000000000000804100000000000000"
      "80001200");
  const std::string version_1_shorts = from_hex(
      "a199a9151999999999999999999999992a0223223223223223223223223223223223223223223223222a0263"
      "0451263045126304512630451263045126304512630400000000000000000000000000000001ff0000000000"
      "0100");
};

TEST_F(GltfMeshopt, ReadsVerticesAndBothKindsOfIndices) {
  add_compressed(three_vertices(unit_triangle.data(), 12), 3, 12, attributes, floats);
  const std::array<unsigned, 3> indices = {0, 1, 2};
  add_compressed(encoded([&](unsigned char *bytes, std::size_t size) {
                   return meshopt_encodeIndexBuffer(bytes, size, indices.data(), 3);
                 }),
                 3, 2, "'mode':'TRIANGLES'", "'type':'SCALAR','componentType':5123");
  add_compressed(encoded([&](unsigned char *bytes, std::size_t size) {
                   return meshopt_encodeIndexSequence(bytes, size, indices.data(), 3);
                 }),
                 3, 4, "'mode':'INDICES'", "'type':'SCALAR','componentType':5125");
  place("{'attributes':{'POSITION':0},'indices':1},{'attributes':{'POSITION':0},'indices':2}");
  EXPECT_TRUE(are_near(corners(load()), {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0}));
}

TEST_F(GltfMeshopt, UndoesEachFilter) {
  std::array<char, 36> bytes = {};
#if MESHOPTIMIZER_VERSION >= 190
  meshopt_encodeFilterExp(bytes.data(), 3, 12, 20, unit_triangle.data(),
                          meshopt_EncodeExpSharedVector);
#else
  meshopt_encodeFilterExp(bytes.data(), 3, 12, 20, unit_triangle.data());
#endif
  add_compressed(three_vertices(bytes.data(), 12), 3, 12, attributes + ",'filter':'EXPONENTIAL'",
                 floats);
  const Numbers units = {0, 0.6f, -0.8f, 0, 0, 0, 0, 1, 0, 0, 1, 0};
  meshopt_encodeFilterOct(bytes.data(), 3, 8, 16, units.data());
  add_compressed(three_vertices(bytes.data(), 8), 3, 8, attributes + ",'filter':'OCTAHEDRAL'",
                 "'type':'VEC3','componentType':5122,'normalized':true");
  meshopt_encodeFilterQuat(bytes.data(), 3, 8, 16, units.data());
  add_compressed(three_vertices(bytes.data(), 8), 3, 8, attributes + ",'filter':'QUATERNION'",
                 "'type':'VEC4','componentType':5122,'normalized':true");
  const std::array<std::uint8_t, 12> colors = {64, 127, 193, 255, 76,  0,
                                               76, 128, 128, 154, 231, 204};
  add_compressed(three_vertices(colors.data(), 4), 3, 4, attributes + ",'filter':'COLOR'",
                 "'type':'VEC4','componentType':5121,'normalized':true", "KHR");
  place("{'attributes':{'POSITION':0,'NORMAL':1,'COLOR_0':3}}",
        ",'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'ROTATION':2}}}");
  const Scene scene = load();
  EXPECT_TRUE(are_near(corners(scene), {0, 0, 0, -1, 0, 0, 0, -0.28f, -0.96f, 0, 0, 0,  1, 0,
                                        0, 0, 1, 0,  0, 0, 0, -1,     0,      0, 0, -1, 0},
                       1e-3f));
  EXPECT_TRUE(is_near(scene.meshes[0].normals.at(0), {0, 0.6f, -0.8f}, 1e-3f));
  EXPECT_TRUE(are_near(values_of(scene.meshes[0], "Color"),
                       {1, 0, 0, 1, 0, 0.6f, 0, 0, 0.2f, 0.4f, 1, 0.6f}, 0.01f));
}

TEST_F(GltfMeshopt, ReadsVersion1) {
  add_compressed(version_1_floats, 48, 12, attributes, floats, "KHR");
  add_compressed(version_1_shorts, 48, 8, attributes, "'type':'VEC3','componentType':5123", "KHR");
  place("{'attributes':{'POSITION':0}},{'attributes':{'POSITION':1}}");
  std::vector<int> eighths;
  for (int i = 0; i < 48; i++) {
    eighths.insert(eighths.end(), {128 + i, 8 * (i % 3), -4 * (i * i % 7)});
  }
  for (int i = 0; i < 48; i++) {
    eighths.insert(eighths.end(), {8 * (256 - i % 2), 8 * (255 + i % 3), 8 * (i * i % 7)});
  }
  Numbers expected(eighths.begin(), eighths.end());
  for (float &number : expected) {
    number /= 8;
  }
  EXPECT_TRUE(are_near(corners(load()), expected));
}

TEST_F(GltfMeshopt, RefusesVersion1CutShort) {
  add_compressed(std::string(version_1_floats).erase(20, 9), 48, 12, attributes, floats, "KHR");
  place("{'attributes':{'POSITION':0}}");
  expect_refusal("the compressed data is damaged");
}

TEST_F(GltfMeshopt, RefusesABomb) {
  add_compressed(three_vertices(unit_triangle.data(), 12), 900'000'000, 12, attributes, floats);
  place("{'attributes':{'POSITION':0}}");
  expect_refusal("cannot hold 900000000 elements");
}

class GltfDraco : public Gltf {
protected:
  // A triangle whose UVs are its x and y.
  static std::string encoded(draco::MeshEncoderMethod method) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    for (const int attribute :
         {builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32),
          builder.AddAttribute(draco::GeometryAttribute::TEX_COORD, 2, draco::DT_FLOAT32)}) {
      builder.SetAttributeValuesForFace(attribute, draco::FaceIndex(0), &unit_triangle[0],
                                        &unit_triangle[3], &unit_triangle[6]);
    }
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 12);
    draco::EncoderBuffer buffer;
    EXPECT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
    return {buffer.data(), buffer.size()};
  }

  void place_compressed(const std::string &bytes) {
    const int first = add("accessors", "{'type':'VEC3','componentType':5126,'count':3}");
    add("accessors", "{'type':'VEC2','componentType':5126,'count':3}");
    place(fmt::format("{{'attributes':{{'POSITION':{},'TEXCOORD_0':{}}},'extensions':"
                      "{{'KHR_draco_mesh_compression':{{'bufferView':{},"
                      "'attributes':{{'POSITION':0,'TEXCOORD_0':1}}}}}}}}",
                      first, first + 1, view(bytes)));
  }
};

TEST_F(GltfDraco, ReadsBothEncodings) {
  place_compressed(encoded(draco::MESH_SEQUENTIAL_ENCODING));
  place_compressed(encoded(draco::MESH_EDGEBREAKER_ENCODING));
  const Scene scene = load();
  ASSERT_EQ(scene.meshes.size(), 2U);
  for (const Mesh &mesh : scene.meshes) {
    const auto [a, b, c] = mesh.triangles.at(0);
    const std::vector<Vector3> &points = mesh.positions;
    EXPECT_TRUE(is_near(points[a] + points[b] + points[c], {1, 1, 0}));
    EXPECT_TRUE(is_near(cross(points[b] - points[a], points[c] - points[a]), {0, 0, 1}));
    EXPECT_TRUE(
        are_near(values_of(mesh, "UVMap"), {points[0].x, 1 - points[0].y, points[1].x,
                                            1 - points[1].y, points[2].x, 1 - points[2].y}));
  }
}

TEST_F(GltfDraco, RefusesDataCutShort) {
  place_compressed(encoded(draco::MESH_EDGEBREAKER_ENCODING).substr(0, 30));
  expect_refusal("the Draco data is damaged or cut short");
}

TEST_F(GltfDraco, RefusesABomb) {
  constexpr std::size_t face_count_at = 12;
  place_compressed(
      encoded(draco::MESH_EDGEBREAKER_ENCODING).replace(face_count_at, 1, "\xff\xff\xff\x7f"));
  expect_refusal("this is too large");
}

} // namespace
} // namespace tandem::test
