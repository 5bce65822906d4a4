"""Cameras and labels, against geometry that is worked out here."""

import _thread
import os
import sys
import threading

import numpy
from harness import BUILD, HERE, FaultTest, main
from numpy.testing import assert_allclose, assert_array_equal

os.environ["TANDEM_HOME"] = str(BUILD)
sys.path += [str(HERE.parent / "support"), str(HERE.parent / "batch")]
import tandem  # noqa: E402
from small_models import SQUARE, hit_box, write_box  # noqa: E402
from studio import write_slider  # noqa: E402

K = numpy.array([[60, 0, 27.25], [0, 50, 21.5], [0, 0, 1]])
SIZE = (64, 40)
LENS = (-0.25, 0.08, 0.004, -0.006, 0.01, 0.03, 0.01, 0.002)
PIXELS = numpy.dstack(numpy.meshgrid(range(SIZE[0]), range(SIZE[1])))
# It is 4 before the origin, and looks along +Y.
FRONT = numpy.array([[1, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 4], [0, 0, 0, 1]])


def camera_at(eye, distortion=()):
    return tandem.Camera(K, tandem.Camera.look_at(eye).world_to_camera, SIZE, distortion)


def transformed(matrix, points):
    return points @ matrix[:3, :3].T + matrix[:3, 3]


def project(camera, points):
    """By the formulas in OpenCV's documentation."""
    x, y, z = numpy.moveaxis(transformed(camera.world_to_camera, points), -1, 0)
    x, y = x / z, y / z
    k1, k2, p1, p2, k3, k4, k5, k6 = [*camera.distortion, *[0] * 8][:8]
    r2 = x * x + y * y
    radial = (1 + k1 * r2 + k2 * r2**2 + k3 * r2**3) / (1 + k4 * r2 + k5 * r2**2 + k6 * r2**3)
    u = x * radial + 2 * p1 * x * y + p2 * (r2 + 2 * x * x)
    v = y * radial + p1 * (r2 + 2 * y * y) + 2 * p2 * x * y
    return numpy.stack([u, v], -1) * camera.K.diagonal()[:2] + camera.K[:2, 2]


def rays_of(camera):
    """Each goes one unit along the axis. There must be no distortion."""
    ahead = numpy.dstack([PIXELS, numpy.ones(PIXELS.shape[:2])]) @ numpy.linalg.inv(camera.K).T
    return camera.pose[:3, 3], ahead @ camera.pose[:3, :3].T


class LabelTest(FaultTest):
    def setUp(self):
        self.user = self.machine()
        self.box = write_box(self.user.folder / "box.obj")
        self.scene = tandem.Scene()
        self.scene["integrator/samples"] = 1

    def views(self, cameras, *labels, edits=None):
        with tandem.Session(self.scene, devices="cpu") as session:
            return list(session.render_views(cameras, labels, edits))


