// Renders a file in the background, and changes it on the way: live SCENE
#include <tandem/tandem.h>

#include <iostream>

int main(int count, char **words) try {
  tandem::SessionOptions options;
  options.interactive = true;
  options.frame = [](const tandem::Picture &picture) {
    std::cout << picture.region().width << " pixels wide, " << picture.mean_samples()
              << " samples\n";
  };
  tandem::Session session(
      tandem::Scene::load(count > 1 ? words[1] : "", {}, {.size = {{320, 180}}, .samples = 8}),
      options);
  session.start();
  session.edit([](tandem::Scene &scene) { scene.look_at({3, -6, 3}, {0, 0, 0.7}); });
  session.wait();
  session.picture().write("live.png");
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
