"""Reads the model-labelled tables in this folder. See docs/accuracy.md."""

import csv
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

TABLES = Path(__file__).parent


@dataclass(frozen=True)
class Label:
    """A function that a reader chose as a seam or as a look-alike."""

    path: str
    line: int
    end_line: int
    verdict: str
    patterns: tuple[str, ...]

    @property
    def language(self) -> str:
        return language_of(self.path)


@dataclass(frozen=True)
class Judgement:
    """What a reader made of a function in which no pattern stood."""

    verdict: str
    seam_line: int


def language_of(path: str) -> str:
    return "Python" if path.endswith(".py") else "C++"


def rows(table: Path) -> list[dict[str, str]]:
    with table.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def checkouts(tables: Path, folder: Path, use: str) -> dict[str, Path]:
    """The folder of each repository that has this use. All must be there."""
    found = {
        row["repo"]: folder / row["repo"].replace("/", "+")
        for row in rows(tables / "repositories.tsv")
        if row["use"] == use
    }
    if absent := [str(path) for path in found.values() if not path.is_dir()]:
        raise SystemExit(f"error: {len(absent)} checkouts are missing, such as {absent[0]}")
    return found


def labels(tables: Path) -> dict[str, list[Label]]:
    by_repo: dict[str, list[Label]] = defaultdict(list)
    for row in rows(tables / "labels.tsv"):
        lines = int(row["line"]), int(row["end_line"])
        patterns = tuple(row["patterns"].split(","))
        by_repo[row["repo"]].append(Label(row["path"], *lines, row["verdict"], patterns))
    return by_repo


def judgements(tables: Path) -> dict[tuple[str, str, int], Judgement]:
    """By repository, path and the function's first line."""
    return {
        (row["repo"], row["path"], int(row["line"])): Judgement(
            row["verdict"], int(row["seam_line"])
        )
        for row in rows(tables / "judged.tsv")
    }
