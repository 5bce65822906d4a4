"""The report that a user sends in."""

from harness import HASTY_BUILDS, FaultTest, main


class Doctor(FaultTest):
    def report(self, faults, *flags):
        machine = self.machine()
        path = machine.folder / "report.txt"
        run = machine.run("doctor", "-o", path, *flags, faults=faults)
        self.assertEqual(run.status, 0, run)
        self.assertEqual(run.output, path.read_text())
        self.assertFalse(machine.cache.exists())
        return run.output

    def test_a_healthy_driver(self):
        report = self.report("device:version=12.34")
        self.assertRegex(report, r"^Tandem \d")
        self.assertIn("driver 12.34", report)
        for step in (
            "context",
            "build mega",
            "self-test mega",
            "self-test split",
            "release split",
            "render a small scene with split",
        ):
            self.assertRegex(report, rf"ok +{step}.* \d+\.\d\d s")
        self.assertNotIn("FAIL", report)
        self.assertIn("Nothing failed", report)

    def test_a_broken_installation(self):
        for faults, flags, line in (
            ("list:abort", (), "FAIL list .*SIGABRT"),
            ("context:crash", (), "FAIL context .*SIGSEGV"),
            ("build:hang", HASTY_BUILDS, "FAIL build and run a trivial program .*timed out"),
        ):
            with self.subTest(faults):
                report = self.report(faults, *flags)
                self.assertRegex(report, line)
                self.assertNotIn("build mega", report)
                self.assertIn("Something failed", report)

    def test_a_compiler_that_fails_only_on_real_programs(self):
        report = self.report("build:crash-over=5000")
        self.assertRegex(report, "ok +build and run a trivial program")
        self.assertRegex(report, "FAIL build mega .*SIGSEGV")
        self.assertRegex(report, r"features of most scenes:\n +FAIL build mega")
        self.assertIn("A conservative build", report)

    def test_the_build_log_is_quoted(self):
        machine = self.machine()
        spoiler = {"POCL_EXTRA_BUILD_FLAGS": "-Dnumbers=7"}
        report = machine.run("doctor", environment=spoiler).output
        self.assertRegex(report, r"FAIL build and run .*CL_BUILD_PROGRAM_FAILURE.*\n +\| .*error")

    def test_a_wrong_picture_and_a_crash_in_release(self):
        report = self.report("film:scale=1.05@1,release:crash")
        self.assertRegex(report, r"FAIL self-test mega .*off by \+[45]")
        self.assertRegex(report, "ok +self-test split")
        self.assertRegex(report, "FAIL release split .*SIGSEGV")


if __name__ == "__main__":
    main()
