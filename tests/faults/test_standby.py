"""Workers and builds that outlive a render, as a server keeps them."""

import json
import os
import signal
import subprocess

from exr import read_exr
from harness import SAMPLES, SCENE, FaultTest, cpu_image, is_same_picture, main, wait_until

OPENCL = {"devices": "opencl", "kernel": "mega", "fallback": False}


class Server:
    def __init__(self, machine, faults=""):
        self.command = machine.start("serve", faults=faults, stdin=subprocess.PIPE)
        self.count = 0

    def said(self):
        text = (self.command.folder / "out").read_text()
        return [json.loads(line) for line in text.split("\n")[:-1]]

    def ask(self, verb, **fields):
        self.count += 1
        line = json.dumps({"id": self.count, "do": verb, **fields})
        self.command.process.stdin.write(line.encode() + b"\n")
        self.command.process.stdin.flush()
        (answer,) = wait_until(
            lambda: [each for each in self.said() if each.get("id") == self.count], verb
        )
        assert "error" not in answer, answer
        return answer["result"]

    def start(self, samples=SAMPLES, **options):
        self.ask("load", path=str(SCENE), options={"samples": samples})
        self.ask("start", options=OPENCL | options)

    def render(self, **options):
        """Returns the report, once the picture is known to be right."""
        self.start(**options)
        assert self.ask("wait")
        self.ask("write", path="served.exr")
        assert is_same_picture(
            read_exr(self.command.folder / "served.exr"), cpu_image(SCENE, SAMPLES)
        )
        report = self.ask("report")
        self.ask("reset")
        return report

    def fired(self, place):
        """The process of each hit."""
        lines = self.command.lines("fired")
        return [int(line.split()[1]) for line in lines if line.startswith(place)]

    def finish(self):
        self.command.process.stdin.close()
        return self.command.finish()


def steps(report):
    return {step["name"] for step in report["timeline"]}


class Standby(FaultTest):
    def server(self, faults="", warm=True):
        server = Server(self.machine(warm), faults)
        self.addCleanup(server.command.process.stdin.close)
        return server

    def test_a_second_render_starts_and_loads_nothing_but_the_scene_is_released(self):
        server = self.server("context:slow=0,load:slow=0,list:slow=0,release:slow=0")
        self.assertIn("load programs", steps(server.render()))
        before = [server.fired(place) for place in ("context", "load", "list")]
        released = len(server.fired("release"))
        self.assertGreater(released, 0)
        self.assertNotIn("load programs", steps(server.render()))
        self.assertEqual([server.fired(place) for place in ("context", "load", "list")], before)
        self.assertGreater(len(server.fired("release")), released)
        self.assertEqual(server.finish().status, 0)

    def test_devices_are_opened_ahead(self):
        server = self.server("context:slow=0")
        self.assertTrue(server.ask("prepare", options=OPENCL, devices=True, wait=600))
        opened = server.fired("context")
        self.assertEqual(len(opened), 1)
        server.render()
        self.assertEqual(server.fired("context"), opened)

    def test_a_worker_that_dies_while_idle_or_in_a_release_costs_no_picture(self):
        server = self.server("context:slow=0")
        server.render()
        os.kill(server.fired("context")[0], signal.SIGKILL)
        server.render()
        server = self.server("release:crash")
        server.render()
        server.render()

    def test_a_cancelled_render_leaves_its_worker_fit_for_the_next(self):
        server = self.server()
        server.start(samples=1 << 24)
        wait_until(lambda: any(each.get("event") == "frame" for each in server.said()), "a frame")
        server.ask("reset")
        self.assertEqual(server.render()["fallbacks"], [])

    def test_a_build_goes_on_after_its_render(self):
        server = self.server("build:slow=2", warm=False)
        server.start(samples=1 << 24)
        wait_until(lambda: server.fired("build"), "the build has begun")
        server.ask("reset")
        self.assertTrue(server.ask("prepare", wait=600))
        report = server.render()
        self.assertEqual((report["devices"][0]["cache"], len(server.fired("build"))), ("hit", 1))
        self.assertNotIn("self-test", steps(report))

    def test_a_build_that_hangs_after_its_render_meets_its_deadline_or_ends_with_the_host(self):
        for seconds in (2, 600):
            server = self.server("build:hang", warm=False)
            server.start(build_timeout_seconds=seconds)
            wait_until(lambda server=server: server.fired("build"), "the build is stuck")
            server.ask("reset")
            self.assertEqual(server.ask("prepare", wait=600 if seconds == 2 else 0), seconds == 2)
            self.assertEqual(server.finish().status, 0)

    def test_programs_with_more_features_stand_in_until_the_scenes_own_arrive(self):
        server = self.server("build:slow=0,load:slow=0", warm=False)
        server.render(denoising_guides=True)
        report = server.render()
        self.assertEqual(report["devices"][0]["cache"], "hit")
        self.assertNotIn("load programs", steps(report))
        server.start(samples=1 << 24)
        wait_until(lambda: "load programs" in steps(server.ask("report")), "the device switches")
        samples = server.ask("report")["mean_samples"]
        wait_until(lambda: server.ask("report")["mean_samples"] > samples, "it goes on")
        self.assertEqual((server.ask("report")["fallbacks"], len(server.fired("build"))), ([], 2))


if __name__ == "__main__":
    main()
