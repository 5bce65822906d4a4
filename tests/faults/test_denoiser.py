"""A GPU's denoiser is watched like any driver, with the CPU behind it."""

import numpy
from harness import (
    HASTY_CALLS,
    LAYER,
    SAMPLES,
    SCENE,
    FaultTest,
    Machine,
    cpu_image,
    main,
    wait_until,
)

ENVIRONMENT = {"TANDEM_OIDN": LAYER.with_name("faulty-denoiser.so")}
FLAGS = ("--device", "auto", "--denoise", *HASTY_CALLS)
WATCH = ",denoise-on-cpu:slow=0"


def render(machine, faults):
    return machine.render(faults + WATCH, *FLAGS, environment=ENVIRONMENT)


def places(run):
    return [line.split(":")[0] for line in run.fired]


class Denoiser(FaultTest):
    def check_denoised(self, run):
        self.assertEqual(run.status, 0, run)
        noisy = cpu_image(SCENE, SAMPLES)[..., :3].reshape(-1, 3)
        clean = run.image[..., :3].reshape(-1, 3)
        numpy.testing.assert_allclose(clean[1:], (noisy[1:] + noisy[:-1]) / 2, 1e-4)

    def test_a_gpu_that_passes_its_test_does_the_work(self):
        run = render(self.machine(), "denoise:slow=0")
        self.check_denoised(run)
        self.assertEqual(
            (run.warnings, places(run)), ([], ["denoise", "denoise-on-cpu", "denoise"])
        )

    def test_a_render_on_the_cpu_leaves_the_gpu_alone(self):
        flags = ("--device", "cpu", "--denoise")
        run = self.machine().render("denoiser:crash", *flags, environment=ENVIRONMENT)
        self.check_denoised(run)
        self.assertEqual(run.fired, [])

    def test_after_any_fault_the_cpu_denoises(self):
        def check(faults, reason):
            with Machine() as machine:
                run = render(machine, faults)
            self.check_denoised(run)
            self.assertEqual(len(run.warnings), 1, run)
            self.assertRegex(run.warnings[0], f"on the GPU failed: .*{reason}.*on the CPU instead")

        cases = [
            ("denoiser:crash", "SIGSEGV"),
            ("denoiser:hang", "timed out"),
            ("denoiser:error=3", "planted"),
            ("denoise:scale=1.1", "differs from the CPU's"),
            ("denoise:abort@2", "SIGABRT"),
            ("denoise:spin@2", "timed out"),
            ("denoise:error=4@2", "planted"),
            ("denoise:nan@2", "NaN"),
            ("denoise:zeros@2", "darker"),
        ]
        self.for_each(cases, check)

    def test_a_hang_is_waited_for_only_once(self):
        machine = self.machine()
        render(machine, "denoiser:hang")
        run = render(machine, "denoiser:hang")
        self.check_denoised(run)
        self.assertEqual(places(run), ["denoise-on-cpu"])
        self.assertRegex(run.warnings[0], "earlier run.*cache clear")

    def test_a_denoiser_that_hangs_ends_with_the_command(self):
        flags = ("--device", "auto", "--denoise")
        command = self.machine().start_render("denoise:hang@2", *flags, environment=ENVIRONMENT)
        wait_until(lambda: command.lines("fired"), "the denoiser is stuck")
        command.process.kill()
        command.finish()
        self.assertEqual(command.processes(), [])

    def test_a_still_that_was_not_asked_to_be_denoised_survives_a_failure(self):
        words = ("render", SCENE, "--device", "cpu", "--samples", 1, "-o", "a.png")
        command = self.machine().start(
            *words, faults="denoise-on-cpu:crash", environment=ENVIRONMENT
        )
        run = command.finish()
        self.assertEqual(run.status, 0, run)
        self.assertRegex(run.warnings[0], "a.png is not denoised")
        self.assertTrue((command.folder / "a.png").exists())


if __name__ == "__main__":
    main()
