"""The command line before it does any work."""

from benchmarks.speed.rows import Row, Through, as_command, as_script
from benchmarks.usual.files import help_script


def _usages(output):
    return output.count(b"Usage:")


def rows(folder):
    ours = as_command(lambda _: ["--help"], _usages)
    usual = as_script(help_script, lambda _: ["--help"], _usages)
    yield Row("`--help`", Through.COMMAND, 1, "", ours, usual, "an empty click command", scales=[1])
