"""A driver that gives wrong numbers, or stops, while it claims to render."""

import os
import signal

from harness import FaultTest, Machine, check_frame, main, wait_until

REASONS = {
    "zeros": "wrong number of samples",
    "unread": "wrong number of samples",
    "miscount": "1 of .* wrong number of samples",
    "nan": "NaNs",
    "scale=1.05": r"spot check failed: .* too high|off by \+[45]",
    "scale=0.95": "spot check failed: .* too low|off by -[45]",
}
CASES = [(action,) for action in REASONS]


class WrongOutput(FaultTest):
    def test_the_self_test_keeps_a_wrong_binary_out_of_the_cache(self):
        def check(action):
            with Machine() as machine:
                run = machine.render(f"film:{action}")
                self.check_survived(run, "self-test", REASONS[action], on=["cpu"])
                self.assertEqual(list(machine.cache.glob("*.bin")), [])

        self.for_each([("zeros",), ("nan",), ("miscount",), ("scale=1.05",)], check, at_once=2)

    def test_a_binary_from_the_cache_is_not_trusted(self):
        def check(action):
            with Machine(warm=True) as machine:
                run = machine.render(f"film:{action}")
            self.check_survived(run, "check", REASONS[action], on=["cpu"])

        self.for_each([("zeros",), ("scale=1.05",)], check, at_once=2)

    def test_one_wrong_batch_in_mid_render_is_done_again(self):
        def check(action):
            with Machine(warm=True) as machine:
                run = machine.render(f"film:{action}@3")
            self.check_survived(run, "check", REASONS[action], on=["opencl:0"])
            self.assertEqual(run.builds, [])

        self.for_each(CASES, check, at_once=2)

    def test_a_device_that_goes_wrong_in_mid_render_keeps_its_good_samples(self):
        run = self.machine(warm=True).render("film:scale=1.05@3-")
        self.check_survived(run, "check", "spot check", on=["opencl:0", "cpu"])
        self.assertIn("on the CPU", run.warnings[0])

    def test_the_split_kernel_is_checked_too(self):
        # The self-test reads the first two results.
        run = self.machine().render("film:scale=1.05@4", "--kernel", "split")
        self.check_survived(run, "check", "spot check", on=["opencl:0"])
        self.assertEqual(run.workers["opencl:0"]["kernel"], "split")


class MidRender(FaultTest):
    def test_the_worker_is_killed(self):
        command = self.machine(warm=True).start_render("film:hang@3", "--device-timeout", 600)
        fired = wait_until(lambda: command.lines("fired"), "the worker is in mid-render")
        os.kill(int(fired[0].split()[1]), signal.SIGKILL)
        self.check_survived(command.finish(), "read", "SIGKILL", on=["opencl:0"])

    def test_a_device_that_dies_for_good_keeps_its_samples(self):
        run = self.machine(warm=True).render("read:crash@3-")
        self.check_survived(run, "read", "SIGSEGV", on=["opencl:0", "cpu"])

    def test_one_fault_after_another(self):
        run = self.machine(warm=True).render("film:kill@2,film:kill@4,film:kill@8,film:kill@12-")
        check_frame(run)
        self.assertEqual(run.fallbacks[0]["stage"], "read")
        self.assertGreater(len(run.fallbacks), 1)


if __name__ == "__main__":
    main()
