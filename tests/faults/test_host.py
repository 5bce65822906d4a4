"""The library inside host.cpp, under a locale with a decimal comma."""

import json
import subprocess

from harness import BUILD, SAMPLES, SCENE, WORK, FaultTest, cpu_image, main, wait_until

LOCALE = "de_DE.ISO-8859-1"
# Each session, the device that must give its samples, and whether it must report a fault.
FINISHED = {
    "cpu//finish": ("cpu", False),
    "opencl//finish": ("opencl:0", False),
    "auto//finish": ("cpu", False),
    "opencl/read:crash@2/finish": ("opencl:0", True),
    "opencl/film:nan@1/finish": ("opencl:0", True),
    "opencl/release:abort/finish": ("opencl:0", True),
    "opencl/context:error=-2/finish": ("cpu", True),
}
CANCELLED = ["cpu//cancel", "opencl//cancel", "opencl/list:hang/cancel", "opencl/read:spin/cancel"]


class Embedding(FaultTest):
    def start_host(self, sessions, warm):
        machine = self.machine(warm)
        folder = WORK / "locales" / LOCALE
        if not (folder / "LC_NUMERIC").exists():
            folder.mkdir(parents=True, exist_ok=True)
            subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", folder], check=True)
        locale = {"LOCPATH": folder.parent, "LC_ALL": LOCALE}
        program = BUILD / "bin/embedding-host"
        return machine.start(SCENE, *sessions, program=program, environment=locale)

    def test_a_hundred_sessions_leave_nothing_behind(self):
        sessions = ([*FINISHED, *CANCELLED] * 10)[:100]
        run = self.start_host(sessions, warm=False).finish()
        self.assertEqual((run.status, run.errors), (0, ""))
        results = [json.loads(line) for line in run.output.splitlines()]
        for session, result in zip(sessions, results, strict=True):
            if session in FINISHED:
                report = result["report"]
                device, has_fault = FINISHED[session]
                given = {entry["id"]: entry["samples"] for entry in report["devices"]}
                self.assertEqual((report["samples"], given[device]), (SAMPLES, SAMPLES), session)
                self.assertEqual(bool(report["fallbacks"]), has_fault, session)
                self.assertAlmostEqual(result["mean"], cpu_image(SCENE, SAMPLES).mean(), places=4)

    def test_killing_the_host_kills_the_workers(self):
        for faults in ("list:hang", "build:spin", "launch:hang"):
            with self.subTest(faults):
                host = self.start_host([f"opencl/{faults}/finish"], warm=faults != "build:spin")
                wait_until((host.folder / "0/fired").exists, "the worker is stuck")
                self.assertGreater(len(host.processes()), 1)
                host.process.kill()
                host.finish()
                self.assertEqual(host.processes(), [])


if __name__ == "__main__":
    main()
