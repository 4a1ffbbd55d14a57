"""Joins the marks that seamscan-marks prints with what readers said of each function."""

import subprocess
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import tables

# A reader who chose a function from a whole repository says more than one who was shown it.
LABELLED_SEAM, LABELLED_LOOK_ALIKE, JUDGED = 3.0, 2.0, 1.0
# Most functions that nobody has read are no seams.
UNREAD = 0.02
TRUTH = {"true": 1.0, "marginal": 0.5, "false": 0.0}


@dataclass
class Region:
    card: str
    line: int
    end_line: int
    counts: list[int]


@dataclass
class Function:
    repo: str
    path: str
    line: int
    end_line: int
    # A pattern stands in it, so that it is not scored.
    stands: bool = False
    regions: list[Region] = field(default_factory=list)
    judgement: tables.Judgement | None = None
    label: tables.Label | None = None

    def is_under(self, label: tables.Label) -> bool:
        # A label may leave out decorators or a template's head.
        starts_inside = label.line - 6 <= self.line <= label.end_line
        return starts_inside and label.line < self.end_line <= label.end_line + 2

    def truth_and_weight(self) -> tuple[float, float]:
        if self.label and self.label.verdict == "seam":
            return 1.0, LABELLED_SEAM
        if self.label:
            return 0.0, LABELLED_LOOK_ALIKE
        if self.judgement:
            return TRUTH[self.judgement.verdict], JUDGED
        return 0.0, UNREAD

    def meant(self) -> list[Region]:
        """The regions of which one is the seam that the reader saw."""
        line = self.judgement.seam_line if self.judgement else 0
        loops = [r for r in self.regions if r.card != "Chain" and r.line <= line <= r.end_line]
        chain = [r for r in self.regions if r.card == "Chain" and line]
        return [r for r in loops if r.line == line] or loops or chain or self.regions


def read_marks(command: list[str | Path], repo: str) -> tuple[list[str], list[Function]]:
    """The marks' names, each with its lean as the last character, and the functions."""
    heading, *rows = subprocess.check_output(command, text=True).splitlines()
    functions: dict[tuple[str, int, int], Function] = {}
    for row in rows:
        path, line, end_line, card, *numbers = row.split("\t")
        key = path, int(line), int(end_line)
        function = functions.setdefault(key, Function(repo, *key))
        if card == "Standing":
            function.stands = True
        else:
            first, last, *counts = map(int, numbers)
            function.regions.append(Region(card, first, last, counts))
    return heading.split("\t")[6:], list(functions.values())


def attach(
    functions: list[Function], labels: list[tables.Label]
) -> list[tuple[tables.Label, list[Function]]]:
    """Each label with the functions inside it. One in which nothing stands becomes an example."""
    by_path = defaultdict(list)
    for function in functions:
        by_path[function.path].append(function)
    joined = [(label, [f for f in by_path[label.path] if f.is_under(label)]) for label in labels]
    for label, inside in joined:
        if inside and not any(f.stands for f in inside):
            max(inside, key=lambda f: f.end_line - f.line).label = label
    return joined
