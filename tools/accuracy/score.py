"""Scans checkouts and compares the seams with the labels. See docs/accuracy.md."""

import argparse
import json
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import Any

import tables


def outcomes(label: tables.Label, seams: list[dict[str, Any]]) -> dict[str, bool]:
    """The measures that a label counts towards, and whether it counts in their favour."""
    inside = [s for s in seams if s["path"] == label.path]
    inside = [s for s in inside if label.line <= s["line"] <= label.end_line]
    leading = [s["patterns"][0] for s in inside if s["state"] != "ABORT"]
    is_screened = bool(inside) and not leading
    if label.verdict == "dense":
        return {"look-alikes left alone": not leading, "dense screened": is_screened}
    if label.verdict != "seam":
        return {"look-alikes left alone": not leading}
    found = {"seams found": bool(leading), "not wrongly aborted": not is_screened}
    if leading:
        found["first pattern right"] = any(pattern in label.patterns for pattern in leading)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seamscan")
    parser.add_argument("checkouts", type=Path, help="holds OWNER+NAME for each repository")
    parser.add_argument("--use", choices=["held-out", "checked", "tuning"], default="held-out")
    parser.add_argument("--tables", type=Path, default=tables.TABLES)
    args = parser.parse_args()

    labels = tables.labels(args.tables)
    tally: dict[tuple[str, str], list[bool]] = defaultdict(list)
    for repo, checkout in tables.checkouts(args.tables, args.checkouts, args.use).items():
        command = [args.seamscan, "scan", checkout, "--root", checkout, "--format", "json"]
        seams = json.loads(subprocess.check_output(command))["seams"]
        for label in labels[repo]:
            for measure, is_good in outcomes(label, seams).items():
                tally[label.language, measure].append(is_good)
    for (language, measure), each in sorted(tally.items()):
        print(f"{language}: {measure} {sum(each)}/{len(each)} ({sum(each) / len(each):.0%})")


if __name__ == "__main__":
    main()