class Cameras(LabelTest):
    def test_opencv_goes_in_and_out(self):
        given = self.scene.camera = camera_at((1, -3, 2), LENS[:5])
        for name in ("K", "pose", "size"):
            assert_allclose(getattr(self.scene.camera, name), getattr(given, name), 1e-6, 1e-6)
        assert_allclose(self.scene.camera.distortion, [*LENS[:5], 0, 0, 0])
        looking = tandem.Camera.look_at((0, -4, 0), size=(200, 100), field_of_view=90)
        assert_allclose(looking.world_to_camera, FRONT, atol=1e-7)
        assert_allclose(looking.K, [[50, 0, 99.5], [0, 50, 49.5], [0, 0, 1]], rtol=1e-6)

    def test_opengl_puts_points_where_opencv_does(self):
        camera = camera_at((1, -3, 2))
        projection, view = camera.opengl(near=0.5, far=20)
        points = numpy.random.default_rng(1).uniform(-1, 1, (9, 3))
        clip = numpy.hstack([points, numpy.ones((9, 1))]) @ (projection @ view).T
        window = (clip[:, :2] / clip[:, 3:] * (1, -1) + 1) / 2 * SIZE - 0.5
        assert_allclose(window, project(camera, points), atol=1e-4)
        for depth, edge in ((0.5, -1), (20, 1)):
            *_, z, w = projection @ (0, 0, -depth, 1)
            self.assertAlmostEqual(z / w, edge, 5)
        back = tandem.Camera.from_opengl(projection, view, SIZE)
        assert_allclose(project(back, points), project(camera, points), atol=1e-4)

    def test_what_cannot_be_done_is_refused(self):
        for pattern, camera in (
            ("skew", tandem.Camera(K + numpy.eye(3, k=1), FRONT, SIZE)),
            ("rows", tandem.Camera(K.T, FRONT, SIZE)),
            ("translation last", tandem.Camera(K, FRONT.T, SIZE)),
            ("not a rotation", tandem.Camera(K, FRONT[:3] * 2, SIZE)),
            ("not a rotation", tandem.Camera(K, -FRONT[:3], SIZE)),
            ("prisms", tandem.Camera(K, FRONT, SIZE, [0.1] * 12)),
        ):
            with self.subTest(pattern), self.assertRaisesRegex(tandem.UsageError, pattern):
                self.scene.camera = camera
        self.assertRaisesRegex(tandem.UsageError, "distortion", camera_at((1, 1, 1), LENS).opengl)

    def test_each_pixel_sees_the_point_that_opencv_projects_there(self):
        self.scene.load(self.box).move(scale=20)
        for lens in ((), LENS, (0.4, 0.3)):
            [view] = self.views([camera := camera_at((1, -3, 2), lens)], "position")
            assert_allclose(project(camera, view["position"]), PIXELS, atol=2e-3)

    def test_every_device_distorts_the_picture_as_the_labels_are(self):
        self.scene.load(self.box).move(scale=20)
        self.scene["film"] = dict(filter="box", filter_width=0)
        for options in (dict(devices="cpu"), dict(devices="opencl", fallback=False)):
            with tandem.Session(self.scene, passes=["position"], **options) as session:
                [view] = session.render_views([camera_at((1, -3, 2), LENS)], ["position"])
            assert_allclose(view.picture["position"], view["position"], atol=1e-3)

    def test_a_camera_that_the_stage_places_keeps_a_chosen_distortion(self):
        self.scene.load(self.box)
        self.scene["camera/distortion"] = [-0.25, *[0] * 7]
        self.scene.stage()
        assert_allclose(self.scene.camera.distortion[0], -0.25)

    def test_beyond_the_fold_of_a_lens_nothing_is_seen(self):
        self.scene.load(self.box).move(scale=20)
        [view] = self.views([camera_at((1, -3, 2), [-1])], "depth")
        # r (1 - r^2) is at most this.
        radius = numpy.linalg.norm((PIXELS - K[:2, 2]) / K.diagonal()[:2], axis=2) / (4 / 27) ** 0.5
        self.assertTrue(view["depth"][radius < 0.98].all())
        self.assertFalse(view["depth"][radius > 1.001].any())


