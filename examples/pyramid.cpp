// Builds a scene from arrays, and renders it to pyramid.png.
#include <tandem/tandem.h>

int main() { // NOLINT(bugprone-exception-escape)
  using tandem::Record;
  const std::vector<float> points = {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0, 0, 0, 1.5};
  const std::vector<std::uint32_t> triangles = {0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4};

  tandem::Scene scene;
  const int red = scene.add("materials", Record{{"base_color", {0.8, 0.05, 0.05}}});
  const int mesh = scene.add(
      "meshes", Record{{"positions", points}, {"triangles", triangles}, {"material", red}});
  scene.add("objects", Record{{"mesh", mesh}});
  scene.stage({.ground = true, .size = {{320, 180}}, .samples = 32}); // A camera, and light.

  tandem::Session session(std::move(scene));
  session.render();
  session.picture().write("pyramid.png");
}
