"""Which devices there are, how they share a frame, and what fits on them."""

import functools
import json
import shutil
from pathlib import Path

from harness import (
    DRIVER,
    HASTY_CALLS,
    KEPT,
    LAYER,
    PROGRAM,
    SCENE,
    FaultTest,
    Machine,
    check_frame,
    main,
)

TWO_DEVICES = {"POCL_DEVICES": "pthread pthread"}
# Far longer than the harness waits: the render must end without the deadline's help.
NO_DEADLINES = ("--device-timeout", 100000, "--build-timeout", 100000)


def opencl_devices(run):
    return [device for device in json.loads(run.output) if device["id"] != "cpu"]


@functools.cache
def large_scene():
    """The usual scene and a rippled sheet: some megabytes of arrays."""
    side = 150
    points = " ".join(
        f"{4 * x / side - 2:.4f} {4 * y / side - 2:.4f} {0.3 + 0.01 * ((x * x + y) % 3):.2f}"
        for y in range(side + 1)
        for x in range(side + 1)
    )
    corners = [y * (side + 1) + x for y in range(side) for x in range(side)]
    quads = " ".join(f"{at} {at + 1} {at + side + 2} {at + side + 1}" for at in corners)
    mesh = f'<mesh P="{points}" nverts="{"4 " * len(corners)}" verts="{quads}" />'
    path = KEPT.enter_context(Machine()).folder / "large.xml"
    path.write_text(SCENE.read_text().replace("</state>", mesh + "</state>", 1))
    return path


class Listing(FaultTest):
    def test_with_no_driver_the_cpu_renders(self):
        machine = self.machine()
        none = {"OCL_ICD_VENDORS": machine.folder}
        self.check_healthy(machine.render("", "--device", "auto", environment=none), on=["cpu"])
        run = machine.render(environment=none)
        self.check_survived(run, "list", "no such OpenCL device", on=["cpu"])

    def test_with_no_worker_the_cpu_renders(self):
        machine = self.machine()
        shutil.copytree(PROGRAM.parent.parent / "lib", machine.folder / "lib")
        home = {"TANDEM_HOME": machine.folder}
        self.check_healthy(machine.render("", "--device", "auto", environment=home), on=["cpu"])
        self.check_survived(machine.render(environment=home), "start", "tandem-worker", on=["cpu"])

    def test_a_cpu_render_never_turns_to_a_driver(self):
        run = self.machine().render("list:crash", "--device", "cpu")
        self.check_healthy(run, on=["cpu"])
        self.assertEqual(run.fired, [])

    def test_a_broken_driver_does_not_hide_a_good_one(self):
        for action, reason in (("abort", "SIGABRT"), ("hang", "timed out")):
            with self.subTest(action):
                machine = self.machine(warm=True)
                shutil.copy(DRIVER, machine.folder / "good.icd")
                (machine.folder / "broken.icd").write_text(f"{LAYER.parent}/broken-icd.so\n")
                both = {"OCL_ICD_VENDORS": machine.folder}
                run = machine.render(f"icd:{action}", *HASTY_CALLS, environment=both)
                self.check_survived(run, "list", f"broken.icd: .*{reason}", on=["opencl:0"])

    def test_a_driver_that_only_the_environment_names(self):
        machine = self.machine(warm=True)
        library = Path(DRIVER).read_text().strip()
        named = {
            "OCL_ICD_VENDORS": "",
            "OPENCL_VENDOR_PATH": machine.folder,
            "OCL_ICD_FILENAMES": f"{library}:/no/such/driver.so",
        }
        self.check_healthy(machine.render(environment=named), on=["opencl:0"])
        shutil.copy(DRIVER, machine.folder / "also.icd")
        run = machine.run("devices", "--json", environment=named)
        self.assertEqual(len(opencl_devices(run)), 1)

    def test_a_platform_listed_twice_is_used_once(self):
        run = self.machine().run("devices", "--json", faults="device:listed-twice")
        self.assertEqual(len(opencl_devices(run)), 1)

    def test_a_card_listed_twice_is_used_once(self):
        machine = self.machine(warm=True)
        run = machine.render("device:gpu,device:one-uuid", environment=TWO_DEVICES)
        self.check_healthy(run)
        self.assertEqual(len(run.report["devices"]), 1)
        self.assertIn("is listed twice", run.errors)

    def test_its_second_entry_serves_if_the_first_fails(self):
        faults = "device:gpu,device:one-uuid,context:error=-2@1-2"
        run = self.machine(warm=True).render(faults, environment=TWO_DEVICES)
        self.check_survived(run, "context", "CL_DEVICE_NOT_AVAILABLE", on=["opencl:0"])

    def test_twin_cards_are_two_devices(self):
        run = self.machine().run("devices", "--json", environment=TWO_DEVICES)
        first, second = opencl_devices(run)
        self.assertEqual(first["name"], second["name"])

    def test_another_card_comes_before_the_cpu(self):
        run = self.machine(warm=True).render(
            "device:gpu,context:error=-2@1-2", "--device", "opencl:0", environment=TWO_DEVICES
        )
        self.check_survived(run, "context", "CL_DEVICE_NOT_AVAILABLE", on=["opencl:1"])

    def test_a_device_that_is_not_there(self):
        run = self.machine().render("", "--device", "opencl:7")
        self.check_survived(run, "list", "no such OpenCL device", on=["cpu"])


