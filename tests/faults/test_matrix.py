"""Every way to fail, at every stage."""

from itertools import product

from harness import HASTY_BUILDS, HASTY_CALLS, FaultTest, Machine, main

# The layer's places, and the stage under which each is reported.
STAGES = {
    "list": "list",
    "context": "context",
    "build": "build",
    "load": "load",
    "kernel": "load",
    "allocate": "allocate",
    "launch": "launch",
    "read": "read",
    "release": "release",
}
REASONS = {
    "hang": "timed out after",
    "spin": "timed out after",
    "crash": "SIGSEGV",
    "abort": "SIGABRT",
    "error": "CL_OUT_OF_RESOURCES",
}
# OpenCL does without binaries, and has finished before it releases anything.
HARMLESS = ("load", "release")


def render_with(place, action, calls=""):
    flags = ()
    if action in ("hang", "spin"):
        flags = {"build": HASTY_BUILDS, "kernel": ("--build-timeout", "4")}.get(place, HASTY_CALLS)
    with Machine(warm=place != "build") as machine:
        return machine.render(f"{place}:{action}{calls}", *flags)


class Matrix(FaultTest):
    def check_lasting(self, place, action):
        run = render_with(place, action)
        if (place, action) == ("release", "error"):
            self.check_healthy(run)
        else:
            device = "opencl:0" if place in HARMLESS else "cpu"
            self.check_survived(run, STAGES[place], REASONS[action], on=[device])
        self.assertTrue(run.fired, run)

    def check_one_off(self, place, action):
        run = render_with(place, action, "@1")
        self.check_survived(run, STAGES[place], REASONS[action], on=["opencl:0"])
        self.assertEqual(len(run.fallbacks), 1, run)
        self.assertEqual(run.workers["opencl:0"]["kernel"], "mega")

    def test_a_lasting_crash_abort_or_error(self):
        self.for_each(product(STAGES, ("crash", "abort", "error")), self.check_lasting, at_once=2)

    def test_a_lasting_hang_or_spin(self):
        self.for_each(product(STAGES, ("hang", "spin")), self.check_lasting, at_once=5)

    def test_a_one_off_fault_is_retried_and_stays_on_opencl(self):
        places = [place for place in STAGES if place != "release"]
        hangs = product(("list", "context", "launch"), ["hang"])
        self.for_each([*hangs, *product(places, ("crash", "error"))], self.check_one_off)


if __name__ == "__main__":
    main()
