#include "import/gltf/gltf_fixture.h"

namespace tandem::test {
namespace {

TEST_F(Gltf, ReadsTextAsEditorsSaveIt) {
  place_triangle(",'name':'caf\xe9'");
  std::string windows = "\xef\xbb\xbf";
  std::string little = "\xff\xfe";
  std::string big = "\xfe\xff";
  for (const char letter : gltf()) {
    windows += letter == '\n' ? "\r\n\t" : letter == '\xe9' ? "\xc3\xa9" : std::string{letter};
    little += {letter, '\0'};
    big += {'\0', letter};
  }
  for (const std::string &text : {gltf(), windows, little, big}) {
    EXPECT_TRUE(are_near(corners(load_file("MODEL.GLTF", text).scene), unit_triangle));
    EXPECT_THAT(warnings, IsEmpty());
    EXPECT_EQ(load_file("model.gltf", text).scene.objects.at(0).name, "café");
  }
}

TEST_F(Gltf, QuotesWhatIsNotJson) {
  set("extras", "[1,NaN,2]");
  expect_refusal("[1,NaN,2]");
}

TEST_F(Gltf, AGlbGoesByAnyName) {
  place_triangle();
  for (const char *name : {"MODEL.GLB", "model.gltf", "download"}) {
    EXPECT_TRUE(are_near(corners(load_file(name, glb()).scene), unit_triangle)) << name;
  }
}

TEST_F(Gltf, FindsBuffersAsPeopleNameThem) {
  place_triangle();
  folder.write("My Data/b\xc3\xa4r.bin", binary);
  for (const char *uri : {"My Data/b\xc3\xa4r.bin", "My%20Data/b%C3%A4r.bin",
                          R"(.\\my data\\B\u00e4R.BIN)", R"(C:\\Work\\My Data\\b\u00e4r.bin)"}) {
    EXPECT_TRUE(are_near(corners(load_file("model.gltf", json(uri)).scene), unit_triangle)) << uri;
  }
}

TEST_F(Gltf, SaysWhatIsWrongWithABuffer) {
  place_triangle();
  folder.write("short.bin", binary.substr(0, 20));
  const auto error_for = [&](const std::string &uri) {
    return input_error_of([&] { load_file("model.gltf", json(uri)); });
  };
  EXPECT_THAT(error_for("gone.bin"), HasSubstr("model.gltf: buffers[0].uri: 'gone.bin' is not"));
  EXPECT_THAT(error_for("short.bin"), HasSubstr("'short.bin' is cut short: it has 20 of its 36"));
  EXPECT_THAT(error_for("https://example.invalid/short.bin"), HasSubstr("never opened"));
  EXPECT_THAT(error_for("."), HasSubstr("not found"));
  EXPECT_THAT(error_for("data:;base64,AA*A"), HasSubstr("not valid base64"));
  EXPECT_THAT(error_for(""), HasSubstr("has no 'uri'"));
}

TEST_F(Gltf, RefusesAFileCutAnywhere) {
  place_triangle();
  for (const std::string &whole : {glb(), gltf()}) {
    for (std::size_t size = 4; size < whole.size(); size += 7) {
      EXPECT_THAT(input_error_of([&] { load_file("cut.gltf", whole.substr(0, size)); }),
                  AllOf(HasSubstr("cut.gltf: "), HasSubstr("cut short")));
    }
  }
}

TEST_F(Gltf, RefusesOtherVersions) {
  set("asset", "{'version':'1.0'}");
  expect_refusal("this is glTF 1.0");
  set("asset", "{'version':'2.1','minVersion':'2.1'}");
  expect_refusal("this is glTF 2.1");
}

TEST_F(Gltf, ReportsUnknownExtensions) {
  set("extensionsUsed", "['ACME_fur','KHR_xmp_json_ld']");
  load();
  expect_warning("ACME_fur is not supported");
  set("extensionsRequired", "['ACME_fur']");
  expect_refusal("requires the extension ACME_fur");
}

TEST_F(Gltf, RefusesDeepJson) {
  set("extras", std::string(100'000, '[') + std::string(100'000, ']'));
  expect_refusal("nested more than 256 deep");
}

TEST_F(Gltf, NamesAValueOfTheWrongKind) {
  place_triangle(",'scale':[1,'big',1]");
  expect_refusal("nodes[0].scale[1]: this must be a number");
}

TEST_F(Gltf, RefusesAVertexOutOfRange) {
  triangle_positions();
  accessor<std::uint16_t>("SCALAR", {0, 1, 3});
  place("{'attributes':{'POSITION':0},'indices':1}");
  expect_refusal("vertex index 3 is out of range");
}

TEST_F(Gltf, RefusesAReferenceOutOfRange) {
  place("{'attributes':{'POSITION':0}}");
  expect_refusal("POSITION: index 0 is out of range");
}

TEST_F(Gltf, RefusesAnAttributeThatIsTooShort) {
  triangle_positions();
  accessor("VEC2", {0, 0, 1, 1});
  place("{'attributes':{'POSITION':0,'TEXCOORD_0':1}}");
  expect_refusal("has 2 elements, but there are 3 vertices");
}

TEST_F(Gltf, RefusesACountLargerThanTheFile) {
  view(bytes_of(unit_triangle));
  add("accessors", "{'bufferView':0,'type':'VEC3','componentType':5126,'count':3000000000}");
  place("{'attributes':{'POSITION':0}}");
  expect_refusal("the buffer view has only 36");
}

TEST_F(Gltf, RefusesEndlessZeros) {
  add("accessors", "{'type':'VEC3','componentType':5126,'count':6000000}");
  place("{'attributes':{'POSITION':0}}");
  expect_refusal("too large for an accessor with no buffer view");
}

TEST_F(Gltf, RefusesASparseIndexOutOfRange) {
  view(bytes_of<std::uint8_t>({3}));
  accessor("VEC3", unit_triangle,
           ",'sparse':{'count':1,'indices':{'bufferView':0,'componentType':5121},"
           "'values':{'bufferView':1}}");
  place("{'attributes':{'POSITION':0}}");
  expect_refusal("sparse.indices: index 3 is out of range");
}

TEST_F(Gltf, RefusesValuesThatDoNotSuitTheirKeys) {
  place_triangle();
  animate(0, "translation", {0, 1}, {1, 0, 0, 2, 0, 0}, "CUBICSPLINE");
  expect_refusal("2 values do not suit 2 keys");
}

TEST_F(Gltf, RefusesACycleOfNodes) {
  place_triangle(",'children':[1]");
  add("nodes", "{'children':[0]}");
  add("scenes", "{'nodes':[0]}");
  expect_refusal("the nodes form a cycle");
}

TEST_F(Gltf, RefusesNodesThatMultiply) {
  place_triangle();
  for (int i = 0; i < 60; i++) {
    add("nodes", fmt::format("{{'children':[{0},{0}]}}", i));
  }
  expect_refusal("node 0 is already a child of node 1");
}

TEST_F(Gltf, RefusesInstancesThatMultiply) {
  accessor<std::int8_t>("VEC3", std::vector<std::int8_t>(60'000));
  const std::string instancing =
      ",'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0}}}";
  place_triangle(instancing);
  for (int i = 0; i < 500; i++) {
    add("nodes", "{'mesh':0" + instancing + "}");
  }
  expect_refusal("this is too large");
}

TEST_F(Gltf, ALongChainOfNodesNeedsNoStack) {
  constexpr int length = 20'000;
  place_triangle();
  for (int i = 0; i < length; i++) {
    add("nodes", fmt::format("{{'children':[{}],'translation':[1,0,0]}}", i));
  }
  const Scene scene = load();
  EXPECT_EQ(scene.setup.origin[0] + corners(scene).at(0), length);
}

} // namespace
} // namespace tandem::test
