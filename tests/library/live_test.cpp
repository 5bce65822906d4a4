#include "scenes.h"

#include <atomic>
#include <random>
#include <thread>

namespace tandem {
namespace {

constexpr int endless = 1 << 24;

void wait_until(const std::function<bool()> &condition) {
  while (!condition()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

std::vector<std::function<void(Scene &)>> edits_of_every_kind() {
  const auto set = [](const std::string &path, const Value &value) {
    return [=](Scene &scene) { scene.set(path, value); };
  };
  return {
      [](Scene &scene) {
        scene.look_at({2, -5, 4}, {0, 0, 0});
      },
      set("camera/aperture/radius", 0.3),
      set("materials/floor/color", {0.2, 0.7, 0.3}),
      set("lights/0/transform", moved_by(-2, -2, 3)),
      set("objects/1/transform", moved_by(1, 0, 0)),
      set("objects/1/transform", moved_by(-1, 0, 0.5)),
      set("meshes/1/positions", {-1, -1, 0.1, 1, -1, 0.1, 0, 1, 0.1, 0, 0, 3}),
      set("meshes/0", Record{{"positions", {-5, -5, 0, 5, -5, 0, 0, 5, 0}},
                             {"triangles", {0, 1, 2}},
                             {"continues_polygon", List()}}),
      [](Scene &scene) {
        scene.add("objects", Record{{"mesh", 1}, {"transform", moved_by(1.5, 0, 0)}});
      },
      [](Scene &scene) {
        scene.set("meshes/1/slots/0/shader", scene.add("materials", Record{{"alpha", 0.5}}));
      },
      set("objects/1/hidden_from", 63),
      set("materials/1/strength", 3),
      [](Scene &scene) {
        scene.add("lights", Record{{"strength", {50, 0, 0}}, {"transform", moved_by(0, -2, 1)}});
      },
      set("film/filter_width", 4),
      set("camera/width", 31),
      [](Scene &scene) { scene = small_scene(); }};
}

TEST(Live, AfterEachEditThePictureIsThatOfAFreshSession) {
  for (const bool interactive : {false, true}) {
    Scene twin = small_scene();
    Session session(twin.copy(), on_cpu({.reusable = true, .interactive = interactive}));
    session.start();
    int step = 0;
    for (const auto &edit : edits_of_every_kind()) {
      ASSERT_TRUE(session.wait());
      const std::vector<float> before = session.image().pixels;
      edit(twin);
      session.edit(edit);
      ASSERT_TRUE(session.wait());
      EXPECT_FALSE(are_alike(session.image().pixels, before)) << step;
      EXPECT_TRUE(are_alike(session.image().pixels, pixels_of(twin))) << step++;
    }
  }
}

TEST(Live, PreviewsGrowToTheWholePicture) {
  std::vector<int> widths;
  Scene scene = small_scene(1);
  scene.set_size(1280, 800);
  const auto note = [&](const Picture &picture) {
    EXPECT_EQ(std::ranges::count(picture.image().pixels, 1.0f) / picture.region().width,
              picture.region().height); // Each pixel is opaque.
    widths.push_back(picture.region().width);
  };
  Session session(std::move(scene), on_cpu({.frame = note, .interactive = true}));
  EXPECT_TRUE(session.render());
  EXPECT_TRUE(std::ranges::is_sorted(widths));
  EXPECT_LE(widths.at(0), 160);
  EXPECT_EQ(widths.back(), 1280);
}

TEST(Live, APictureSaysWhichEditsItShows) {
  constexpr int first_width = 20;
  const auto check = [](const Picture &picture) {
    EXPECT_EQ(picture.region().width, first_width + picture.revision());
  };
  Scene scene = small_scene(endless);
  scene.set_size(first_width, 4);
  Session session(std::move(scene), on_cpu({.frame = check, .reusable = true}));
  session.start();
  for (int edits = 1; edits <= 20; edits++) {
    session.edit([&](Scene &held) { held.set_size(first_width + edits, 4); });
    EXPECT_EQ(session.revision(), edits);
    check(session.picture());
    wait_until(
        [&] { return edits % 4 != 0 || session.picture().revision() == session.revision(); });
  }
}

TEST(Live, PausingHoldsTheSamplesAndCancellingKeepsThem) {
  Session session(small_scene(endless), on_cpu({.reusable = true}));
  session.start();
  wait_until([&] { return session.report().samples > 0; });
  session.pause();
  double held = -1;
  wait_until([&] {
    return !session.wait_for(0.1) && std::exchange(held, session.report().mean_samples) == held;
  });
  EXPECT_FALSE(session.wait_for(0.1));
  EXPECT_EQ(session.picture().mean_samples(), held);
  session.resume();
  wait_until([&] { return session.report().mean_samples > held; });
  session.cancel();
  EXPECT_FALSE(session.wait());
  EXPECT_FALSE(session.picture().is_finished());
  session.cancel();
  session.edit([](Scene &scene) { scene.set_samples(2); });
  EXPECT_TRUE(session.wait());
}

TEST(Live, AStartOrAnEditRightAfterACancelCounts) {
  Session session(small_scene(endless), on_cpu({.reusable = true}));
  session.start();
  wait_until([&] { return session.report().samples > 0; });
  session.cancel();
  session.start();
  EXPECT_FALSE(session.wait_for(0.2).has_value());
  session.cancel();
  session.edit([](Scene &scene) { scene.set_samples(2); });
  EXPECT_TRUE(session.wait());
}

TEST(Live, ARefusedEditDoesNotRestart) {
  std::atomic<int> ends = 0;
  Session session(small_scene(),
                  on_cpu({.ended = [&](bool, const std::string &) { ends++; }, .reusable = true}));
  session.start();
  session.wait();
  EXPECT_THROW(session.edit([](Scene &scene) { scene.set("camera/width", -1); }), UsageError);
  session.wait();
  EXPECT_EQ(ends, 1);
}

TEST(Live, ASceneThatCannotBeCompiledIsMendedByTheNextEdit) {
  Session session(small_scene(), on_cpu({.interactive = true}));
  session.start();
  session.edit([](Scene &scene) {
    const int node = scene.add("shaders/floor/nodes", Record{{"type", "invert"}});
    for (const int to : {1, node}) {
      scene.set("shaders/floor/nodes/" + std::to_string(to) + "/links/color",
                Record{{"node", node}, {"output", "color"}});
    }
  });
  EXPECT_THROW(session.wait(), FileError);
  session.edit([](Scene &scene) { scene.set("shaders/floor/nodes/2/links/color/output", ""); });
  EXPECT_TRUE(session.wait());
}

TEST(Live, AStrictSceneIsMendedBySupplyingItsMissingTexture) {
  Scene scene = Scene::load(SMALL_SCENE, {}, {.samples = 1, .strict = true});
  const int node =
      scene.add("shaders/floor/nodes",
                Record{{"type", "image_texture"}, {"inputs", Record{{"filename", "wood"}}}});
  scene.set("shaders/floor/nodes/1/links/color", Record{{"node", node}, {"output", "color"}});
  Session session(std::move(scene), on_cpu({.reusable = true}));
  EXPECT_THROW(session.render(), FileError);
  session.edit([](Scene &edited) { edited.set_seed(1); });
  EXPECT_THROW(session.render(), FileError);
  session.edit([](Scene &edited) {
    edited.set("images/wood",
               Record{{"width", 1}, {"height", 1}, {"channels", 3}, {"bytes", "abc"}});
  });
  EXPECT_TRUE(session.render());
}

TEST(Live, PassesCanChangeAndPickingSeesTheScene) {
  Session session(small_scene(), on_cpu({.reusable = true}));
  EXPECT_FALSE(session.pick(0.5, 0.5));
  session.render();
  session.edit_options([](SessionOptions &options) { options.passes = {"position"}; });
  session.render();
  std::vector<float> places(std::size_t{3} * 48 * 32);
  session.picture().read("position", places);
  const Pick pick = session.pick(0.5, 0.5).value_or(Pick{-1});
  EXPECT_EQ(pick.object, 1);
  EXPECT_NEAR(pick.position[2], places[3 * (16 * 48 + 24) + 2], 0.15);
  EXPECT_EQ(session.pick(0.1, 0.9).value_or(Pick{-1}).object, 0);
}

TEST(Live, CoincidencesFollowEdits) {
  Session session(small_scene(), on_cpu({.reusable = true}));
  EXPECT_TRUE(session.coincidences().empty());
  session.render();
  EXPECT_TRUE(session.coincidences().empty());
  session.edit([](Scene &scene) { scene.add("objects", Record{{"mesh", 0}}); });
  session.render();
  EXPECT_EQ(session.coincidences(), (std::vector<Coincidence>{{"objects/0", "objects/2"}}));
}

TEST(Live, OtherDevicesGetTheSceneThatIsAlreadyCompiled) {
  const std::filesystem::path sky = std::filesystem::path(testing::TempDir()) /
                                    ("sky-" + std::to_string(std::random_device()()) + ".png");
  Image{2, 1, {1, 0, 0, 1, 0, 1, 0, 1}}.write(sky);
  Session session(Scene::load(SMALL_SCENE, {}, {.environment = sky.string(), .samples = 2}),
                  on_cpu({.reusable = true}));
  EXPECT_TRUE(session.render());
  const std::vector<float> before = session.image().pixels;
  // A second compilation would miss it.
  std::filesystem::remove(sky);
  session.edit_options([](SessionOptions &options) { options.device.fallback = false; });
  EXPECT_TRUE(session.render());
  EXPECT_TRUE(session.image().pixels == before);
}

// Gives a session commands at random, and knows what they must come to.
class RandomUser {
public:
  explicit RandomUser(unsigned seed)
      : random_(seed), twin_(tiny_scene()),
        session_(twin_.copy(),
                 on_cpu({.frame = [this](const Picture &picture) { look_at(picture); },
                         .ended = [this](bool, const std::string &) { session_.resume(); },
                         .reusable = true,
                         .interactive = seed % 2 == 0})) {
    session_.start();
  }

  void give_a_command() {
    const int number = static_cast<int>(random_() % 12);
    const std::array<std::function<void()>, 10> commands = {
        [&] { edit("camera/width", 8 + number); },
        [&] { edit("objects/1/transform", moved_by(number / 8.0, 0, 0)); },
        [&] {
          edit("materials/floor/color", {number / 12.0, 0.5, 0.5});
        },
        [&] {
          session_.edit_options([&](SessionOptions &options) { options.profile = number < 6; });
          must_finish_ = true;
        },
        [&] {
          session_.start();
          must_finish_ = true;
        },
        [&] {
          session_.cancel();
          must_finish_ = false;
        },
        [&] { session_.pause(); },
        [&] { session_.resume(); },
        [&] { session_.wait_for(number * 1e-4); },
        [&] { check(); }};
    commands.at(random_() % commands.size())();
  }

  // A cancel may come too late, but a render that says that it is done must show every edit.
  void check() {
    session_.resume();
    const bool is_done = session_.wait();
    EXPECT_TRUE(is_done || !must_finish_);
    if (is_done) {
      EXPECT_TRUE(session_.picture().is_finished());
      EXPECT_EQ(session_.picture().revision(), session_.revision());
      EXPECT_TRUE(are_alike(session_.image().pixels, pixels_of(twin_)));
    }
  }

  void read() const {
    static_cast<void>(std::tuple(session_.image(), session_.report(), session_.devices(),
                                 session_.pick(0.5, 0.5)));
  }

private:
  static Scene tiny_scene() {
    Scene scene = small_scene(2);
    scene.set_size(16, 16);
    return scene;
  }

  void edit(const std::string &path, const Value &value) {
    twin_.set(path, value);
    const std::uint64_t before = session_.revision();
    session_.edit([&](Scene &scene) { scene.set(path, value); });
    must_finish_ = must_finish_ || session_.revision() > before;
  }

  void look_at(const Picture &picture) {
    EXPECT_GE(picture.revision(), std::exchange(revision_shown_, picture.revision()));
    EXPECT_LE(picture.revision(), session_.revision());
  }

  std::mt19937 random_;
  bool must_finish_ = true;
  std::uint64_t revision_shown_ = 0;
  Scene twin_;
  Session session_;
};

// Each session is destroyed in whatever state the last commands left it.
TEST(Live, RandomCommandsEndInThePictureOfTheLastEdit) {
  for (unsigned seed = 0; seed < 8; seed++) {
    SCOPED_TRACE(seed);
    RandomUser user(seed);
    const std::jthread reader([&](const std::stop_token &stop) {
      while (!stop.stop_requested()) {
        user.read();
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      }
    });
    for (int i = 0; i < 100; i++) {
      user.give_a_command();
    }
  }
}

// ThreadSanitizer runs this too.
TEST(Live, EditsCancelsAndReadsAtOnceInTwoSessions) {
  const auto hammer = [] {
    std::atomic<int> frames = 0;
    int frames_at_cancel = 0;
    const auto read = [&](const Picture &picture) { frames += picture.image().width > 0 ? 1 : 0; };
    Scene tiny = small_scene();
    tiny.set_size(8, 6);
    Session session(
        std::move(tiny),
        on_cpu({.progress = [](const Progress &) {}, .frame = read, .interactive = true}));
    session.start();
    const auto repeat = [&](const std::function<void(int)> &work) {
      return std::jthread([work](const std::stop_token &stop) {
        for (int i = 0; !stop.stop_requested(); i++) {
          work(i);
          std::this_thread::sleep_for(std::chrono::milliseconds(1 + i % 7));
        }
      });
    };
    {
      const std::array threads = {
          repeat([&](int i) {
            session.edit(
                [&](Scene &scene) { scene.set("objects/1/transform", moved_by(i % 3, 0, 0)); });
          }),
          repeat([&](int i) {
            session.edit([&](Scene &scene) { scene.set("camera/width", 4 + i % 8); });
          }),
          repeat([&](int i) {
            i % 2 == 0 ? session.pause() : session.resume();
            // Not so often that a slow machine never gets a picture out.
            if (frames > frames_at_cancel + 2) {
              frames_at_cancel = frames;
              session.cancel();
            }
          }),
          repeat([&](int i) {
            session.edit_options(
                [&](SessionOptions &options) { options.passes = {i % 2 == 0 ? "depth" : "uv"}; });
          }),
          repeat([&](int) {
            static_cast<void>(std::tuple(session.image(), session.report(), session.devices(),
                                         session.pick(0.5, 0.5)));
          })};
      wait_until([&] { return frames > 150; });
    }
    session.resume();
    session.edit([](Scene &scene) { scene = small_scene(); });
    if (!session.wait()) {
      session.start();
      EXPECT_TRUE(session.wait());
    }
    EXPECT_TRUE(are_alike(session.image().pixels, pixels_of(small_scene())));
  };
  const std::jthread other(hammer);
  hammer();
}

} // namespace
} // namespace tandem
