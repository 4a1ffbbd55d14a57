"""Checks the figures of the GPU tests, and prints each beside what it should be."""

import collections
import json
import statistics
import subprocess
import sys
from pathlib import Path

failed = False


def near(name, found, expected, within=0.0):
    global failed
    ok = abs(found - expected) <= within * expected
    failed |= not ok
    print(f"{'ok' if ok else 'WRONG':5} {name}: {found:.6g}, against {expected:.6g}")


def record(report, ending):
    return json.loads(next(Path(report, "results").glob(f"*{ending}.json")).read_text())


def planted(report):
    seams = record(report, "-baseline")["figures"]
    context = record(report, "-evaluation")["probe"]["context_bytes"]
    near("slow kernel, seconds", seams["slow"]["call_seconds"]["median"], 0.05, 0.05)
    near("allocation, bytes", seams["large"]["device_peak_bytes"] - context, 2**30, 0.05)
    near("launches", seams["chatty"]["device_work"]["launches"], 5000)
    near("waits", seams["chatty"]["device_work"]["waits"], 5000)
    for key, expected in (("waits", 3), ("bytes_to_device", 4), ("bytes_to_host", 12)):
        near(f"{key} of copies", seams["reads"]["device_work"][key], expected)


def probe(independent):
    """Take turns, since a host's launch latency drifts from one second to the next."""
    ours, theirs = collections.defaultdict(list), collections.defaultdict(list)
    for _ in range(3):
        for command in ([independent], [independent, "first"], [independent, "first"]):
            for line in subprocess.check_output(command, text=True).splitlines():
                theirs[line.split()[0]].append(float(line.split()[1]))
        text = subprocess.check_output(["seamscan-measure", "probe", "--format", "json"])
        for key, value in json.loads(text)["probe"].items():
            ours[key].append(value)
    for key, values in theirs.items():
        near(key, statistics.median(ours[key]), statistics.median(values), 0.15)


def framework(report):
    """Each seam of frameworks/ launches one kernel a call, in three calls."""
    seam = record(report, "-baseline")["figures"]["s1"]
    near("launches", seam["device_work"]["launches"], 3)
    near("device memory is seen", seam["device_peak_bytes"] > 0, 1)
    attempts = record(report, "-evaluation")["seams"][0]["attempts"]
    near("values scored", attempts["baseline"]["score"]["values"], 3 * 1000)
    near("mismatches of the wrong variant", attempts["wrong"]["score"]["mismatches"], 3 * 1000)


def idle(report):
    text = Path(report, "warp-evaluation-report.md").read_text()
    near("host fallback is reported", "host fallback" in text, 1)
    near("seconds", record(report, "-baseline")["figures"]["s2"]["call_seconds"]["median"], 0.05, 0.05)


globals()[sys.argv[1]](sys.argv[2])
sys.exit(failed)
