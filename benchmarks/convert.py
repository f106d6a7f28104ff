"""Time `clozebot convert` as a whole process: python benchmarks/convert.py [REPEATS]

Each format is read (to JSON Lines) and written (from CSV) at three sizes. Excel is also timed
beside the usual script, which uses openpyxl and checks nothing.
"""

import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from engine.formats.material import FILE_ORIGIN, Format, Item
from engine.formats.writing import write_material
from engine.items import Card, Distractor, Question

SIZES = (100, 2_000, 20_000)
REPEATS = int(sys.argv[1]) if sys.argv[1:] else 3
OPENPYXL = """
import json, sys, openpyxl
for prompt, answer in openpyxl.load_workbook(sys.argv[1], read_only=True).active.values:
    print(json.dumps({"prompt": prompt, "answer": answer}))
"""


def invented(count: int, *, choices: bool) -> list[Item]:
    rng = random.Random(count)

    def word() -> str:
        return "".join(rng.choices("abdefghiklmnoprstuäöüé", k=rng.randint(5, 11)))

    if not choices:
        return [Card(f"die {word()} {n}", f"{word()}, {word()}") for n in range(count)]
    return [
        Question(f"{word()} ____ {n}.", word(), (Distractor(word(), FILE_ORIGIN),))
        for n in range(count)
    ]


def timed(*arguments: str | Path) -> tuple[float, float]:
    """The least wall and processor seconds of a few runs."""
    walls, processors = [], []
    for _ in range(REPEATS):
        start, used = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
        walls.append(time.perf_counter() - start)
        processors.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used)
    return min(walls), min(processors)


def report(name: str, runs: list[tuple[float, float]]) -> None:
    times = "".join(f"{wall:9.2f} ({processor:.2f})" for wall, processor in runs)
    print(f"{name:20}{times}{runs[-1][0] / runs[-2][0]:9.1f}", flush=True)


def main() -> None:
    sizes = "".join(f"{size:16,}" for size in SIZES)
    print(f"{'wall (processor) s':20}{sizes}{'growth':>9}")
    with tempfile.TemporaryDirectory() as folder:

        def saved(format: Format, *, choices: bool = False) -> list[Path]:
            paths = [Path(folder, f"{size}-{choices}{format.suffix}") for size in SIZES]
            for size, path in zip(SIZES, paths, strict=True):
                items = invented(size, choices=choices)
                path.write_bytes(write_material(items, format, "Words").content)
            return paths

        def convert(paths: list[Path], to: Format) -> list[tuple[float, float]]:
            return [timed("-m", "bot", "convert", path, "--to", to) for path in paths]

        for format in Format:
            choices = format is Format.AIKEN
            if format is not Format.WORKSHEET:
                report(f"from {format}", convert(saved(format, choices=choices), Format.JSONL))
            if format is Format.XLSX:
                report("  with openpyxl", [timed("-c", OPENPYXL, path) for path in saved(format)])
            report(f"to {format}", convert(saved(Format.CSV, choices=choices), format))


if __name__ == "__main__":
    main()
