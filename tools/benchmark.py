#!/usr/bin/env python3
"""Times seamscan against its peers on the same cores, and prints the ratios.

Each row runs when its checkouts are given. The commands of a row take turns, and each one's
fastest run counts. Checkouts are only read: copies and caches go to a scratch folder.
See docs/speed.md.
"""

import argparse
import itertools
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

TOP = Path(__file__).resolve().parent.parent
NESTED_LOOP_RULE = """\
id: nested-loop
language: python
rule: {kind: for_statement, has: {kind: for_statement, stopBy: end}}
"""
TIDY_CHECK = "performance-inefficient-vector-operation"
HEADER_FILES = 100
SMALL_FILE_RUNS = 10
COPIES = 10
MEMORY_TARGET_GIB = 2

Command = Sequence[str | Path]


class BenchmarkError(Exception):
    pass


@dataclass(frozen=True, order=True)
class Timing:
    wall: float
    cpu: float


def run(command: Command, folder: Path, statuses: Sequence[int] = (0,)) -> float:
    """Runs a command, and returns the processor time of it and all its children."""
    with tempfile.TemporaryFile("w+", errors="replace") as errors:
        child = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode not in statuses:
            errors.seek(0)
            raise BenchmarkError(
                f"{command[0]} exited with {child.returncode}:\n{errors.read()[-2000:]}"
            )
    return usage.ru_utime + usage.ru_stime


def resident_bytes(process: int) -> int:
    """Of a process and its children. A page that they share counts for each."""
    try:
        pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
        children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
    except OSError:
        return 0
    return pages * os.sysconf("SC_PAGE_SIZE") + sum(resident_bytes(int(c)) for c in children)


def with_peak_memory(work: Callable[[], float], peaks: list[int]) -> float:
    """Runs work, and adds to peaks the memory that its processes hold, every 50 ms."""
    done = threading.Event()
    children = Path(f"/proc/self/task/{threading.get_native_id()}/children")

    def watch() -> None:
        while not done.wait(0.05):
            peaks.append(sum(resident_bytes(int(c)) for c in children.read_text().split()))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        return work()
    finally:
        done.set()
        watcher.join()


def copy_python(checkouts: Sequence[Path], target: Path, copies: int) -> list[Path]:
    """Makes one project of the checkouts' Python files. No two copies of a file are alike."""
    files = []
    for copy, (number, checkout) in itertools.product(range(copies), enumerate(checkouts)):
        for source in sorted(checkout.rglob("*.py")):
            relative = source.relative_to(checkout)
            if source.is_file() and not any(part.startswith(".") for part in relative.parts):
                file = target / f"{checkout.name}-{number}-{copy}" / relative
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(source.read_bytes() + b"\nCOPY = %d\n" % copy)
                files.append(file)
    if not files:
        raise BenchmarkError("the checkouts given with --python hold no Python file")
    return files


def count_lines(files: Sequence[Path]) -> int:
    return sum(file.read_bytes().count(b"\n") for file in files)


