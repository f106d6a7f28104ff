"""How often the judge is right. FOLDER is ../shared/data/grading."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from itertools import pairwise
from pathlib import Path

import click

from benchmarks.options import FILE, FOLDER
from engine.grading.judge import judge
from engine.grading.meaning import MeaningJudge
from engine.grading.verdict import Judgement, Verdict
from engine.items import Card
from engine.language.detect import detect_language
from engine.training.mulve import ACCEPTED, score

Row = dict[str, str]
PARTS = ("cases", "spelling", "relations", "cards")
meaning = cache(MeaningJudge.load)


def read(path: Path) -> list[Row]:
    header, *lines = (line.split("\t") for line in path.read_text("utf-8").splitlines())
    return [dict(zip(header, line, strict=True)) for line in lines]


def judged(row: Row, by: Callable[..., Judgement] = judge) -> Judgement:
    card = Card(row.get("question", ""), row["answer"])
    return by(card, row["typed"], language=row.get("language", "en"))


def verdict(row: Row, *, rules_only: bool = False) -> Verdict:
    first = judged(row)
    return (first if first.settled or rules_only else judged(row, meaning().judge)).verdict


def share(hits: Iterable[bool]) -> str:
    found = list(hits)
    return f"{sum(found) / len(found):.1%} ({sum(found)}/{len(found)})"


def report_cases(name: str, rows: list[Row], *, misses: bool, rules_only: bool) -> None:
    pairs = [(row["verdict"], verdict(row, rules_only=rules_only)) for row in rows]
    print(name)
    for label in Verdict:
        print(
            f"  {label} recognised: {share(got == label for want, got in pairs if want == label)}"
        )
    wrong = [got for want, got in pairs if want == Verdict.WRONG]
    print(f"  wrong accepted: {share(got in ACCEPTED for got in wrong)}")
    print(f"  wrong passed as typo: {share(got is Verdict.TYPO for got in wrong)}")
    binary = score([want in ACCEPTED for want, _ in pairs], [got in ACCEPTED for _, got in pairs])
    print(f"  binary accuracy: {binary.accuracy:.1f}%, F2 {binary.f2:.1f}%")
    kinds = defaultdict(list)
    for row, (want, got) in zip(rows, pairs, strict=True):
        kinds[row["kind"]].append(want == got)
        if misses and want != got:
            print("   ", *row.values(), f"-> {got}", sep=" | ")
    print("  by kind:", ", ".join(f"{k} {sum(v)}/{len(v)}" for k, v in sorted(kinds.items())))


def report_verdicts(name: str, rows: Iterable[Row]) -> None:
    found = [verdict(row) for row in rows]
    typo, accepted = (v is Verdict.TYPO for v in found), (v in ACCEPTED for v in found)
    print(f"{name}: typo {share(typo)}, accepted {share(accepted)}")


def report_spelling(folder: Path) -> None:
    misspellings = read(folder / "misspellings-en.tsv")
    report_verdicts("English misspellings, even rows (tuned on)", misspellings[::2])
    report_verdicts("English misspellings, odd rows", misspellings[1::2])
    groups = defaultdict(list)
    for row in read(folder / "corrections-es.tsv"):
        seen = "also seen" if int(row["typed_seen_in_corrected_text"]) else "never seen"
        kind = "accent only" if row["accent_only"] == "1" else "other"
        name = f"Spanish corrections, {kind}, {seen} in corrected text"
        groups[name].append(row | {"language": "es", "answer": row["corrected"]})
    for name, rows in sorted(groups.items()):
        report_verdicts(name, rows)


def report_relations(folder: Path) -> None:
    groups = defaultdict(list)
    for row in read(folder / "relations-en.tsv"):
        groups[f"English {row['relation']}"].append({"answer": row["word"], "typed": row["other"]})
    for name, rows in sorted(groups.items()):
        report_verdicts(name, rows)


def report_cards(cards: list[Row]) -> None:
    report_verdicts("Cards, own answer", (card | {"typed": card["answer"]} for card in cards))
    # Word lists keep related words together, so the next card makes a hard wrong answer.
    following = list(pairwise(cards))[::20]
    report_verdicts("Every 20th card, the next card's answer", (
        card | {"typed": after["answer"]} for card, after in following
        if card["question"] != after["question"] and card["answer"] != after["answer"]
    ))  # fmt: skip
    by_prompt = defaultdict(list)
    for card in cards:
        by_prompt[card["language"], card["question"]].append(card)
    report_verdicts("Cards, another list's answer to the same prompt", (
        same[0] | {"typed": other["answer"]} for same in by_prompt.values() for other in same[1:]
    ))  # fmt: skip
    for size in (3, 10):
        lists = [cards[at : at + size] for at in range(0, len(cards), size)]
        found = [
            (detect_language([card["answer"] for card in cut]), cut[0]["language"])
            for cut in lists
            if len({card["language"] for card in cut}) == 1
        ]
        right = share(got == want for got, want in found)
        wrong = share(got not in (want, None) for got, want in found)
        print(f"Language of {size} cards: right {right}, wrong {wrong}")


@click.command(help=__doc__)
@click.argument("folder", type=FOLDER)
@click.option("--only", type=click.Choice(PARTS), multiple=True, help="Just these parts.")
@click.option("--misses", is_flag=True, help="List the cases with another verdict.")
@click.option(
    "--cases",
    "fresh",
    type=FILE,
    default=Path(__file__).with_name("grading-cases.tsv"),
    help="Further cases, with the columns of cases.tsv.",
)
def main(folder: Path, only: tuple[str, ...], misses: bool, fresh: Path) -> None:
    parts = only or PARTS
    cases, cards = read(folder / "cases.tsv"), read(folder / "cards.tsv")
    if "cases" in parts:
        report_cases("cases.tsv (tuned on)", cases, misses=misses, rules_only=False)
        report_cases(fresh.name, read(fresh), misses=misses, rules_only=False)
        report_cases(f"{fresh.name}, rules alone", read(fresh), misses=False, rules_only=True)
    if "spelling" in parts:
        report_spelling(folder)
    if "relations" in parts:
        report_relations(folder)
    if "cards" in parts:
        report_cards(cards)


if __name__ == "__main__":
    main()
