"""The five reports from Intel's OpenCL forum that Tandem starts from."""

from harness import HASTY_BUILDS, HASTY_CALLS, FaultTest, main

COMPILER_NOT_AVAILABLE = -3


class FieldReports(FaultTest):
    def test_s1_the_build_spins_while_a_driver_thread_crashes(self):
        run = self.machine().render("build:thread-crash")
        self.check_survived(run, "build", "SIGSEGV", on=["cpu"])

    def test_s2_the_build_hangs_on_a_device_that_claims_a_compiler(self):
        run = self.machine().render("build:hang", *HASTY_BUILDS)
        self.check_survived(run, "build", "timed out after 1 s", on=["cpu"])
        self.assertIn("--build-timeout", run.warnings[0])
        self.assertIn("tandem doctor", run.warnings[0])

    def test_s2_the_claimed_compiler_is_missing(self):
        run = self.machine().render(f"build:error={COMPILER_NOT_AVAILABLE}")
        self.check_survived(run, "build", "CL_COMPILER_NOT_AVAILABLE", on=["cpu"])

    def test_s2_cached_binaries_need_no_compiler(self):
        machine = self.machine(warm=True)
        self.check_healthy(machine.render(f"build:error={COMPILER_NOT_AVAILABLE}"))

    def test_s2_the_driver_crashes_once_under_another_program(self):
        run = self.machine().render("build:crash@1")
        self.check_survived(run, "build", "SIGSEGV", on=["opencl:0"])
        self.assertEqual([step["action"] for step in run.fallbacks], ["trying again"])

    def test_s3_a_broken_installation_is_recognised_without_walking_every_rung(self):
        run = self.machine().render("build:crash")
        self.check_survived(run, "build", "SIGSEGV", on=["cpu"])
        self.assertIn("even a trivial program fails", run.fallbacks[-1]["action"])
        megakernel, _, trivial, _ = run.builds
        self.assertEqual(run.builds, [megakernel, megakernel, trivial, trivial])
        self.assertLess(int(trivial.split()[0]), 1000)

    def test_s4_an_occasional_crash_in_a_read(self):
        run = self.machine(warm=True).render("read:abort@3")
        self.check_survived(run, "read", "SIGABRT", on=["opencl:0"])

    def test_s4_a_crash_in_any_release_costs_nothing(self):
        for kernel in ("mega", "split"):
            with self.subTest(kernel):
                machine = self.machine()
                run = machine.render("release:crash", "--kernel", kernel, "--no-fallback")
                self.check_survived(run, "release", "SIGSEGV", on=["opencl:0"])
                self.assertEqual(len(run.fired), 1)
                self.check_healthy(machine.render("", "--kernel", kernel))

    def test_s4_a_freeze_before_the_context_exists(self):
        run = self.machine().render("context:hang", *HASTY_CALLS)
        self.check_survived(run, "context", "timed out", on=["cpu"])
        self.assertEqual(run.builds, [])

    def test_s4_no_kernel_is_given_a_null_buffer(self):
        # The layer always crashes on one, and the scene leaves most arrays empty.
        self.check_healthy(self.machine().render("", "--kernel", "split"))

    def test_s5_a_new_driver_crashes_on_long_sources(self):
        machine = self.machine()
        before = machine.render()
        self.check_healthy(before)
        a_few_dozen_lines = 1500
        limit = int(before.builds[0].split()[0]) - a_few_dozen_lines
        new_driver = f"device:version=2,build:crash-over={limit}"

        run = machine.render(new_driver)
        self.check_survived(run, "build", "SIGSEGV", on=["opencl:0"])
        self.assertEqual(run.workers["opencl:0"]["kernel"], "split")
        self.assertEqual(run.workers["opencl:0"]["build"], "portable")

        again = machine.render(new_driver)
        self.check_survived(again, "build", "SIGSEGV", on=["opencl:0"])
        self.assertEqual(again.builds, [])


if __name__ == "__main__":
    main()
