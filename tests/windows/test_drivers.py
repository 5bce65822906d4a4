"""Drivers that fail, or are absent. The harness checks the picture, and that no process is left."""

import json
import os
import re
import shutil
from pathlib import Path

from wine import HOME, PROGRAM, WORK, install_wheels, on_drive, output, overriding, unpack

# isort: split
from harness import HASTY_BUILDS, HASTY_CALLS, FaultTest, check_frame

VENDORS = r"HKLM\SOFTWARE\Khronos\OpenCL\Vendors"
LAYERS = r"HKLM\SOFTWARE\Khronos\OpenCL\Layers"
ADAPTER = r"HKLM\SYSTEM\CurrentControlSet\Control\Class\{4d36e968-e325-11ce-bfc1-08002be10318}\0099"
MODULES = WORK / "tree/lib/tandem"
# What calls return once the display's watchdog has reset the card: on AMD's and Intel's drivers
# CL_OUT_OF_RESOURCES or CL_DEVICE_NOT_AVAILABLE, and on NVIDIA's CL_INVALID_COMMAND_QUEUE.
LOST_DEVICE = (-5, -2, -36)


def register(add_cleanup, key, name, *value):
    output("wine", "reg", "add", key, "/v", name, *value, "/f")
    add_cleanup(output, "wine", "reg", "delete", key, "/v", name, "/f")


class NoLoader(FaultTest):
    def test_without_opencl_dll_the_cpu_renders_and_nothing_has_failed(self):
        loader = Path(os.environ["WINEPREFIX"], "drive_c/windows/system32/opencl.dll")
        self.addCleanup(loader.rename(loader.with_suffix(".aside")).rename, loader)
        machine, environment = self.machine(), overriding("opencl=d")
        self.check_healthy(machine.render("", "--device", "auto", environment=environment), ["cpu"])
        said = machine.run("doctor", environment=environment)
        self.assertIn("No OpenCL driver is installed", said.output + said.errors)

    def test_one_that_cannot_be_loaded(self):
        run = self.machine().render(environment=overriding("opencl=d"))
        check_frame(run)
        self.assertRegex(run.warnings[0], "missing DLL|status 53")


class Pocl(FaultTest):
    def test_it_works(self):
        self.check_healthy(self.machine().render("", "--no-fallback"))

    def test_a_device_that_is_lost(self):
        for code in LOST_DEVICE:
            for calls, device in (("2", "opencl:0"), ("2-", "cpu")):
                with self.subTest(code=code, calls=calls):
                    run = self.machine(warm=True).render(f"launch:error={code}@{calls}")
                    check_frame(run)
                    self.assertEqual(run.fallbacks[0]["stage"], "launch")
                    self.assertIn(device, run.workers)


class Intel(FaultTest):
    """Intel's CPU driver for Windows, through Khronos' loader. All that crashes is Windows code."""

    @classmethod
    def setUpClass(cls):
        wheels = WORK / "intel"
        if not wheels.exists():
            install_wheels(wheels, "--no-deps", "intel-opencl-rt==2026.2.1", "tbb==2023.2.0")
        [driver] = wheels.rglob("intelocl64.dll")
        settings = driver.with_name("cl.cfg")
        line = f"CL_CONFIG_TBB_DLL_PATH = {on_drive(driver.parent)}"
        settings.write_text(
            re.sub("(?m)^CL_CONFIG_TBB_DLL_PATH.*", lambda _: line, settings.read_text())
        )
        cls.program = PROGRAM.with_name("with-loader")
        shutil.copy(driver.with_name("OpenCL.dll"), unpack(HOME / "intel", cls.program))
        # conda's Python has Microsoft's C++ runtime.
        cls.environment = overriding("opencl=n") | {
            "WINEPATH": f"{on_drive(driver.parent)};{on_drive(WORK / 'python')}",
            "OCL_ICD_VENDORS": "",
        }
        # The loader ignores its variables in an administrator's process, as all of Wine's are.
        for key, dll in ((VENDORS, driver), (LAYERS, MODULES / "fault-layer.dll")):
            register(cls.addClassCleanup, key, on_drive(dll), "/t", "REG_DWORD", "/d", 0)

    def render(self, faults="", *flags, machine=None):
        machine = machine or self.machine()
        return machine.render(faults, *flags, program=self.program, environment=self.environment)

    def test_both_kernels_work_and_are_cached(self):
        machine = self.machine()
        listed = machine.run(
            "devices", "--json", program=self.program, environment=self.environment
        )
        self.assertIn("Intel", json.loads(listed.output)[1]["platform"])
        for kernel in ("mega", "split"):
            for is_first in (True, False):
                run = self.render("", "--kernel", kernel, "--no-fallback", machine=machine)
                self.check_healthy(run)
                self.assertEqual(bool(run.builds), is_first)

    def test_a_build_that_hangs_or_crashes(self):
        for faults, reason in (
            ("build:hang", "timed out after"),
            ("build:crash", "access violation"),
            ("build:thread-crash", "access violation"),
            ("build:abort", "an abort"),
        ):
            with self.subTest(faults):
                run = self.render(faults, *(HASTY_BUILDS if "hang" in faults else ()))
                self.check_survived(run, "build", reason, on=["cpu"])

    def test_a_compiler_that_eats_memory(self):
        run = self.render("build:eat-memory", "--build-memory", 500)
        self.check_survived(run, "build", "more than 500 MiB", on=["cpu"])

    def test_a_compiler_that_chokes_on_a_long_source(self):
        length = int(self.render("build:error").builds[0].split()[0])
        run = self.render(f"build:crash-over={length - 1}")
        self.check_survived(run, "build", "access violation", on=["opencl:0"])
        self.assertEqual(run.workers["opencl:0"]["kernel"], "split")

    def test_a_crash_in_a_read_back_or_a_release(self):
        for place, device in (("read", "cpu"), ("release", "opencl:0")):
            with self.subTest(place):
                run = self.render(f"{place}:crash", *HASTY_CALLS)
                self.check_survived(run, place, "access violation", on=[device])

    def test_a_broken_driver_does_not_hide_another(self):
        broken = on_drive(MODULES / "broken-icd.dll")
        register(self.addCleanup, VENDORS, broken, "/t", "REG_DWORD", "/d", 0)
        run = self.render("icd:crash")
        self.check_survived(run, "list", "broken-icd.dll.*access violation", on=["opencl:0"])

    def test_the_driver_of_a_display_adapter_is_known(self):
        driver = on_drive(MODULES / "broken-icd.dll")
        register(self.addCleanup, ADAPTER, "OpenCLDriverName", "/d", driver)
        said = self.machine().run("doctor", "--device", "cpu")
        self.assertIn(f"Driver: {driver}", said.output + said.errors)