class Labels(LabelTest):
    def test_a_box(self):
        self.scene["camera/aperture/radius"] = 0.3
        self.scene.load(self.box, class_id=7, class_name="crate").move((0.1, 0, 0), scale=2)
        names = ("depth", "distance", "normal", "position", "object_coordinates", "class_id")
        [view] = self.views([camera := camera_at((3, -4, 2.5))], *names)
        origin, rays = rays_of(camera)
        depth = hit_box(origin, rays, (-0.9, -1, -1), (1.1, 1, 1))
        seen = (depth > 0)[..., None]
        self.assertTrue(0.1 < seen.mean() < 0.5)
        points = origin + rays * depth[..., None]
        local = (points - (0.1, 0, 0)) / 2
        assert_allclose(view["depth"], depth, rtol=1e-5)
        assert_allclose(view["distance"], depth * numpy.linalg.norm(rays, axis=2), rtol=1e-5)
        assert_allclose(view["position"], points * seen, atol=2e-5)
        assert_allclose(view["object_coordinates"], local * seen, atol=2e-5)
        assert_allclose(view["normal"], numpy.sign(local) * (abs(local) > 0.499999) * seen, 0, 1e-5)
        assert_array_equal(view["class_id"], 7 * seen[..., 0])
        self.assertEqual(view.instances, {1: dict(name="box", class_id=7, class_name="crate")})

    def test_ids_are_of_groups_and_of_each_placement_of_other_objects(self):
        group = self.scene.load(self.box, name="first").move((-1.5, 0, 0), scale=0.5)
        twin = group.instance().move((1, 0, 0))
        upright = [[0.5, 0, 0, 0], [0, 0, -1, 0], [0, 0.5, 0, 0]]
        places = numpy.float32(
            [numpy.add(upright, numpy.outer((x, 0, 0), (0, 0, 0, 1))) for x in (0.5, 1.5)]
        )
        array = self.scene.add("instances", transforms=places)
        self.scene.add_mesh(*SQUARE, instances=array, name="tiles", pass_index=5)
        [view] = self.views([camera := tandem.Camera(K, FRONT, SIZE)], "instance_id", "class_id")
        spots = project(camera, numpy.outer((-1.5, -0.5, 0.5, 1.5), (1, 0, 0))).round().astype(int)
        ids = [view["instance_id"][row, column] for column, row in spots]
        self.assertEqual(view["instance_id"].dtype, numpy.int32)
        self.assertEqual(ids[:2], [group.id, twin.id])
        self.assertEqual(list(numpy.unique(view["instance_id"])), [0, *ids])
        self.assertEqual([view.instances[id]["name"] for id in ids], 2 * ["first"] + 2 * ["tiles"])
        self.assertEqual([view["class_id"][row, column] for column, row in spots], [0, 0, 5, 5])

    def test_rays_pass_what_is_clear_hidden_or_clipped(self):
        self.scene.load(self.box)
        veil = self.scene.add("materials", name="veil")
        wall = self.scene.add_group("wall")
        self.scene.add_mesh(*SQUARE, veil, group=wall)
        wall.move((0, -2, 0), (90, 0, 0))
        cases = (
            ({}, 2),
            ({"materials/veil/alpha": 0.4}, 3.5),
            ({"materials/veil/alpha": 0.6}, 2),
            ({wall.path + "/hidden": True}, 3.5),
            ({wall.path + "/hidden": False, "camera/near_clip": 2.1}, 3.5),
            ({"camera/far_clip": 3.4}, 0),
        )
        cameras = [tandem.Camera(K, FRONT, SIZE)] * len(cases)
        views = self.views(cameras, "depth", edits=[edit for edit, _ in cases])
        assert_allclose([view["depth"][21, 27] for view in views], [z for _, z in cases], 1e-5)

    def test_flow_follows_the_camera_and_a_moving_group(self):
        group = self.scene.load(self.box)
        places = [group.move((0.2, 0, 0.1), (0, 0, 10), 1.1).transform for _ in range(3)]
        cameras = [camera_at((x, -3, 1), LENS) for x in (0.5, 1, 1.6)]
        edits = [{group.path + "/transform": place} for place in places]
        labels = ("forward_flow", "backward_flow", "object_coordinates", "instance_id")
        first, middle, last = self.views(cameras, *labels, edits=edits)
        seen = middle["instance_id"] > 0
        for name, other in (("backward_flow", 0), ("forward_flow", 2)):
            points = transformed(places[other], middle["object_coordinates"][seen])
            expected = project(cameras[other], points) - PIXELS[seen]
            self.assertGreater(abs(expected).max(), 2)
            assert_allclose(middle[name][seen], expected, atol=2e-3)
        self.assertTrue(numpy.isnan([first["backward_flow"], last["forward_flow"]]).all())

    def test_the_background_flows_as_if_infinitely_far(self):
        cameras = [camera_at((x, -3, 1)) for x in (0.5, 1)]
        view, _ = self.views(cameras, "forward_flow")
        expected = project(cameras[1], rays_of(cameras[0])[1] * 1e12) - PIXELS
        assert_allclose(view["forward_flow"], expected, atol=2e-3)

    def test_flow_follows_animations(self):
        cameras = [tandem.Camera(K, FRONT, SIZE)] * 2
        for morphs in (False, True):
            file = write_slider(self.user.folder / "slider.gltf", morphs=morphs)
            whole, parts = tandem.Scene(file, samples=1, camera="auto"), tandem.Scene()
            parts.load(self.box).move((0, 0, 9))
            time = parts.load(file).path + "/time"
            parts["integrator/samples"] = 1
            for self.scene, path, moments in (
                (whole, "frame", (1, 1.5)),
                (parts, time, (1 / 24, 1.5 / 24)),
            ):
                edits = [{path: moment} for moment in moments]
                view, _ = self.views(cameras, "forward_flow", "depth", edits=edits)
                # Half a metre, at a depth of 4, under a focal length of 60.
                flow = view["forward_flow"][view["depth"] > 0]
                assert_allclose(flow, [(7.5, 0)] * (15 * 12), atol=1e-3)

    def test_flow_on_a_mesh_that_is_replaced_is_unknown(self):
        self.scene.add_mesh(*SQUARE)
        other = {"meshes/0": dict(positions=SQUARE[0][:3], triangles=[(0, 1, 2)])}
        view, _ = self.views(
            [camera_at((0, -1, 3))] * 2, "forward_flow", "depth", edits=[{}, other]
        )
        assert_array_equal(numpy.isnan(view["forward_flow"][..., 0]), view["depth"] > 0)


