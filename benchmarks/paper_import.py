"""Time and memory to import a synthetic file in Probase's layout, and to look a key up in it.

It needs 200 bytes of temporary disk space for each row.
"""

import os
import tempfile
from pathlib import Path

import click
import numpy as np

from benchmarks.timing import call, peak_megabytes
from engine.distractors.paper.probase import Probase
from engine.language.english.lexicon import Pos

BATCH = 50_000
KEYS = 200


def write_rows(path: Path, rows: int) -> None:
    """Unsorted and long-tailed: a few concepts have most instances, and most counts are 1."""
    random = np.random.default_rng(0)
    with path.open("w", encoding="utf-8") as file:
        for start in range(0, rows, BATCH):
            size = min(BATCH, rows - start)
            concepts = (rows / 6 * random.random(size) ** 4).astype(int).tolist()
            instances = (rows / 2.5 * random.random(size) ** 2).astype(int).tolist()
            counts = np.minimum(random.zipf(2.2, size), 10**6).tolist()
            file.writelines(
                f"some concept {concept}\tinstance {instance}\t{count}\n"
                for concept, instance, count in zip(concepts, instances, counts, strict=True)
            )


def look_up(base: Probase) -> None:
    for key in range(KEYS):  # The lowest numbers have the most concepts.
        for concept in base.priors(f"instance {key}", Pos.NAME):
            base.concept(concept)


@click.command(help=__doc__)
@click.option("--rows", default=33_000_000)
def main(rows: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["CLOZEBOT_CACHE_DIR"] = scratch
        source = Path(scratch) / "isa.tsv"
        write_rows(source, rows)
        before = peak_megabytes()
        importing, base = call(Probase, source)
        print(f"{rows:,} rows, {source.stat().st_size / 1e6:,.0f} MB")
        print(f"Import: {importing.processor:.0f} s of CPU")
        print(f"Peak memory: {before:.0f} MB before, {peak_megabytes():.0f} MB after")
        print(f"Index: {base.index.stat().st_size / 1e6:,.0f} MB")
        spent = call(look_up, base)[0].processor / KEYS
        print(f"A key's concepts and their instances: {1000 * spent:.1f} ms of CPU")


if __name__ == "__main__":
    main()
