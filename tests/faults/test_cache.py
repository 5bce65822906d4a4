"""The binary cache, as renders meet it."""

import os
import signal

from harness import SAMPLES, SCENE, FaultTest, cpu_image, is_same_picture, main, wait_until


class Cache(FaultTest):
    def check_cache(self, run, state, builds):
        self.check_healthy(run)
        self.assertEqual(run.workers["opencl:0"]["cache"], state)
        self.assertEqual(len(run.builds), builds, run.builds)

    def test_a_second_run_builds_nothing_from_source(self):
        for kernel in ("mega", "split"):
            with self.subTest(kernel):
                machine = self.machine()
                first = machine.render("", "--kernel", kernel)
                self.check_cache(first, "miss", builds=len(list(machine.cache.glob("*.bin"))))
                self.check_cache(machine.render("", "--kernel", kernel), "hit", builds=0)

    def test_a_damaged_entry_is_built_again(self):
        machine = self.machine(warm=True)
        (entry,) = machine.cache.glob("*.bin")
        whole = entry.read_bytes()
        for damaged in (whole[:-9], whole[:-1] + bytes([whole[-1] ^ 1])):
            entry.write_bytes(damaged)
            self.check_cache(machine.render(), "miss", builds=1)
        self.check_cache(machine.render(), "hit", builds=0)

    def test_a_changed_driver_version_builds_again(self):
        self.check_cache(self.machine(warm=True).render("device:version=2"), "miss", builds=1)

    def test_sixteen_processes_share_one_build(self):
        machine = self.machine()
        commands = [machine.start_render("build:slow=2") for _ in range(16)]
        runs = [command.finish() for command in commands]
        for run in runs:
            self.check_healthy(run)
        self.assertEqual(sum(len(run.builds) for run in runs), 1)
        self.assertEqual([path.suffix for path in machine.cache.glob("[!.]*")], [".bin"])

    def test_a_builder_that_is_killed_lets_the_next_one_build(self):
        machine = self.machine()
        builder = machine.start_render("build:hang")
        wait_until(lambda: builder.lines("fired"), "the build has begun")
        waiter = machine.start_render()
        wait_until(lambda: waiter.lines("err"), "the second render wants the program")
        os.kill(builder.process.pid, signal.SIGKILL)
        self.assertEqual(builder.finish().status, -signal.SIGKILL)
        self.check_cache(waiter.finish(), "miss", builds=1)

    def test_a_program_is_kept_though_its_render_ends_before_using_it(self):
        machine = self.machine()
        command = machine.start_render("load:hang")
        wait_until(lambda: command.lines("fired"), "the program is built")
        command.process.terminate()
        command.finish()
        run = machine.render()
        self.check_cache(run, "hit", builds=0)
        self.assertEqual([path.suffix for path in machine.cache.glob("[!.]*")], [".bin"])

    def test_a_cache_that_cannot_be_written_costs_one_warning(self):
        machine = self.machine()
        machine.cache.write_text("a file, where the folder should be")
        run = machine.render("", "--kernel", "split")
        self.assertEqual((run.status, run.fallbacks), (0, []), run)
        self.assertCountEqual(run.workers, ["opencl:0"])
        self.assertTrue(is_same_picture(run.image, cpu_image(SCENE, SAMPLES)))
        self.assertEqual(len(run.warnings), 1, run)
        self.assertIn("TANDEM_CACHE_DIR", run.warnings[0])

    def test_warming_for_a_scene(self):
        machine = self.machine()
        self.assertEqual(machine.run("cache", "warm", SCENE, "--kernel", "split").status, 0)
        self.assertIn("verified", machine.run("cache", "list").output)
        self.check_cache(machine.render("", "--kernel", "split"), "hit", builds=0)
        flags = "--device", "opencl", "--kernel", "split", "--passes", "normal", "--samples", 1
        run = machine.run("render", SCENE, "-o", "passes.exr", *flags)
        self.assertEqual((run.status, len(run.builds)), (0, 0), run)

    def test_warming_without_a_scene_serves_any_scene(self):
        machine = self.machine()
        self.assertEqual(machine.run("cache", "warm").status, 0)
        # A render that lasts may build the scene's own programs on the side, but never needs them.
        run = machine.render("build:hang")
        self.check_healthy(run)
        self.assertEqual(run.workers["opencl:0"]["cache"], "hit")


if __name__ == "__main__":
    main()
