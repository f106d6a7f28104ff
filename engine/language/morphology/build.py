"""Index one language's forms: `python -m engine.language.morphology.build LANGUAGE FOLDER`."""

import sys
from collections import defaultdict
from importlib import import_module
from pathlib import Path

from marisa_trie import BytesTrie
from wordfreq import zipf_frequency

from engine.language.morphology import MODULES
from engine.language.morphology.shares import Row


def build(language: str, folder: Path) -> None:
    readings: defaultdict[tuple[str, str, str], list[Row]] = defaultdict(list)
    for row in import_module(f"engine.language.morphology.{MODULES[language]}").rows():
        readings[row.form, row.lemma, row.pos].append(row)
    entries = []
    for (form, lemma, pos), rows in readings.items():
        cells, share = " ".join(sorted({row.cell for row in rows})), sum(row.share for row in rows)
        line = f"{form}\t{lemma}\t{pos}\t{cells}\t{share:.2f}\t{zipf_frequency(form, language)}"
        entries.append((form.lower(), line.encode()))
    BytesTrie(entries).save(str(folder / "forms.marisa"))
    forms = {(lemma, form.encode()) for form, lemma, _ in readings}
    BytesTrie(forms).save(str(folder / "lemmas.marisa"))


if __name__ == "__main__":
    build(sys.argv[1], Path(sys.argv[2]))
