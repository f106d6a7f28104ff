import gzip

import pytest

from engine.distractors.paper.probase import Probase
from engine.errors import InputError
from engine.language.english.lexicon import Pos

CLEAN = "fruit\tapple\t6\nfruit\tpear\t2\ncompany\tapple\t2\n"


def imported(tmp_path, content, name="isa.tsv"):
    path = tmp_path / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return Probase(path)


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (CLEAN, "isa.tsv"),
        (gzip.compress(CLEAN.encode()), "isa.tsv.gz"),
        ("\ufeff" + CLEAN.replace("\n", "\r\n\r\n"), "windows.txt"),
        ("Export 2024\nconcept\tinstance\tcount\n" + CLEAN, "titled.tsv"),
        ("Fruit\tApple\t4\nfruit \tapple\t2\t\nfruit\tpear\t2\ncompany\tapple\t2", "twice.tsv"),
        (CLEAN + "fruit\t \t50\n \tapple\t9\nfruit\tplum\t0\n", "noisy.tsv"),
    ],
    ids=lambda value: value if "." in str(value)[-4:] else "",
)
def test_counts_become_priors_and_typicality(tmp_path, content, name):
    base = imported(tmp_path, content, name)
    assert base.priors("Apples", Pos.NOUN) == {"fruit": 0.75, "company": 0.25}
    assert base.concept("fruit").typicality == {"apple": 0.75, "pear": 0.25}


def test_a_key_keeps_its_twenty_likeliest_concepts(tmp_path):
    base = imported(tmp_path, "".join(f"kind {n}\tapple\t{n}\n" for n in range(1, 31)))
    assert set(base.priors("apple", Pos.NOUN)) == {f"kind {n}" for n in range(11, 31)}


def test_typicality_counts_the_instances_that_are_not_read(tmp_path):
    rows = "".join(f"fruit\tsort {n}\t1\n" for n in range(900))
    concept = imported(tmp_path, rows + "fruit\tapple\t100\n").concept("fruit")
    assert len(concept.typicality) == 200
    assert concept.typicality["apple"] == 0.1


def test_a_file_is_imported_once_and_again_when_it_changes(tmp_path):
    index = imported(tmp_path, CLEAN).index
    assert Probase(tmp_path / "isa.tsv").index == index
    assert imported(tmp_path, "tree\tapple\t1\n").priors("apple", Pos.NOUN) == {"tree": 1}


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (CLEAN + "fruit\tplum\n", "isa.tsv", "Line 4 .* tabs"),
        (CLEAN + "fruit\tplum\t-3\n", "isa.tsv", "Line 4 .* whole"),
        (CLEAN + "fruit\tplum\t" + "9" * 30, "isa.tsv", "Line 4 .* too large"),
        (CLEAN + "x" * 50_000 + "\tplum\t1\n", "isa.tsv", "Line 4"),
        ("fruit\tplum\t1.5\n" + CLEAN, "isa.tsv", "Line 1 .* whole"),
        (CLEAN.replace("\t", ","), "isa.csv", "tabs"),
        ("\n", "isa.tsv", "no rows"),
        ("fruit\t\t6\n", "isa.tsv", "no rows"),
        (CLEAN.encode("utf-16"), "isa.tsv", "UTF-8"),
        (gzip.compress(CLEAN.encode())[:-9], "isa.tsv.gz", "Cannot read"),
    ],
    ids=range(10),
)
def test_a_faulty_file_is_refused_and_leaves_no_index(
    tmp_path, scratch_cache, content, name, cause
):
    with pytest.raises(InputError, match=cause):
        imported(tmp_path, content, name)
    assert not list(scratch_cache.glob("*.partial/*.sqlite"))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match="absent"):
        Probase(tmp_path / "absent.tsv")