class Sharing(FaultTest):
    # Enough that one thread is still at work when OpenCL is ready.
    SAMPLES = 2000

    def render(self, faults, device, warm=True):
        flags = ("--device", device, "--samples", self.SAMPLES, "--threads", 1, *NO_DEADLINES)
        return self.machine(warm).render(faults, *flags)

    def test_cpu_and_opencl_share_a_frame(self):
        run = self.render("", "cpu,opencl")
        self.check_healthy(run, on=["cpu", "opencl:0"], samples=self.SAMPLES)

    def test_auto_takes_a_gpu(self):
        run = self.render("device:gpu", "auto")
        self.check_healthy(run, on=["cpu", "opencl:0"], samples=self.SAMPLES)

    def test_auto_leaves_opencl_on_the_cpu_alone(self):
        run = self.render("context:crash", "auto")
        self.check_healthy(run, on=["cpu"], samples=self.SAMPLES)
        self.assertEqual(run.fired, [])

    def test_nobody_waits_for_a_driver_that_is_not_ready(self):
        for place in ("list", "build"):
            with self.subTest(place):
                run = self.render(f"device:gpu,{place}:hang", "auto", warm=False)
                self.check_healthy(run, on=["cpu"], samples=self.SAMPLES)
                self.assertTrue(run.fired)

    def test_a_slow_or_hung_device_does_not_hold_up_the_end(self):
        for faults in ("film:slow=0.5@2-", "film:hang@3"):
            with self.subTest(faults):
                run = self.render(faults, "cpu,opencl")
                self.check_healthy(run, on=["cpu", "opencl:0"], samples=self.SAMPLES)
                self.assertTrue(run.fired)

    def test_a_card_that_hangs_for_good_does_not_get_its_whole_timeout(self):
        flags = ("--samples", self.SAMPLES, "--threads", 1, "--device-timeout", 60)
        run = self.machine(warm=True).render("device:gpu,film:hang@3-", *flags)
        self.check_survived(run, "read", "timed out", ["cpu", "opencl:0"], samples=self.SAMPLES)
        self.assertEqual(
            [fault["action"] for fault in run.fallbacks], ["trying again, with the whole timeout"]
        )

    def test_nor_does_one_that_hangs_at_its_first_launch(self):
        flags = ("--samples", self.SAMPLES, "--threads", 1, "--device-timeout", 60)
        run = self.machine(warm=True).render("device:gpu,launch:hang", *flags)
        check_frame(run, samples=self.SAMPLES)
        self.assertCountEqual(run.workers, ["cpu"], run)
        [warning] = run.warnings
        self.assertRegex(warning, "launch failed: timed out after 6 s; the render went on without")

    def test_the_cpu_takes_what_a_failed_device_leaves(self):
        run = self.render("device:gpu,context:abort", "auto")
        self.check_survived(run, "context", "SIGABRT", on=["cpu"], samples=self.SAMPLES)


class SmallDevices(FaultTest):
    def render(self, faults, *flags):
        return self.machine().render(faults, *flags, scene=large_scene())

    def test_large_arrays_are_paged(self):
        for limit, pages, kernel in ((1200000, 16, "split"), (150000, 96, "mega")):
            with self.subTest(pages=pages):
                run = self.render(f"device:buffer-limit={limit}", "--kernel", kernel)
                self.check_healthy(run, scene=large_scene())
                self.assertIn(f"-DKERNEL_PAGES={pages}", run.builds[0])

    def test_with_room_to_spare_the_bvh_follows_the_other_arrays(self):
        run = self.machine(warm=True).render(scene=large_scene())
        self.check_healthy(run, scene=large_scene())
        steps = [step["name"] for step in run.report["timeline"] if "upload" in step["name"]]
        self.assertEqual(steps, ["upload the scene", "upload the BVH"])

    def test_the_pool_shrinks_to_fit(self):
        self.check_healthy(self.machine().render("device:memory=1500000", "--kernel", "split"))

    def test_a_device_that_is_fuller_than_it_says_gets_a_smaller_plan(self):
        run = self.machine(warm=True).render("allocate:error=-4@5")
        self.check_survived(run, "allocate", "ALLOCATION_FAILURE", on=["opencl:0"])
        self.assertIn("less memory", run.fallbacks[0]["action"])

    def test_a_scene_that_cannot_fit_goes_to_the_cpu(self):
        for faults in ("device:memory=1500000", "device:buffer-limit=30000"):
            with self.subTest(faults):
                run = self.render(faults)
                self.check_survived(run, "allocate", "does not fit", ["cpu"], scene=large_scene())
                self.assertEqual(run.builds, [])


if __name__ == "__main__":
    main()
