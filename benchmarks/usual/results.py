"""Results with pandas and matplotlib.

`answers` is a frame with the columns learner, item, response and mark.
"""

import io
import sqlite3
import sys
from contextlib import closing

_JOINED = """
FROM answers a JOIN items i ON i.id = a.item_id JOIN sets s ON s.id = i.set_id
JOIN attempts t ON t.id = a.attempt_id JOIN assignments g ON g.id = t.assignment_id
JOIN classes c ON c.id = g.class_id
JOIN members m ON m.class_id = c.id AND m.person_id = a.person_id
"""
_OF_A_SET = f"""
SELECT m.name AS learner, i.number AS item, a.response, a.verdict = 'correct' AS mark
{_JOINED} WHERE s.name = ? AND a.purpose = 'first'
"""
_LOG = f"""
SELECT s.name AS "set", i.prompt AS item, m.name AS learner, a.response, a.verdict,
  a.verdict = 'correct' AS mark, i.answer AS key, i.form, c.name AS class, t.mode, a.purpose,
  a.shown_options, a.hinted, a.judge_version, i.void, a.shown_at, a.answered_at, s.id AS set_id,
  i.id AS item_id, i.version, m.id AS learner_id
{_JOINED} ORDER BY a.id
"""
_OPTIONS = """
SELECT s.name AS "set", i.prompt AS item, o.text AS option, o.is_key, o.origin, o.id, o.item_id
FROM options o JOIN items i ON i.id = o.item_id JOIN sets s ON s.id = i.set_id
"""


def frame(answers):
    import pandas

    return pandas.DataFrame(answers, columns=["learner", "item", "response", "mark"])


def _query(file, query, *values):
    import pandas

    with closing(sqlite3.connect(file)) as database:
        return pandas.read_sql_query(query, database, params=values)


def answers_to(file, set_name):
    return _query(file, _OF_A_SET, set_name)


def marks(answers):
    return answers.pivot(index="learner", columns="item", values="mark")


def figures(answers):
    """Facility and discrimination by item, hardest first; each response's rate; and alpha."""
    import pandas

    table = marks(answers)
    totals, length = table.sum(axis=1), table.shape[1]
    rest = table.rsub(totals, axis=0)
    items = pandas.DataFrame({"facility": table.mean(), "discrimination": table.corrwith(rest)})
    rates = answers.groupby("item").response.value_counts(normalize=True)
    alpha = length / (length - 1) * (1 - table.var().sum() / totals.var())
    return items.sort_values("facility"), rates, alpha


def chart(items, rates):
    from matplotlib.figure import Figure

    figure, stream = Figure(figsize=(9, 12)), io.BytesIO()
    for axes, item in zip(figure.subplots(3), items.index, strict=False):
        axes.bar_label(axes.barh(rates[item].index, rates[item]), fmt="{:.0%}")
        axes.set_title(f"Question {item}")
    figure.savefig(stream, format="png")
    return stream.getvalue()


def gradebook(answers):
    table = marks(answers)
    return table.assign(total=table.sum(axis=1))


def workbook(book):
    stream = io.BytesIO()
    book.to_excel(stream, engine="openpyxl")
    return stream.getvalue()


def page(items, rates, book):
    return "".join(table.to_html() for table in (items, rates.to_frame(), book)).encode()


def answers_script(file):
    _query(file, _LOG).to_csv(sys.stdout, index=False)


def options_script(file):
    options = _query(file, _OPTIONS)
    picks = _query(file, "SELECT option_id FROM answers WHERE purpose = 'first'").option_id
    options["picks"] = options.id.map(picks.value_counts()).fillna(0)
    options["shown"] = options.groupby("item_id").picks.transform("sum")
    options.assign(rate=options.picks / options.shown).to_csv(sys.stdout, index=False)


def copy_script(file, copy):
    with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)
