"""The harness of `make bench`. Nothing here depends on how long anything takes."""

from benchmarks.speed import files
from benchmarks.speed.rows import Measured, Row, Through, in_library, measure
from benchmarks.speed.table import table
from benchmarks.timing import Cost


def test_a_picked_row_is_timed_both_ways_at_both_sizes():
    told = []
    (row,) = measure(files.rows, ["read moodle library"], told.append)
    assert told == [row]
    assert row.name == "Read Moodle XML, library"
    assert [len(list(filter(None, pair))) for pair in row.costs] == [2, 2]


def test_a_command_is_timed_with_its_memory():
    (row,) = measure(files.rows, ["read aiken command"], lambda _: None)
    assert [ours.peak > 2**20 for ours, _ in row.costs] == [True, True]


def test_a_row_whose_work_gives_too_little_fails(capsys):
    def group(folder):
        yield Row("Half", Through.LIBRARY, 4, "", in_library(lambda: lambda n: range(n // 2), int))

    (row,) = measure(group, [], lambda _: None)
    assert row.costs == []
    assert "clozebot gave 2 at size 4" in capsys.readouterr().err


def test_a_ratio_under_two_is_a_miss():
    costs = [(Cost(0.01, 9), Cost(0.05, 9)), (Cost(2, 9, 2**26), Cost(3, 9))]
    *_, line = table([Measured("Job", Through.CHAT, "3 cards", "pandas", costs)], "seconds")
    assert line == (
        "| Job | chat | 3 cards | pandas | 10 ms | 50 ms | 5.0× "
        "| 2.0 s, 64 MB | 3.0 s | 1.50× **miss** |"
    )