class Streams(LabelTest):
    def setUp(self):
        super().setUp()
        self.scene.load(self.box)
        self.scene.set_environment("studio")
        self.session = self.enterContext(tandem.Session(self.scene, devices="cpu"))
        self.cameras = [tandem.Camera.look_at((3, y, 1), size=(2 + y, 2)) for y in range(9)]

    def check_it_works(self):
        views = list(self.session.render_views(self.cameras, ["depth", "forward_flow"]))
        self.assertEqual([view["depth"].shape[1] for view in views], list(range(2, 11)))
        self.assertEqual([view.index for view in views], list(range(9)))
        return views

    def test_each_picture_is_that_of_a_single_render(self):
        for _ in ("not started", "started"):
            for view in self.check_it_works():
                self.scene.camera = self.cameras[view.index]
                assert_array_equal(view.picture, tandem.render(self.scene, devices="cpu"))
            self.session.render()

    def test_views_that_share_a_survey_of_daylight_differ_only_in_noise(self):
        self.scene["integrator/samples"] = 128
        cameras = [camera_at((3, 3, 3)), camera_at((-2, -1, 0.5))]
        _, view = self.session.render_views(cameras)
        alone = tandem.render(self.scene, devices="cpu")["combined"]
        assert_allclose(view.picture["combined"].mean(axis=(0, 1)), alone.mean(axis=(0, 1)), 0.003)

    def test_a_reader_may_leave_at_any_point(self):
        for _ in ("not started", "started"):
            for count in (0, 1, 8, 9):
                views = self.session.render_views(self.cameras, ["depth"])
                for _ in range(count):
                    next(views)
                self.check_it_works()
            self.session.render()
        unread = self.session.render_views(self.cameras)
        self.session.close()
        self.assertEqual(list(unread), [])

    def test_ctrl_c_stops_a_long_view(self):
        self.scene["integrator/samples"] = 1 << 24
        threading.Timer(0.2, _thread.interrupt_main).start()
        with self.assertRaises(KeyboardInterrupt):
            list(self.session.render_views([camera_at((3, 3, 3))], ["depth"]))
        self.scene["integrator/samples"] = 1
        self.check_it_works()

    def test_mistakes_are_named(self):
        with self.assertRaisesRegex(tandem.UsageError, "no label 'z'; there are: depth"):
            list(self.session.render_views(self.cameras, ["z"]))
        views = self.session.render_views(self.cameras[:2], edits=[{}, {"film/grain": 1}])
        self.assertEqual(next(views).index, 0)
        self.assertRaisesRegex(tandem.UsageError, "view 1: film/grain", next, views)
        self.check_it_works()
        self.session.set_options(region=(0, 0, 1, 1))
        with self.assertRaisesRegex(tandem.UsageError, "region"):
            list(self.session.render_views(self.cameras, ["depth"]))


class Example(LabelTest):
    def test_it_makes_a_data_set(self):
        example = HERE.parents[1] / "examples/dataset.py"
        self.assertLess(len(example.read_text().splitlines()), 40)
        tall = write_box(self.user.folder / "tall.obj", (1, 1, 3), (5, 5, 5))
        output = self.user.folder / "set"
        run = self.user.run(example, output, self.box, tall, program=sys.executable)
        self.assertEqual(run.status, 0, run)
        self.assertEqual(len(list(output.glob("*.png"))), 30)
        view = numpy.load(output / "009_2.npz")
        self.assertLessEqual(set(numpy.unique(view["class_id"])), {0, 1, 2})
        rows, columns = numpy.nonzero(view["instance_id"] == 40)
        self.assertGreater(len(rows), 20)
        rays = (
            numpy.stack([columns, rows, numpy.ones_like(rows)], 1) @ numpy.linalg.inv(view["K"]).T
        )
        to_model = numpy.linalg.inv(view["pose_40"]) @ view["pose"]
        points = transformed(to_model, rays * view["depth"][rows, columns, None])
        if view["class_id"][rows[0], columns[0]] == 2:
            points = (points - 5) / (1, 1, 3)
        assert_allclose(abs(points).max(axis=1), 0.5, atol=1e-4)


if __name__ == "__main__":
    main()
