"""Runs clang-tidy on files in parallel, and remembers those that passed.

A pass is remembered under a hash of all that clang-tidy reads: the file with its includes
written out, its compile command, the configuration and clang-tidy's version.
"""

import argparse
import hashlib
import json
import os
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

TOP = Path(__file__).resolve().parent.parent
KEEP_SECONDS = 30 * 24 * 3600


@dataclass(frozen=True)
class Unit:
    path: Path
    folder: str
    flags: list[str]


def read_units(build: Path) -> dict[Path, Unit]:
    units = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        path = Path(entry["directory"], entry["file"]).resolve()
        flags = shlex.split(entry["command"])[1:]
        for option in ("-o", "-c"):
            del flags[flags.index(option) : flags.index(option) + 2]
        units[path] = Unit(path, entry["directory"], flags)
    return units


class Tidy:
    def __init__(self, program: Path) -> None:
        self.program = program
        self.clang = program.resolve().with_name("clang++")
        self.version = subprocess.check_output([program, "--version"])
        cache = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
        self.passes = Path(cache, "seamscan-build", "tidy")
        self.passes.mkdir(parents=True, exist_ok=True)

    def key(self, unit: Unit) -> str:
        # Unlike plain preprocessing, this keeps comments and macros, which checks read.
        command = [str(self.clang), *unit.flags, "-E", "-frewrite-includes", str(unit.path)]
        text = subprocess.run(command, cwd=unit.folder, capture_output=True, check=False).stdout
        digest = hashlib.sha256(self.version)
        for folder in unit.path.parents:
            if (folder / ".clang-tidy").exists():
                digest.update((folder / ".clang-tidy").read_bytes())
        # Clones of the repository share their passes.
        digest.update((shlex.join(command).encode() + text).replace(bytes(TOP), b""))
        return digest.hexdigest()

    def check(self, unit: Unit) -> bool:
        record = self.passes / self.key(unit)
        if not record.exists():
            run = subprocess.run(
                [self.program, "--quiet", unit.path, "--", *unit.flags],
                cwd=unit.folder,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                check=False,
            )
            if run.returncode != 0:
                print(f"{unit.path.relative_to(TOP)}:\n{run.stdout}", flush=True)
                return False
        record.touch()
        return True

    def forget_old_passes(self) -> None:
        for record in self.passes.iterdir():
            if record.stat().st_mtime < time.time() - KEEP_SECONDS:
                record.unlink(missing_ok=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--build", type=Path, default=TOP / "build")
    parser.add_argument("--clang-tidy", type=Path, default=Path("/usr/bin/clang-tidy-22"))
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    args = parser.parse_args()

    units = read_units(args.build)
    paths = [path.resolve() for path in args.files]
    strays = [path for path in paths if path not in units]
    for path in strays:
        print(f"{path}: error: no target builds this file, so clang-tidy cannot check it")

    tidy = Tidy(args.clang_tidy)
    with ThreadPoolExecutor(args.jobs) as pool:
        passed = sum(pool.map(tidy.check, [units[path] for path in paths if path in units]))
    tidy.forget_old_passes()
    print(f"clang-tidy: {passed} of {len(paths)} files pass")
    return 0 if passed == len(paths) else 1


if __name__ == "__main__":
    sys.exit(main())
