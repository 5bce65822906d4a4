#include "fuzz/seeds.h"

#include "fuzz/targets.h"
#include "import/archive/archive_bytes.h"
#include "import/archive/full_scene.h"
#include "import/fbx/binary_fbx.h"
#include "import/fbx/fbx_builder.h"
#include "import/gltf_builder.h"
#include "scene/archive/archive.h"

namespace tandem::test {
namespace {

std::string several_files(const std::vector<std::string> &files) {
  return util::join(files, next_file);
}

void make_animated_gltf(GltfBuilder &file) {
  file.square();
  file.accessor<std::uint8_t>("VEC4", std::vector<std::uint8_t>(16, 0)); // 4
  file.accessor<std::uint8_t>("VEC4", std::vector<std::uint8_t>(16, 64), ",'normalized':true");
  file.accessor("SCALAR", {0, 1});                                         // 6
  file.accessor("VEC4", {0, 0, 0, 1, 0, 1, 0, 0});                         // 7
  file.accessor("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}); // 8
  file.accessor("SCALAR", {0, 0, 1, 1, 1, 0});                             // 9
  file.add("accessors",
           "{'type':'VEC3','componentType':5126,'count':4,'sparse':{'count':2,"
           "'indices':{'bufferView':3,'componentType':5123},'values':{'bufferView':0}}}");
  file.add("meshes", "{'weights':[0.5],'primitives':[{'mode':5,'targets':[{'POSITION':10}],"
                     "'attributes':{'POSITION':0,'JOINTS_0':4,'WEIGHTS_0':5,'COLOR_0':5}}]}");
  file.add("nodes", "{'mesh':1,'skin':0}");
  file.add("nodes", "{'children':[3,4],'translation':[1,2,3],'scale':[1,-1,2]}");
  file.add("nodes", "{'camera':0,'extensions':{'KHR_lights_punctual':{'light':0}}}");
  file.add("nodes", "{'mesh':0,'camera':1,'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,0,0,4,1],'extensions':"
                    "{'EXT_mesh_gpu_instancing':{'attributes':{'ROTATION':7}}}}");
  file.add("scenes", "{'nodes':[0,1,2]}");
  file.add("skins", "{'joints':[2],'inverseBindMatrices':8}");
  file.add("cameras", "{'type':'perspective','perspective':{'yfov':1,'znear':1,'aspectRatio':2}}");
  file.add("cameras",
           "{'type':'orthographic','orthographic':{'xmag':1,'ymag':1,'znear':0,'zfar':9}}");
  file.add("animations",
           "{'samplers':[{'input':6,'output':7},{'input':6,'output':9,'interpolation':"
           "'CUBICSPLINE'}],'channels':[{'sampler':0,'target':{'node':2,'path':"
           "'rotation'}},{'sampler':1,'target':{'node':1,'path':'weights'}}]}");
  file.set("extensions", "{'KHR_lights_punctual':{'lights':[{'type':'spot','intensity':5,"
                         "'color':[1,1,0],'spot':{'innerConeAngle':0.1,'outerConeAngle':0.5}}]}}");
}

void make_painted_gltf(GltfBuilder &file) {
  file.square(",'material':0,'extensions':{'KHR_materials_variants':{'mappings':"
              "[{'material':1,'variants':[0]}]}}");
  file.square(",'material':1");
  file.add("images", "{'bufferView':0,'mimeType':'image/png'}");
  file.add("images", "{'uri':'data:image/png;base64,AAAA'}");
  file.add("samplers", "{'magFilter':9728,'wrapS':33648,'wrapT':33071}");
  file.add("textures", "{'source':0,'sampler':0}");
  file.add("textures", "{'extensions':{'EXT_texture_webp':{'source':1}}}");
  file.add("materials",
           "{'alphaMode':'MASK','alphaCutoff':0.3,'emissiveFactor':[1,0,0],'pbrMetallicRoughness':"
           "{'baseColorFactor':[1,1,1,0.5],'metallicFactor':0.5,'baseColorTexture':{'index':0,"
           "'extensions':{'KHR_texture_transform':{'rotation':1,'scale':[2,2],'texCoord':0}}}},"
           "'normalTexture':{'index':1,'scale':2},'extensions':{'KHR_materials_ior':{'ior':1.4},"
           "'KHR_materials_transmission':{'transmissionFactor':1},'KHR_materials_volume':"
           "{'thicknessFactor':1,'attenuationDistance':2,'attenuationColor':[1,0.5,0]},"
           "'KHR_materials_anisotropy':{'anisotropyStrength':0.5,'anisotropyTexture':{'index':0}},"
           "'KHR_materials_iridescence':{'iridescenceFactor':1},'KHR_materials_sheen':"
           "{'sheenColorFactor':[1,1,1]},'KHR_materials_clearcoat':{'clearcoatFactor':1}}}");
  file.add("materials", "{'doubleSided':true,'extensions':{'KHR_materials_pbrSpecularGlossiness':"
                        "{'glossinessFactor':0.5,'diffuseTexture':{'index':1}}}}");
  file.set("extensions", "{'KHR_materials_variants':{'variants':[{'name':'red'}]}}");
}

// Three elements of 12 bytes: each plane of bytes is stored as it is.
std::string meshopt_stream() {
  return "\xa1\xff\xff\xff" + std::string(36, '\x02') + std::string(24, '\0');
}

void make_compressed_gltf(GltfBuilder &file) {
  file.view(meshopt_stream());
  file.add("buffers",
           "{'byteLength':36,'extensions':{'KHR_meshopt_compression':{'fallback':true}}}");
  file.add("bufferViews", "{'buffer':1,'byteLength':36,'byteStride':12,'extensions':"
                          "{'KHR_meshopt_compression':{'buffer':0,'byteLength':64,'byteStride':12,"
                          "'count':3,'mode':'ATTRIBUTES','filter':'EXPONENTIAL'}}}");
  file.add("accessors", "{'bufferView':1,'type':'VEC3','componentType':5126,'count':3}");
  file.add("meshes", "{'primitives':[{'attributes':{'POSITION':0}}]}");
  file.add("nodes", "{'mesh':0}");
}

} // namespace

std::vector<std::string> archive_seeds() {
  const TemporaryFolder folder;
  util::Log log;
  const scene::Scene full = full_scene();
  // Parts of it are quicker to read.
  scene::Scene painted = {.shaders = full.shaders, .images = full.images, .files = full.files};
  scene::Scene rigged = {
      .meshes = full.meshes, .instances = full.instances, .objects = full.objects, .rig = full.rig};
  rigged.groups = painted.groups = full.groups;
  rigged.group_rigs = painted.group_rigs = {{}};
  rigged.meshes[0] = {};
  rigged.shaders.emplace_back();
  rigged.rig.attachments.resize(1);
  std::vector<std::string> seeds;
  for (const scene::Scene &scene : {full, painted, rigged, scene::Scene{}}) {
    scene::write_archive(folder / "scene.tandem", scene, log);
    const std::string bytes =
        util::read_file(folder / "scene.tandem").substr(stored::bytes_at_start);
    seeds.push_back(bytes.substr(0, bytes.size() - stored::bytes_at_end));
  }
  return seeds;
}

std::vector<std::string> xml_seeds() {
  return {R"(<cycles><transform rotate='30 0 0 1' scale='1 1 -1'><camera width='4' height='3'
camera_type='panorama' panorama_type='fisheye_equisolid' aperturesize='0.1' blades='5'/></transform>
<film exposure='2' filter_type='gaussian'/><integrator max_bounce='3' aa_samples='8'/>
<background visibility='1'><sky_texture name='sky'/><background_shader name='out' strength='2'/>
<connect from='sky color' to='out color'/><connect from='out background' to='output surface'/>
</background><shader name='paint' pass_id='2'><rgb_ramp name='ramp' ramp='0 0 0 1 1 1'/>
<image_texture name='map' filename='a\b.&lt;UDIM>.png' tiles='1001' interpolation='cubic'/>
<principled_bsdf name='bsdf' base_color='1 0.5 0'/><connect from='map alpha' to='bsdf alpha'/>
<connect from='bsdf BSDF' to='output surface'/></shader>
<state shader='paint'><light light_type='area' size='2' sizeu='1' strength='1 2 3'/></state></cycles>)",
          several_files(
              {R"(<cycles><object name='o' random_id='7' dupli_uv='1 2'/><include src='1.xml'/>
<state object='o' interpolation='smooth'><transform matrix='1 0 0 0 0 1 0 0 0 0 1 0 1 2 3 1'>
<include src='2.XML'/></transform></state></cycles>)",
               R"(<cycles><include src='2.xml'/><mesh P='0 0 0 1 0 0 1 1 0 0 1 1' nverts='3 3'
verts='0 1 2 0 2 3' UV='0 0 1 0 1 1 0 0 1 1 0 1' subdivision='catmull-clark' subdivision_level='1'>
<attribute name='a' domain='face' values='1 2'/></mesh></cycles>)",
               R"(<cycles><mesh P='0 0 0 1 0 0 1 1 0 0 1 0' nverts='4' verts='0 1 2 3'
N='0 0 1 0 0 1 0 0 1 nan 0 1'><attribute name='b' values='1 2 3 4'/></mesh></cycles>)"})};
}

std::vector<std::string> gltf_seeds() {
  std::vector<std::string> seeds;
  for (const auto make : {make_animated_gltf, make_painted_gltf, make_compressed_gltf}) {
    GltfBuilder file;
    make(file);
    seeds.push_back(several_files({file.json("1.bin"), file.binary}));
  }
  GltfBuilder plain;
  plain.square();
  seeds.push_back(plain.glb());
  seeds.push_back(plain.gltf());
  return seeds;
}

std::vector<std::string> meshopt_seeds() {
  // In the second, each plane is one group of zeros.
  return {"\x02\x03" + meshopt_stream(), std::string("\0\x10\xa1", 3) + std::string(29, '\0')};
}

std::vector<std::string> obj_seeds() {
  return {several_files({R"(mtllib 1.mtl
o thing
v 0 0 0 1 0 0
v 2 0 0 0 1 0
v 2 2 0 0 0 1
v 1 0.5 0 1 1 1
v 0 2 1e-1 1 1 1
vt 0 0
vt 1 0.5
vn 0 0 1
usemtl paint
s 1
f 1/1/1 2/2/1 3/1/1 \
 4/2/1 5/1/1
g other
usemtl glass
s off
f -1//-1 -2//-1 -3//-1 # A comment.
f 1 2 3 4
l 1 2
)",
                         R"(newmtl paint
Kd 1 0.5 0
Ks 0.5 0.5 0.5
Ke 1 1 1
Ns 100
map_Kd -s 2 2 1 -o 0.5 0 -clamp on my map.png
map_Bump -bm 0.5 -imfchan l 1.mtl
map_d 1.mtl
newmtl glass
illum 7
Ni 1.5
d 0.5
Tf 1 1 0.5
Pr 0.2
Pm 1
aniso 0.5
norm -mm 0 1 1.mtl
)"})};
}

std::vector<std::string> ply_seeds() {
  const std::string points =
      " 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n";
  const std::string faces = "element face 1\nproperty list uchar int vertex_indices\n";
  const std::string corners = bytes_of<float>({0, 0, 0, 1, 0, 0, 0, 1, 0});
  return {
      "ply\nformat ascii" + points +
          "property uchar red\nproperty uchar green\nproperty uchar blue\nproperty double nx\n"
          "property double ny\nproperty double nz\nproperty short s\nproperty short t\n" +
          faces +
          "property list uchar float texcoord\nproperty int texnumber\ncomment TextureFile a.png\n"
          "element edge 1\nproperty int a\nend_header\n0 0 0 255 0 0 0 0 1 0 0\n"
          "1 0 0 0 255 0 0 0 1 1 0\n0 1 0 0 0 255 0 0 1 0 1\n3 0 1 2 6 0 0 1 0 0 1 0\n7\n",
      "ply\nformat binary_little_endian" + points + faces + "end_header\n" + corners + "\x03" +
          bytes_of<int>({0, 1, 2}),
      "ply\nformat binary_big_endian" + points +
          "element tristrips 1\nproperty list uchar char vertex_indices\nend_header\n" + corners +
          bytes_of<signed char>({7, 0, 1, 2, -1, 2, 1, 0})};
}

std::vector<std::string> stl_seeds() {
  const std::string facet = "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1e0 0 0\n"
                            "vertex 0 1 0\nendloop\nendfacet\n";
  const std::string record = bytes_of<float>({0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0}) + "\x1f\x80";
  return {"solid a\n" + facet + facet + "endsolid a\nsolid b\n" + facet + "endsolid\n",
          "COLOR=" + std::string(74, ' ') + bytes_of<int>({2}) + record + record};
}

std::vector<std::string> fbx_seeds() {
  const auto array = FbxBuilder::array;
  const auto layer = FbxBuilder::layer;
  FbxBuilder fbx;
  const int geometry = fbx.triangle(
      layer("Normal", "ByVertice",
            array("Normals", {0, 0.6, 0.8}) + array("NormalsIndex", {0, 0, 0})) +
      layer("UV", "ByPolygonVertex", array("UV", {0, 0, 1, 1}) + array("UVIndex", {0, 1, -1})) +
      layer("Color", "ByPolygon", array("Colors", {1, 0, 0, 1})) +
      layer("Material", "AllSame", array("Materials", {0})));
  const int bone = fbx.node({{"Lcl Scaling", "1,2,3"}, {"RotationPivot", "1,0,0"}});
  const int model = fbx.place(geometry, {{"InheritType", "0"}, {"RotationOrder", "3"}}, bone);
  fbx.place(geometry, {{"GeometricScaling", "2,2,2"}});
  const int texture = fbx.add("Texture", "", {{"Scaling", "2,2,1"}}, "FileName: \"a.tga\"\n");
  fbx.add_part(texture, "Video", "Clip", {}, "Content: \"AAACAAAAAAAAAAAAAQABABgAAAD/\"\n");
  fbx.connect(texture, fbx.add_part(model, "Material", "", {{"Opacity", "0.5"}}), "DiffuseColor");
  const int skin = fbx.add_part(geometry, "Deformer", "Skin", {},
                                "SkinningType: \"Blend\"\n" + array("BlendWeights", {0, 0.5, 1}));
  fbx.connect(
      bone, fbx.add_part(skin, "Deformer", "Cluster", {},
                         array("Indexes", {1, 2}) + array("Weights", {0.5, 1}) +
                             array("Transform", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1})));
  const int channel = fbx.add_part(fbx.add_part(geometry, "Deformer", "BlendShape"), "Deformer",
                                   "BlendShapeChannel", {}, array("FullWeights", {100}));
  fbx.add_part(channel, "Geometry", "Shape", {},
               array("Indexes", {0}) + array("Vertices", {0, 0, 1}));
  for (const char *type : {"Camera", "Light"}) {
    const int holder = fbx.node({{"Lcl Translation", "0,-5,1"}});
    fbx.add_part(holder, "NodeAttribute", type, {{"UpVector", "1,0,1"}, {"LightType", "2"}});
    fbx.connect(bone, holder, "LookAtProperty");
  }
  fbx.animate(bone, "Lcl Rotation", "Z", {{0, 0}, {0.1, 90}, {0.2, 0}}, 0x1000108, {1, 2, 3, 4});
  fbx.animate(bone, "Visibility", "Visibility", {{0, 0}, {0.1, 1}}, 2);
  fbx.animate(channel, "DeformPercent", "DeformPercent", {{0, 0}, {1, 100}});
  return {fbx.text(), BinaryFbx(7400).bytes(), BinaryFbx(7500).bytes()};
}

std::vector<std::string> ies_seeds() {
  const std::string size = " 2 0 0 0\n0.9 1 50\n";
  return {"IESNA:LM-63-2002\nTILT=INCLUDE\n1 2 0 90 1 0.9\n1 1000 2 3 2 1" + size +
              "0 45 90\n0 90\n50 90 20\n50 10 80\n",
          "TILT=NONE\n1 1000 2 2 2 2" + size + "0 40\n0 30\n1,2,3,4\n",
          "TILT=NONE\n1 1000 2 2 2 3" + size + "-90 10\n-80 30\n1 2 3 4\n"};
}

} // namespace tandem::test
