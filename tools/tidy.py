"""Runs clang-tidy on files in parallel, and remembers those that passed.

A file is checked with the others of the batch that it is compiled in. A pass is remembered under
a hash of all that clang-tidy reads: the batch with its includes written out, its compile command,
the configuration and clang-tidy's version.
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
    sources: tuple[Path, ...]
    folder: str
    flags: tuple[str, ...]

    def configurations(self) -> list[Path]:
        """The .clang-tidy files that apply, nearest first."""
        files = (folder / ".clang-tidy" for folder in self.sources[0].parents)
        return [file for file in files if file.exists()]


def sources_of(path: Path) -> tuple[Path, ...]:
    if path.parent.name != "Unity":
        return (path,)
    lines = path.read_text().splitlines()
    return tuple(Path(line.split('"')[1]).resolve() for line in lines if "#include" in line)


def read_units(build: Path) -> dict[Path, Unit]:
    """Maps each source file to the unit that compiles it."""
    units: dict[Path, Unit] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        path = Path(entry["directory"], entry["file"]).resolve()
        flags = shlex.split(entry["command"])[1:]
        for option in ("-o", "-c"):
            del flags[flags.index(option) : flags.index(option) + 2]
        unit = Unit(path, sources_of(path), entry["directory"], tuple(flags))
        units.update(dict.fromkeys(unit.sources, unit))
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
        for file in unit.configurations():
            digest.update(file.read_bytes())
        # Clones of the repository share their passes.
        digest.update((shlex.join(command).encode() + text).replace(bytes(TOP), b""))
        return digest.hexdigest()

    def check(self, unit: Unit) -> bool:
        record = self.passes / self.key(unit)
        if not record.exists():
            # A batch lies in the build folder, away from its files' configuration.
            configuration = f"--config-file={unit.configurations()[0]}"
            run = subprocess.run(
                [self.program, "--quiet", configuration, unit.path, "--", *unit.flags],
                cwd=unit.folder,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                check=False,
            )
            if run.returncode != 0:
                print(run.stdout, flush=True)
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
    batches = list(dict.fromkeys(units[path] for path in paths if path in units))
    with ThreadPoolExecutor(args.jobs) as pool:
        passed = sum(pool.map(tidy.check, batches))
    tidy.forget_old_passes()
    print(f"clang-tidy: {passed} of {len(batches)} batches pass")
    return 0 if passed == len(batches) and not strays else 1


if __name__ == "__main__":
    sys.exit(main())
