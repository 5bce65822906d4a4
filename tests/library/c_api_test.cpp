#include "scenes.h"

#include <tandem/tandem_c.h>

#include <thread>

namespace tandem {
namespace {

constexpr const char *cpu_options = R"({"devices": "cpu", "threads": 1, "reusable": true})";

class CApi : public testing::Test {
protected:
  void SetUp() override {
    ASSERT_EQ(tandem_scene_load(SMALL_SCENE, R"({"samples": 8})", nullptr, &scene), TANDEM_OK);
  }

  void TearDown() override {
    tandem_picture_free(picture);
    tandem_session_free(session);
    tandem_scene_free(scene);
  }

  std::vector<float> pixels() {
    std::vector<float> values(std::size_t{4} * 48 * 32);
    tandem_picture_free(picture);
    EXPECT_EQ(tandem_session_picture(session, &picture), TANDEM_OK);
    EXPECT_EQ(tandem_picture_read(picture, "combined", values.data(), values.size()), TANDEM_OK);
    return values;
  }

  tandem_scene *scene = nullptr;
  tandem_session *session = nullptr;
  tandem_picture *picture = nullptr;
};

TEST_F(CApi, TheScenesHandleEditsItInTheSession) {
  ASSERT_EQ(tandem_session_create(scene, cpu_options, nullptr, &session), TANDEM_OK);
  EXPECT_EQ(tandem_session_render(session), TANDEM_OK);
  Scene twin = small_scene();
  EXPECT_TRUE(pixels() == pixels_of(twin));
  const std::array<float, 3> red = {1, 0, 0};
  EXPECT_EQ(tandem_scene_set(scene, "materials/floor/color",
                             {R"({"$f4": [0, 3]})", red.data(), sizeof(red)}),
            TANDEM_OK);
  twin.set("materials/floor/color", red);
  EXPECT_EQ(tandem_session_start(session), TANDEM_OK);
  EXPECT_EQ(tandem_session_wait(session, -1), TANDEM_OK);
  EXPECT_TRUE(pixels() == pixels_of(twin));
}

TEST_F(CApi, MisuseIsAnError) {
  const auto refused = [](tandem_status status, const char *cause) {
    EXPECT_EQ(status, TANDEM_USAGE_ERROR) << cause;
    EXPECT_THAT(tandem_last_error(), testing::HasSubstr(cause));
  };
  tandem_scene *other = nullptr;
  EXPECT_EQ(tandem_scene_load("none.xml", nullptr, nullptr, &other), TANDEM_FILE_ERROR);
  refused(tandem_scene_load(nullptr, nullptr, nullptr, &other), "NULL");
  refused(tandem_scene_create(nullptr), "NULL");
  refused(tandem_scene_set(scene, "film/exposure", {}), "NULL");
  refused(tandem_scene_set(scene, "film/exposure", {"1", nullptr, 4}), "NULL");
  refused(tandem_scene_set(scene, "film/exposure", {"one"}), "JSON");
  refused(tandem_scene_look_at(scene, nullptr, nullptr, nullptr), "NULL");
  refused(tandem_session_render(nullptr), "not a session's");
  refused(tandem_session_render(reinterpret_cast<tandem_session *>(scene)), "not a session's");
  refused(tandem_session_create(scene, R"({"thread": 1})", nullptr, &session),
          "no option 'thread'");
  refused(tandem_session_create(scene, R"({"region": [0, 0, 99, 99]})", nullptr, &session),
          "region");
  ASSERT_EQ(tandem_session_create(scene, cpu_options, nullptr, &session), TANDEM_OK);
  tandem_session *second = nullptr;
  refused(tandem_session_create(scene, cpu_options, nullptr, &second), "taken");
  refused(tandem_session_wait(session, 0), "started");
  std::vector<float> values = pixels();
  refused(tandem_picture_read(picture, "combined", values.data(), 3), "not 3");
  refused(tandem_picture_read(picture, "depth", values.data(), values.size()), "no pass");
  refused(tandem_picture_read(picture, "combined", nullptr, values.size()), "NULL");
  EXPECT_EQ(tandem_session_free(session), TANDEM_OK);
  refused(tandem_session_free(session), "freed");
  EXPECT_EQ(tandem_scene_set(scene, "film/exposure", {"1"}), TANDEM_OK);
  EXPECT_EQ(tandem_picture_read(picture, "combined", values.data(), values.size()), TANDEM_OK);
}

TEST_F(CApi, ACallbackMayCancelButNotWaitOrFree) {
  const tandem_callbacks callbacks = {static_cast<void *>(&session), nullptr, nullptr,
                                      [](void *user, const tandem_picture *) {
                                        tandem_session *own = *static_cast<tandem_session **>(user);
                                        EXPECT_EQ(tandem_session_wait(own, -1), TANDEM_USAGE_ERROR);
                                        EXPECT_EQ(tandem_session_render(own), TANDEM_USAGE_ERROR);
                                        EXPECT_EQ(tandem_session_free(own), TANDEM_USAGE_ERROR);
                                        tandem_session_cancel(own);
                                      }};
  tandem_scene_set(scene, "integrator/samples", {"16000000"});
  ASSERT_EQ(tandem_session_create(scene, cpu_options, &callbacks, &session), TANDEM_OK);
  tandem_session_start(session);
  EXPECT_EQ(tandem_session_wait(session, -1), TANDEM_CANCELLED);
}

TEST_F(CApi, FreeingEndsARenderInAnotherThread) {
  tandem_scene_set(scene, "integrator/samples", {"16000000"});
  ASSERT_EQ(tandem_session_create(scene, cpu_options, nullptr, &session), TANDEM_OK);
  const std::jthread rendering(
      [&] { EXPECT_EQ(tandem_session_render(session), TANDEM_CANCELLED); });
  while (pixels()[0] == 0) {
  }
  EXPECT_EQ(tandem_session_free(session), TANDEM_OK);
}

} // namespace
} // namespace tandem
