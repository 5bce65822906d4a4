// Groups and views from C++ and C. test_groups.py and test_labels.py check the numbers.
#include "scenes.h"

#include <tandem/tandem_c.h>

namespace tandem {
namespace {

Value camera_behind(double distance) {
  return Record{{"width", 3},
                {"height", 3},
                {"K", {9, 0, 1, 0, 9, 1, 0, 0, 1}},
                {"world_to_camera", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, distance}}};
}

class Views : public testing::Test {
protected:
  static Session session_of_a_wall() {
    Scene scene;
    scene.set_samples(1);
    scene.add("groups", Record{{"name", "wall"}, {"class_id", 4}});
    const Record wall = {{"positions", {-9, -9, 0, 9, -9, 0, 0, 9, 0}}, {"triangles", {0, 1, 2}}};
    scene.add("objects", Record{{"mesh", scene.add("meshes", wall)}, {"group", 1}});
    return Session(std::move(scene), on_cpu({.threads = 1, .reusable = true}));
  }

  Views() {
    for (std::size_t i = 0; i < views.size(); i++) {
      views[i].emplace_back("camera/opencv", camera_behind(static_cast<double>(i + 1)));
    }
  }

  Session session = session_of_a_wall();
  std::vector<ViewEdits> views{12};
};

TEST_F(Views, ComeInOrderWithTheirLabels) {
  std::size_t count = 0;
  const auto take = [&](const RenderedView &view) {
    EXPECT_EQ(view.index, count++);
    EXPECT_THAT(view.labels.at("depth").values, testing::Each(testing::FloatEq(count)));
    EXPECT_THAT(view.labels.at("class_id").ids, testing::Each(4));
    EXPECT_EQ(view.instances.at(0).name, "wall");
  };
  EXPECT_TRUE(session.render_views(views, take, {{"depth", "class_id", "forward_flow"}}));
  EXPECT_EQ(count, views.size());
}

TEST_F(Views, ACancelOrAThrowEndsThemAndLeavesTheSessionUsable) {
  EXPECT_FALSE(session.render_views(views, [&](const RenderedView &) { session.cancel(); }));
  EXPECT_TRUE(session.render());
  const auto fail = [](const RenderedView &) { throw std::range_error("the host's"); };
  EXPECT_THROW(session.render_views(views, fail, {{"depth"}}), std::range_error);
  EXPECT_TRUE(session.render());
}

TEST(CViews, AModelIsAddedAndSeen) {
  tandem_scene *scene = nullptr;
  tandem_session *session = nullptr;
  const char *group = nullptr;
  ASSERT_EQ(tandem_scene_create(&scene), TANDEM_OK);
  ASSERT_EQ(tandem_scene_add_model(scene, SMALL_SCENE, R"({"class_id": 4})", nullptr, &group),
            TANDEM_OK);
  EXPECT_STREQ(group, "groups/#1");
  EXPECT_EQ(tandem_scene_normalise(scene, "groups/#1", 1, 0), TANDEM_OK);
  EXPECT_EQ(tandem_scene_tint(scene, "groups/#1", nullptr), TANDEM_USAGE_ERROR);
  ASSERT_EQ(tandem_session_create(scene, R"({"devices": "cpu", "threads": 1, "reusable": true})",
                                  nullptr, &session),
            TANDEM_OK);
  const Value edit = Record{{"path", "camera/opencv"}, {"value", camera_behind(2)}};
  const std::string views = Value(List(2, List(1, edit))).to_json();
  const auto take = [](void *user, const tandem_picture *, const tandem_value *view) {
    if (view != nullptr) {
      *static_cast<Value *>(user) = Value::from_json(view->json);
    }
    return view != nullptr ? 1 : 0;
  };
  Value seen;
  EXPECT_EQ(tandem_session_render_views(session, {views.c_str(), nullptr, 0}, R"(["class_id"])",
                                        take, &seen),
            TANDEM_CANCELLED);
  EXPECT_EQ(seen["index"].integer(), 0);
  EXPECT_THAT(seen["labels"]["class_id"].numbers(), testing::Contains(4));
  tandem_session_free(session);
  tandem_scene_free(scene);
}

} // namespace
} // namespace tandem
