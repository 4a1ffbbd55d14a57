"""Edits a small project at random, and compares a cached scan with an uncached one each time.

Each file has several versions, which change what is found in *other* files. File times are held
fixed, so that only contents can tell the versions apart.
"""

import os
import random
import subprocess
import sys
from pathlib import Path

SEED = 7

PAIRS = """\
from geometry import gap

def close_pairs(points, shapes):
    pairs = []
    for i in range(len(points)):
        for j in range(len(points)):
            if {test} < 0.1:
                pairs.append((i, j))
    return pairs
"""
NORM = "import numpy as np\ndef gap(a, b):\n    return np.linalg.norm(a - b)\n"
METHOD = """\
import numpy as np
class {name}:
    def separation(self, a, b):
        return np.linalg.norm(a - b)
"""
CALLER = """\
from pairs import close_pairs
import numpy as np
def run(steps):
    points = np.zeros((1000, 3), dtype=np.{dtype})
    for step in range(steps):
        close_pairs(points, None)
"""
COUNT = """\
#include "metric.h"
void count(const real (*p)[3], int n, int *out) {
#ifndef SERIAL
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < n; ++j)
      if (GAP(p[i], p[j]) < 1)
        ++out[i];
#endif
}
"""
METRIC = """\
typedef {real} real;
#define SQUARE(x) ((x) * (x))
#define GAP(a, b) ({gap})
"""
DISTANCE = "SQUARE(a[0] - b[0]) + SQUARE(a[1] - b[1]) + SQUARE(a[2] - b[2])"
STEPS = """\
void advance(float *x, int n);
void simulate(float *x, int n, int steps) {
  for (int s = 0; s < steps; ++s)
    advance(x, n);
}
"""
KERNEL = """\
__global__ void nudge(float *x) { x[threadIdx.x] += 1; }
void advance(float *x, int n) { nudge<<<1, n>>>(x); cudaDeviceSynchronize(); }
"""
BINDING = """\
void advance(float *x, int n);
PYBIND11_MODULE(native, m) {{ m.def("{name}", &advance); }}
"""

# None stands for a file that is absent.
VERSIONS = {
    "pairs.py": [
        PAIRS.format(test="gap(points[i], points[j])"),
        PAIRS.format(test="shapes.separation(points[i], points[j])"),
    ],
    "geometry.py": [
        NORM,
        "from norms import *\n",
        "def gap(a, b):\n    print(a)\n",
        "def gap(",
        None,
    ],
    "geometry/__init__.py": [None, None, NORM],
    "norms.py": [NORM, "", "def gap(a, b):\n    return 0\n"],
    "ball.py": [METHOD.format(name="Ball"), ""],
    "box.py": ["", "", METHOD.format(name="Box"), None],
    "run.py": [CALLER.format(dtype="float32"), CALLER.format(dtype="float64"), "", None],
    "loop.py": ["import native\ndef go(x, n):\n    for s in range(n):\n        native.push(x)\n"],
    "src/count.cpp": [COUNT],
    "include/metric.h": [
        METRIC.format(real="float", gap=DISTANCE),
        METRIC.format(real="double", gap=DISTANCE),
        METRIC.format(real="float", gap="puts(a, b)"),
        None,
    ],
    "src/metric.h": [None, None, METRIC.format(real="int", gap=DISTANCE)],
    "src/steps.cpp": [STEPS],
    "src/advance.cu": [KERNEL, "void advance(float *x, int n) {}\n", None],
    "src/bind.cpp": [BINDING.format(name="push"), BINDING.format(name="pull"), None],
    ".gitignore": ["", "", "run.py\n"],
    ".seamscan.yaml": ["", "", "statements:\n  - deployment: cpu-only\n"],
}
FLAGS = [
    [],
    ["--min-confidence=low"],
    ["--checks=-spatial-neighbors"],
    ["--seam=pairs.py:close_pairs"],
    ["--", "-DSERIAL"],
]


def write(file, text):
    if text is None:
        file.unlink(missing_ok=True)
        return
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    os.utime(file, (1e9, 1e9))


def compare(seamscan, tree, present, edited, rounds):
    for name in present:
        write(tree / name, VERSIONS[name][0])
    chance = random.Random(SEED)
    reports = set()
    for number in range(rounds):
        name = chance.choice(edited)
        text = chance.choice(VERSIONS[name])
        write(tree / name, text and "\n" * chance.randrange(3) + text)
        flags = chance.choice(FLAGS) if chance.random() < 0.2 else []
        cached, plain = (
            subprocess.check_output([seamscan, tree, "--format=json", mode, *flags])
            for mode in (f"--cache-dir={tree}.cache", "--no-cache")
        )
        assert cached == plain, f"round {number}: they differ after an edit to {name}, with {flags}"
        reports.add(plain)
    assert len(reports) > rounds // 5, "the edits should change the report"


# Clang makes a round ten times as dear, so Python has many rounds alone.
native = [name for name in VERSIONS if name.endswith((".cpp", ".cu", ".h"))]
others = [name for name in VERSIONS if name not in native]
compare(sys.argv[1], Path(sys.argv[2], "python"), others, others, 100)
compare(sys.argv[1], Path(sys.argv[2], "mixed"), VERSIONS, [*native, "loop.py"], 20)
