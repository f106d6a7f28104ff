"""The `clozebot` process: settings of the interpreter that a library must leave alone."""

import gc
import os
import sys

# Importing makes a million objects and no garbage. Python's default is to look every 700.
OBJECTS_BETWEEN_COLLECTIONS = 20_000
# LightGBM imports these if they are installed, which takes seconds. Only the paper's rankers and
# training need one.
UNUSED_IN_SERVING = ("sklearn", "pandas")
SERVING_COMMANDS = {"quiz", "distractors", "grade"}


def launch() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its idle threads spin, and slow the rest.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    arguments = sys.argv[1:]
    if SERVING_COMMANDS.intersection(arguments[:1]) and "paper" not in " ".join(arguments).lower():
        sys.modules.update(dict.fromkeys(UNUSED_IN_SERVING))  # type: ignore[arg-type]

    from bot.cli import main

    try:
        main(prog_name="clozebot")
    finally:
        gc.freeze()  # Or the interpreter would walk every object once more as it ends.


if __name__ == "__main__":
    launch()
