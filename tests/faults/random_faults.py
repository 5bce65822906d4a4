"""Renders many times with random faults at random moments; each must end in the right image.

A run depends only on its seed: repeat one with --first-seed SEED --count 1.
Needs numpy and PoCL. See harness.py for how to name binaries outside a build tree.
"""

import argparse
import collections
import random
import sys
from concurrent.futures import ThreadPoolExecutor

from harness import KEPT, SCENE, Machine, check_frame, cpu_image
from warm_up import build_every_rung

# About how many calls a healthy render makes at each place, with the megakernel and the split one.
CALLS = {
    "list": (4, 4),
    "context": (1, 1),
    "build": (1, 3),
    "load": (1, 3),
    "kernel": (1, 3),
    "allocate": (20, 25),
    "launch": (5, 200),
    "read": (3, 20),
    "film": (3, 3),
    "release": (20, 30),
}
FAILURES = ["crash", "abort", "kill", "thread-crash", "error", "error=-4", "error=-30"]
DELAYS = ["hang", "spin", "slow=0.3"]
WRONG_RESULTS = ["zeros", "nan", "miscount", "unread", "scale=1.05", "scale=0.95"]
# Devices and samples. A shared frame must last until OpenCL has joined.
FRAMES = [("opencl", 64)] * 7 + [("cpu,opencl", 1000)]
# A healthy call that misses one of these on a busy machine is just one more fault to survive.
LIMITS = ("--device-timeout", 2, "--build-timeout", 5)


def random_rule(dice, kernel, warm):
    place = dice.choice([place for place in CALLS if not (warm and place == "build")])
    action = dice.choice(WRONG_RESULTS if place == "film" else FAILURES + DELAYS)
    first = dice.randint(1, CALLS[place][kernel == "split"])
    last = dice.choice([first, first, first + dice.randint(1, 4), ""])
    if action.startswith("slow") and not last:
        # The split kernel makes so many launches that slowing all of them would take minutes.
        last = first + 10
    return f"{place}:{action}@{first}-{last}"


def run_seed(seed):
    """Returns what was planted, and either the run or what went wrong."""
    dice = random.Random(seed)
    kernel = dice.choice(["mega", "split"])
    warm = kernel == "mega" and dice.random() < 0.6
    faults = ",".join(random_rule(dice, kernel, warm) for _ in range(dice.randint(1, 3)))
    devices, samples = dice.choice(FRAMES)
    flags = ("--kernel", kernel, "--device", devices, "--samples", samples, "--threads", 1)
    planted = f"seed {seed}: {faults} on {devices}, {kernel}, {'warm' if warm else 'cold'}"
    try:
        with Machine(warm) as machine:
            run = machine.render(faults, *flags, *LIMITS)
        check_frame(run, samples=samples)
        return planted, run
    except Exception as failure:
        return planted, failure


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2, help="how many runs at a time")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.count)
    tally = collections.Counter()
    with KEPT, ThreadPoolExecutor(options.jobs) as pool:
        build_every_rung()
        for _, samples in set(FRAMES):
            cpu_image(SCENE, samples)
        for planted, run in pool.map(run_seed, seeds):
            if isinstance(run, Exception):
                tally["FAILED"] += 1
                print(f"FAILED {planted}\n{run}", flush=True)
                continue
            outcome = "samples from " + " and ".join(sorted(run.workers))
            tally.update([outcome, "met a planted fault" if run.fired else "met none"])
            print(f"ok {planted}: {len(run.fired)} hit, {outcome}", flush=True)
    print(f"{options.count} runs:", dict(sorted(tally.items())))
    return 1 if tally["FAILED"] or not tally["met a planted fault"] else 0


if __name__ == "__main__":
    sys.exit(main())
