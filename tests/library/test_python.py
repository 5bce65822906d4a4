"""The Python package, and through it live edits on an OpenCL device."""

import _thread
import gc
import os
import threading

import numpy
from harness import BUILD, SAMPLES, SCENE, FaultTest, cpu_image, main, wait_until

os.environ["TANDEM_HOME"] = str(BUILD)
import tandem  # noqa: E402

EDITS_ON_OPENCL = f"""
import numpy, tandem, time
scene = tandem.Scene({str(SCENE)!r}, samples=8)
scene["meshes/1/slots/0/shader"] = scene.add("materials", name="ball", metallic=0.5)
options = dict(devices="opencl", kernel="split", fallback=False, interactive=True)
with tandem.Session(scene, **options) as session:
    session.render()
    # After its own five programs, it starts on five for costlier materials.
    while len(open("builds").readlines()) < 10:
        time.sleep(0.2)
    builds = open("builds").read()
    for path, value in (
        ("camera/aperture/radius", 0.2),
        ("materials/floor/roughness", 0.7),
        ("objects/1/transform", numpy.eye(4) + numpy.eye(4, k=3)),
        ("meshes/1/positions", numpy.reshape(scene["meshes/1/positions"], (-1, 3)) * 1.5),
        ("camera", dict(width=420, height=300)),
        ("lights/0/type", "spot"),
        ("materials/ball/anisotropic", 0.5),
        ("materials/ball/coat_weight", 0.5),
    ):
        scene[path] = value
        close = numpy.isclose(session.render(), tandem.render(scene, devices="cpu"), 2e-3)
        assert close.mean() > 0.98, (path, close.mean())
    # Batches that are given up in mid-render spoil no later one, and are no fault.
    scene["integrator/samples"] = 1 << 20
    session.start()
    for step in range(12):
        time.sleep(0.01 * step)
        scene["camera/aperture/radius"] = 0.01 * step
    scene["integrator/samples"] = 4
    session.wait()
    close = numpy.isclose(session.picture(), tandem.render(scene, devices="cpu"), 2e-3)
    assert close.mean() > 0.98 and not session.report()["fallbacks"], session.report()
    assert open("builds").read() == builds, open("builds").read()
    assert [device["state"] for device in session.devices()] == ["rendering"]
"""


def endless_session(**options):
    return tandem.Session(tandem.Scene(SCENE, samples=1 << 24), devices="cpu", **options)


class Python(FaultTest):
    def test_the_picture_is_that_of_the_command(self):
        picture = tandem.render(SCENE, samples=SAMPLES, devices="cpu", passes=["depth"])
        numpy.testing.assert_allclose(picture, cpu_image(SCENE, SAMPLES), 1e-5)
        self.assertEqual(picture["depth"].shape, (32, 48, 1))
        own = numpy.zeros((32, 48, 4), numpy.float32)
        self.assertIs(picture.read(out=own), own)
        self.assertGreater(own.min(), 0)
        self.assertGreater(picture.display(exposure=1).mean(), picture.display().mean())
        self.assertTrue(picture._repr_png_().startswith(b"\x89PNG"))

    def test_arrays_of_any_type_and_order(self):
        scene = tandem.Scene()
        points = numpy.random.default_rng(1).random((3, 30)).T
        for kind in (numpy.int64, numpy.uint16):
            mesh = scene[f"objects/{scene.add_mesh(points, numpy.arange(30, dtype=kind))}/mesh"]
            numpy.testing.assert_allclose(scene[f"meshes/{mesh}/positions"], points.ravel(), 1e-6)
        with self.assertRaisesRegex(tandem.UsageError, "cannot hold the number -1"):
            scene.add_mesh(points, numpy.arange(30) - 1)

        with self.assertRaisesRegex(tandem.UsageError, "three numbers"):
            scene.add_mesh(points, numpy.arange(12).reshape(3, 4))

    def test_a_texture_from_memory_can_be_replaced(self):
        scene = tandem.Scene()
        scene["shaders/1/nodes"] = [
            {"type": "output", "links": {"surface": {"node": 1, "output": "background"}}},
            {
                "type": "background_shader",
                "inputs": {"strength": 1},
                "links": {"color": {"node": 2, "output": "color"}},
            },
            {"type": "environment_texture", "inputs": {"filename": "maps/sky"}},
        ]
        scene["camera"], scene["integrator/samples"] = {"width": 2, "height": 2}, 1
        with tandem.Session(scene, devices="cpu") as session:
            for grey in (0.25, 2):
                pixels = numpy.full((2, 4), grey, "<f4").tobytes()
                scene["images/maps/sky"] = dict(
                    width=4, height=2, channels=1, type="float", bytes=pixels
                )
                numpy.testing.assert_allclose(session.render()["combined"][..., :3], grey, 1e-5)

    def test_errors(self):
        with self.assertRaisesRegex(OSError, "none.glb"):
            tandem.Scene("none.glb")
        with self.assertRaisesRegex(ValueError, "no option 'sample'"):
            tandem.Scene(SCENE, sample=1)
        with (
            endless_session(frame=lambda _: 1 / 0) as session,
            self.assertRaises(ZeroDivisionError),
        ):
            session.render()

    def test_other_threads_run_and_ctrl_c_cancels(self):
        seen = []
        with endless_session(progress=seen.append) as session:

            def interrupt():
                wait_until(lambda: seen and seen[-1].samples > 1, "it renders")
                _thread.interrupt_main()

            threading.Thread(target=interrupt).start()
            with self.assertRaises(KeyboardInterrupt):
                session.render()
            self.assertIs(session.wait(), False)
            self.assertGreater(session.picture().samples, 1)

    def test_a_forgotten_session_ends(self):
        def threads():
            return len(os.listdir("/proc/self/task"))

        session = endless_session(threads=1)
        before = threads()
        session.start()
        self.assertIsNone(session.wait(0.05))
        self.assertGreater(threads(), before)
        del session
        gc.collect()
        wait_until(lambda: threads() <= before, "its threads have ended", 20)

    def test_edits_on_an_opencl_device_need_no_build(self):
        run = self.machine().run("-c", EDITS_ON_OPENCL, program="/usr/bin/python3")
        self.assertEqual(run.status, 0, run)


if __name__ == "__main__":
    main()