class Benchmark:
    def __init__(self, args: argparse.Namespace, scratch: Path) -> None:
        self.args = args
        self.scratch = scratch
        self.jobs = len(os.sched_getaffinity(0))
        self.caches = (scratch / f"cache-{number}" for number in itertools.count())
        self.missed = 0

    def program(self, option: str) -> Path:
        name = getattr(self.args, option.replace("-", "_"))
        found = shutil.which(name)
        if not found:
            raise BenchmarkError(f"cannot find {name}; give its path with --{option}")
        return Path(found).absolute()

    def scan(self, folder: Path, words: Command, cache: Path | None = None) -> float:
        """Without a cache the scan is cold: it starts with an empty one, and fills it."""
        flags: Command = ["--format=json", "--cache-dir", cache or next(self.caches)]
        return run([self.program("seamscan"), "scan", *flags, *words], folder)

    def race(self, *contenders: Callable[[], float], rounds: int = 1) -> list[Timing]:
        def timed(work: Callable[[], float]) -> Timing:
            start = time.perf_counter()
            cpu = work()
            return Timing(time.perf_counter() - start, cpu)

        laps = [[timed(work) for work in contenders] for _ in range(rounds * self.args.runs)]
        return [min(timings) for timings in zip(*laps, strict=True)]

    def row(self, work: str, ours: Timing, peer: str, theirs: Timing, most: float | None) -> None:
        ratio = ours.wall / theirs.wall
        print(
            f"| {work} | {ours.wall:.3f} s | {peer} | {theirs.wall:.3f} s | {ratio:.2f} "
            f"| {ours.cpu / theirs.cpu:.2f} | {self.verdict(ratio, most)} |",
            flush=True,
        )

    def verdict(self, figure: float, most: float | None) -> str:
        if most is None:
            return "none"
        self.missed += figure > most
        return f"{most:g}: {'met' if figure <= most else 'missed'}"

    def every_file(self, tree: Path) -> list[str]:
        """The PATHs that make a scan read tests and vendored code too, as the peers do."""
        paths, report = ["."], self.scratch / "report.json"
        cache = next(self.caches)
        while True:
            self.scan(tree, ["--root=.", "--checks=-*", "--output", report, *paths], cache)
            skipped = {
                entry["path"] for entry in json.loads(report.read_text())["coverage"]["skipped"]
            }
            if skipped <= set(paths):
                return ["--root=.", *paths]
            paths += sorted(skipped - set(paths))

    def python(self) -> None:
        tree, rule, cache = self.scratch / "python", self.scratch / "rule.yml", next(self.caches)
        rule.write_text(NESTED_LOOP_RULE)
        ast_grep: Command = [self.program("ast-grep"), "scan", "--rule", rule, "."]
        ruff: Command = [self.program("ruff"), "check", "--no-cache", "--select=PERF,NPY", "."]
        files = copy_python(self.args.python, tree, 1)
        paths = self.every_file(tree)
        self.scan(tree, paths, cache)
        # The median file by size, so that the choice favours no one.
        edited = sorted(files, key=lambda file: file.stat().st_size)[len(files) // 2]
        edits = itertools.count()

        def edit_and_scan() -> float:
            with edited.open("a") as file:
                file.write(f"\ndef added_{next(edits)}(xs):\n    return [x * x for x in xs]\n")
            return self.scan(tree, paths, cache)

        cold, grep, cached, lint = self.race(
            lambda: self.scan(tree, paths),
            lambda: run(ast_grep, tree),
            edit_and_scan,
            lambda: run(ruff, tree, (0, 1)),
        )
        self.row(f"Cold, {count_lines(files):,} lines of Python", cold, "ast-grep", grep, 1)
        self.row("The same, cached, one file edited", cached, "the cold scan", cold, 0.25)
        self.row("The same, cached, one file edited", cached, "ruff", lint, None)

    def database(self) -> None:
        checkout, build = self.args.database
        entries = json.loads((build / "compile_commands.json").read_text())
        files = sorted({Path(entry["directory"], entry["file"]).resolve() for entry in entries})
        # Both read every unit of the database, tests too; seamscan reads the headers besides.
        named = [file for file in files if file.is_relative_to(checkout)]
        tidy: Command = [
            *(self.program("run-clang-tidy"), "-clang-tidy-binary", self.program("clang-tidy")),
            *("-quiet", f"-j{self.jobs}", "-p", build, f"-config={{Checks: '-*,{TIDY_CHECK}'}}"),
            *("-extra-arg=--cuda-host-only", "-extra-arg=-Wno-unused-command-line-argument"),
        ]
        ours, theirs = self.race(
            lambda: self.scan(checkout, ["--root=.", "-p", build, ".", *named]),
            lambda: run(tidy, checkout, (0, 1)),
        )
        self.row(f"Cold, {len(files)} units with a database", ours, "run-clang-tidy", theirs, 0.7)

    def headers(self) -> None:
        checkout = self.args.libigl
        sources = sorted((checkout / "include" / "igl").glob("*.cpp"))
        if len(sources) < HEADER_FILES or not (self.args.eigen / "Eigen").is_dir():
            raise BenchmarkError("--libigl needs a checkout of libigl, and --eigen Eigen's folder")
        files = [sources[i * len(sources) // HEADER_FILES] for i in range(HEADER_FILES)]
        clang: Command = [self.program("clang"), "-fsyntax-only", "-std=c++17", "-Iinclude"]

        def parse(file: Path) -> float:
            return run([*clang, "-isystem", self.args.eigen, file], checkout, (0, 1))

        def parse_all() -> float:
            with ThreadPoolExecutor(self.jobs) as pool:
                return sum(pool.map(parse, files))

        ours, theirs = self.race(lambda: self.scan(checkout, ["--isolated", *files]), parse_all)
        self.row(f"Cold, {len(files)} files of libigl", ours, "clang++ -fsyntax-only", theirs, 0.5)

    def small(self) -> None:
        folder = self.scratch / "small"
        folder.mkdir()
        file = shutil.copy(TOP / "docs/example/particles/contacts.py", folder)
        version: Command = [self.program("clang-tidy"), "--version"]
        ours, theirs = self.race(
            lambda: self.scan(folder, [file]), lambda: run(version, folder), rounds=SMALL_FILE_RUNS
        )
        self.row("Cold, one small Python file", ours, "clang-tidy --version", theirs, 2)

    def tenfold(self) -> None:
        one, ten = self.scratch / "once", self.scratch / "tenfold"
        copy_python(self.args.python, one, 1)
        lines = count_lines(copy_python(self.args.python, ten, COPIES))
        few = self.every_file(one)
        many = few[:2] + [
            path.replace("-0/", f"-{copy}/", 1) for copy in range(COPIES) for path in few[2:]
        ]
        peaks = [0]
        large, small = self.race(
            lambda: with_peak_memory(lambda: self.scan(ten, many), peaks),
            lambda: self.scan(one, few),
        )
        self.row(f"Cold, {lines:,} lines of Python", large, "a tenth of them", small, COPIES + 1)
        peak = max(peaks) / 2**30
        verdict = self.verdict(peak, MEMORY_TARGET_GIB)
        print(f"| Its peak memory, all processes | {peak:.2f} GiB | | | | | {verdict} |")

    def rows(self) -> Iterator[Callable[[], None]]:
        for name, option in ROWS.items():
            given = option is None or getattr(self.args, option)
            if not given and name in (self.args.only or ()):
                raise BenchmarkError(f"the row '{name}' needs --{option}")
            if given and name in (self.args.only or ROWS):
                yield getattr(self, name)


# Each row, and the option that gives its checkouts.
ROWS = {
    "python": "python",
    "database": "database",
    "headers": "libigl",
    "small": None,
    "tenfold": "python",
}


def folder_argument(text: str) -> Path:
    if not Path(text).is_dir():
        raise argparse.ArgumentTypeError(f"'{text}' is not a folder")
    return Path(text).resolve()


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    inputs = parser.add_argument_group("checkouts").add_argument
    inputs("--python", nargs="+", type=folder_argument, metavar="CHECKOUT")
    inputs("--database", nargs=2, type=folder_argument, metavar=("CHECKOUT", "BUILD_DIR"))
    inputs("--libigl", type=folder_argument, metavar="CHECKOUT")
    inputs("--eigen", type=Path, default=Path("/usr/include/eigen3"), metavar="DIR")
    programs = parser.add_argument_group("programs").add_argument
    for option, default in {
        "seamscan": str(TOP / "build/bin/seamscan"),
        "ast-grep": "ast-grep",
        "ruff": "ruff",
        "clang": "clang++-22",
        "clang-tidy": "clang-tidy-22",
        "run-clang-tidy": "run-clang-tidy-22",
    }.items():
        programs(f"--{option}", default=default, metavar="PATH", help=Path(default).name)
    parser.add_argument("--only", nargs="+", choices=ROWS, help="run just these rows")
    parser.add_argument("--runs", type=int, default=3, help="of each command (default: 3)")
    args = parser.parse_args()
    if args.runs < 1:
        parser.error("--runs must be 1 or more")
    return args


def processor() -> str:
    for line in Path("/proc/cpuinfo").read_text().splitlines():
        if line.startswith("model name"):
            return line.partition(":")[2].strip()
    return platform.machine()


def main() -> int:
    with tempfile.TemporaryDirectory(prefix="seamscan-benchmark-") as scratch:
        benchmark = Benchmark(parse_arguments(), Path(scratch))
        try:
            rows = list(benchmark.rows())
            print(f"{processor()}; {benchmark.jobs} cores; load {os.getloadavg()[0]:.1f}\n")
            print("| Work | seamscan | Against | Its time | Ratio | CPU ratio | Target |")
            print("|---|--:|---|--:|--:|--:|---|", flush=True)
            for row in rows:
                row()
        except (BenchmarkError, OSError) as error:
            print(f"benchmark.py: error: {error}", file=sys.stderr)
            return 2
    return 1 if benchmark.missed else 0


if __name__ == "__main__":
    sys.exit(main())
