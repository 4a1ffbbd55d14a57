"""Fits the scorecards to the tuning repositories, and prints what cross-validation says of them."""

import argparse
import zlib
from collections import Counter, defaultdict
from pathlib import Path

import examples
import numpy as np
import scorecard
import tables
from examples import Function, Region

# The log-odds at which a region is reported. A lower bar finds more seams, and more false ones.
BARS = {"Chain": -0.15, "Items": -0.15, "Steps": -0.15, "Nest": 0.0}
FOLDS = 5
LEANS = {"+": 1.0, "-": -1.0, "=": 0.0}
HEAD = """\
// Written by tools/accuracy/fit.py; see docs/accuracy.md.
// NEEDS(card, points) and POINTS(card, mark, at least so many, points).
"""

Cards = dict[str, scorecard.Scorecard]


def margin(cards: Cards, region: Region) -> int:
    return cards[region.card].margin(region.counts)


def fit_cards(functions: list[Function], marks: list[str]) -> Cards:
    """Which of a function's regions is its seam is seldom known. The first fit takes the one with
    the most arithmetic, and the second the one that the first scores best."""
    leans = np.array([LEANS[mark[-1]] for mark in marks])
    arithmetic = marks.index("Arithmetic+")
    cards: Cards = {}
    for _ in range(2):
        rows: dict[str, list[list[float]]] = defaultdict(list)
        for function in functions:
            truth, weight = function.truth_and_weight()
            regions = function.regions
            if regions and truth > 0:
                meant = function.meant()
                ranks = [margin(cards, r) if cards else r.counts[arithmetic] for r in meant]
                regions = [meant[ranks.index(max(ranks))]]
            for region in regions:
                rows[region.card].append([truth, weight / len(regions) ** 0.5, *region.counts])
        for card, bar in BARS.items():
            table = np.array(rows[card], dtype=float).reshape(-1, len(marks) + 2)
            cards[card] = scorecard.fit(table[:, 2:], leans, table[:, 0], table[:, 1], bar)
    return cards


def cross_validate(functions: list[Function], marks: list[str]) -> list[Function]:
    """The functions that are reported by cards which have not seen their repository."""
    folds: list[list[Function]] = [[] for _ in range(FOLDS)]
    for function in functions:
        folds[zlib.crc32(function.repo.encode()) % FOLDS].append(function)
    reported = []
    for left_out in folds:
        cards = fit_cards([f for fold in folds if fold is not left_out for f in fold], marks)
        reported += [f for f in left_out if any(margin(cards, r) >= 0 for r in f.regions)]
    return reported


def print_figures(
    labelled: list[tuple[tables.Label, list[Function]]], reported: list[Function], language: str
) -> None:
    scored = {id(f) for f in reported}
    for name, wants_seams in (("seams", True), ("look-alikes", False)):
        each = [
            inside
            for label, inside in labelled
            if label.language == language and (label.verdict == "seam") == wants_seams
        ]
        by_rule = sum(any(f.stands for f in inside) for inside in each)
        in_all = sum(any(f.stands or id(f) in scored for f in inside) for inside in each)
        print(f"{language}: of {len(each)} {name}, rules report {by_rule}; with scores, {in_all}")
    added = [f for f in reported if tables.language_of(f.path) == language]
    verdicts = Counter(f.judgement.verdict for f in added if f.judgement)
    print(f"{language}: scores report {len(added)} functions; judged: {sorted(verdicts.items())}")


def definitions(cards: Cards, marks: list[str]) -> str:
    text = HEAD
    for name, card in cards.items():
        text += f"\nNEEDS({name}, {card.needed})\n"
        for mark, least, worth in card.terms:
            text += f"POINTS({name}, {marks[mark][:-1]}, {least}, {worth})\n"
    return text + "\n#undef NEEDS\n#undef POINTS\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("marks_tool", help="build/bin/seamscan-marks")
    parser.add_argument("checkouts", type=Path, help="holds OWNER+NAME for each repository")
    parser.add_argument("output", type=Path, help="patterns/scores/Scorecards.def")
    parser.add_argument("--cache-dir", default="", help="keeps the parsed files for the next fit")
    parser.add_argument("--tables", type=Path, default=tables.TABLES)
    args = parser.parse_args()

    labels, judgements = tables.labels(args.tables), tables.judgements(args.tables)
    marks: list[str] = []
    functions: list[Function] = []
    labelled = []
    for repo, checkout in tables.checkouts(args.tables, args.checkouts, "tuning").items():
        marks, found = examples.read_marks([args.marks_tool, checkout, args.cache_dir], repo)
        for function in found:
            function.judgement = judgements.get((repo, function.path, function.line))
        labelled += examples.attach(found, labels[repo])
        functions += [function for function in found if function.regions]

    args.output.write_text(definitions(fit_cards(functions, marks), marks))
    reported = cross_validate(functions, marks)
    for language in ("Python", "C++"):
        print_figures(labelled, reported, language)


if __name__ == "__main__":
    main()
