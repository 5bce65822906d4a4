"""Stepping down, and remembering why."""

from harness import HASTY_BUILDS, HASTY_CALLS, SCENE, FaultTest, check_frame, main


class Rungs(FaultTest):
    def test_a_slow_build_that_succeeds_is_no_fault(self):
        run = self.machine().render("build:slow=6", *HASTY_CALLS)
        self.check_healthy(run)
        self.assertEqual(len(run.fired), 1)

    def test_a_compiler_that_eats_memory_is_killed(self):
        for action in ("eat-memory", "child-eats-memory"):
            with self.subTest(action):
                limits = ("--build-memory", 500, "--build-timeout", 100)
                run = self.machine().render(f"build:{action}", *limits)
                self.check_survived(run, "build", "more than 500 MiB", on=["cpu"])
                self.assertIn("--build-memory", run.warnings[0])

    def test_a_cached_binary_that_does_not_load_is_built_again(self):
        run = self.machine(warm=True).render("load:error=-42@1")
        self.check_survived(run, "load", "CL_INVALID_BINARY", on=["opencl:0"])
        self.assertEqual(run.workers["opencl:0"]["cache"], "miss")

    def test_the_last_rung_is_a_conservative_build(self):
        # Two results fail for each kernel form: one in its self-test, and one in the retry.
        run = self.machine().render("film:nan@1-4")
        self.check_survived(run, "self-test", "NaNs", on=["opencl:0"])
        self.assertEqual(run.workers["opencl:0"]["build"], "conservative")
        self.assertIn("-cl-opt-disable", run.builds[-1])

    def test_a_kernel_is_not_launched_in_larger_groups_than_the_driver_allows_it(self):
        run = self.machine(warm=True).render("device:kernel-group=8", "--no-fallback")
        self.assertEqual(run.status, 1, run)
        self.assertIn("mega needs work-groups of 32, and the driver allows it 8", run.errors)

    def test_no_fallback_fails_and_tries_nothing_else(self):
        for faults in ("list:crash", "build:crash", "launch:error", "film:nan@5-"):
            with self.subTest(faults):
                run = self.machine().render(faults, "--no-fallback", "--samples", 256)
                self.assertEqual(run.status, 1, run)
                self.assertIsNone(run.image)
                self.assertRegex(run.errors, "error: opencl.* failed: .*falling back is forbidden")
                self.assertLessEqual(len(set(run.builds)), 1)

    def test_no_fallback_holds_beside_a_driver_that_lists_nothing(self):
        machine = self.machine()
        run = machine.render("", "--no-fallback", environment={"OCL_ICD_VENDORS": machine.folder})
        self.assertEqual(run.status, 1, run)
        self.assertIn("no such OpenCL device", run.errors)


class Memory(FaultTest):
    def condemned_machine(self, faults, *flags):
        machine = self.machine()
        first = machine.render(faults, *flags)
        check_frame(first)
        self.assertCountEqual(first.workers, ["cpu"])
        self.assertFalse(first.fallbacks[0]["remembered"])
        return machine

    def test_a_failure_is_not_waited_for_again(self):
        for faults, flags in {
            "list:hang": HASTY_CALLS,
            "context:crash": (),
            "build:hang": HASTY_BUILDS,
            "launch:crash": (),
        }.items():
            with self.subTest(faults):
                run = self.condemned_machine(faults, *flags).render(faults, *flags)
                self.check_survived(run, faults.split(":")[0], "SIGSEGV|timed out", on=["cpu"])
                self.assertEqual(run.fired, [])
                self.assertTrue(run.fallbacks[0]["remembered"])
                self.assertIn("tandem cache clear", run.warnings[0])

    def test_cache_clear_forgets(self):
        machine = self.condemned_machine("build:crash")
        self.assertRegex(machine.run("cache", "list").output, "failure .*mega.*SIGSEGV")
        self.assertEqual(machine.run("cache", "clear").status, 0)
        self.check_healthy(machine.render())

    def test_a_driver_update_forgets(self):
        self.check_healthy(self.condemned_machine("launch:crash").render("device:version=2"))

    def test_a_longer_timeout_tries_again(self):
        machine = self.condemned_machine("build:slow=3", *HASTY_BUILDS)
        self.check_healthy(machine.render("build:slow=3"))
        self.assertNotIn("failure", machine.run("cache", "list").output)

    def test_more_memory_tries_again(self):
        machine = self.condemned_machine("build:eat-memory", "--build-memory", 500)
        self.check_healthy(machine.render())

    def test_a_busy_device_is_not_remembered(self):
        for faults in ("context:error=-2", "allocate:error=-4"):
            with self.subTest(faults):
                self.check_healthy(self.condemned_machine(faults).render())

    def test_a_one_off_hang_in_the_listing_is_not_remembered(self):
        machine = self.machine(warm=True)
        run = machine.render("list:hang@1", *HASTY_CALLS)
        self.check_survived(run, "list", "timed out", on=["opencl:0"])
        self.check_healthy(machine.render("", *HASTY_CALLS))

    def test_cache_warm_says_when_a_device_cannot_be_used(self):
        run = self.machine().run("cache", "warm", SCENE, faults="build:abort")
        self.assertEqual(run.status, 1)
        self.assertRegex(run.errors, "build failed: .*SIGABRT")


if __name__ == "__main__":
    main()
