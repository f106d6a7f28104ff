"""What a card's answer stands for, as teachers and textbooks write it.

    answer = entry {(";" | "=" | ",") entry}
    entry  = piece {["/"] piece}
    piece  = word {ending} | "(" answer ")" | label

`tokens` finds the pieces, `endings` and `slashes` write an entry out, and `forms` joins them up.
"""

from engine.language.notation.forms import Form, read_forms

__all__ = ["Form", "read_forms"]
