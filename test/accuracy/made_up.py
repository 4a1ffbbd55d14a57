"""Writes twenty repositories of small loops into a folder, with the tables that describe them."""

import sys
from pathlib import Path

SEAM = (
    "def f{}(x, out):\n"
    "    for i in range(len(x)):\n"
    "        if x[i] > 0:\n"
    "            out[i] = x[i] + 1\n"
)
OTHER = (
    "def f{}(x, out, on):\n"
    "    for i in range(len(x)):\n"
    "        if on:\n"
    "            out[i] = x[i] + 1\n"
)

top = Path(sys.argv[1])
repositories = ["repo\tcommit\tuse", "held/out\t0\theld-out"]
labels = [
    "repo\tpath\tline\tend_line\tverdict\tpatterns",
    "held/out\tpairs.py\t4\t5\tseam\tspatial-neighbors",
    "held/out\tpairs.py\t8\t9\tnone\t-",
    "held/out\tpairs.py\t12\t13\tseam\telement-loop",
]
for number in range(20):
    repo = f"made/up{number}"
    repositories.append(f"{repo}\t0\ttuning")
    folder = top / "checkouts" / repo.replace("/", "+")
    folder.mkdir()
    for turn in range(20):
        (folder / f"m{turn}.py").write_text((SEAM if turn % 2 else OTHER).format(turn))
        labels.append(f"{repo}\tm{turn}.py\t1\t4\t{'seam' if turn % 2 else 'none'}\telement-loop")
for name, rows in (("repositories", repositories), ("labels", labels)):
    (top / f"{name}.tsv").write_text("\n".join(rows) + "\n")
(top / "judged.tsv").write_text("repo\tpath\tline\tverdict\tseam_line\n")
