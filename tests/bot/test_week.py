"""A teacher's week with three classes of 30 simulated learners, over a change of the clocks."""

import csv
import io
from collections import Counter
from datetime import datetime
from random import Random
from zoneinfo import ZoneInfo

from tests.bot.school import ANIMALS, RIVERS, code_in


def berlin(day, hour, minute=0):
    return datetime(2031, 3, day, hour, minute, tzinfo=ZoneInfo("Europe/Berlin"))


async def together(school, learners, act):
    school.wait(seconds=5)
    for learner in learners:
        act(learner)
    await school.settle()


def who_heard(learners, phrase):
    return [learner for learner in learners if phrase in learner.last.text]


async def test_a_week(school, teacher):
    random = Random(31)
    await school.go_to(berlin(25, 15))  # A Tuesday. The clocks go forward on Sunday the 30th.
    await teacher.say("/settings")
    await teacher.tap("Time zone")
    await teacher.say("Berlin")
    learners, names = [], {}
    for name in ("8a", "8b", "8c"):
        code = code_in(await teacher.say(f"/newclass {name}"))
        joining = [school.user() for _ in range(30)]
        names.update({learner: f"Learner {name} {n}" for n, learner in enumerate(joining)})
        await together(school, joining, lambda it, code=code: it.phone.send(f"/start {code}"))
        await together(school, joining, lambda it: it.phone.send(names[it]))
        learners += joining

    await school.add_questions()
    await teacher.say(ANIMALS)
    await teacher.say("/push Rivers to 8a, 8b and 8c due fri 23:00")
    await teacher.say("/push Animals to 8a, 8b, 8c as test from mon 8:00 due mon 9:00")
    assert who_heard(learners, "Due Fri 28 Mar, 23:00") == learners

    # Wednesday: most do the homework. Nobody falls for the last option.
    await school.go_to(berlin(26, 16))
    keen, idle = learners[:80], learners[80:]
    await together(school, keen, lambda it: it.phone.press(it.last, "Start"))
    picks = []
    for number, (_, *options) in enumerate(RIVERS):
        weights = [2, 5, 1, 0] if number == 1 else [8, 1, 1, 0]
        chosen = {learner: random.choices(options, weights)[0] for learner in keen}
        await together(school, keen, lambda it, chosen=chosen: it.phone.press(it.last, chosen[it]))
        picks.append(Counter(chosen.values()))
        if number == 0:
            await school.restart()

    # A day before the deadline it would be night, so the reminder comes that evening.
    idle[0].phone.block()
    await school.go_to(berlin(27, 18, 59))
    assert who_heard(learners, "not finished") == []
    await school.go_to(berlin(27, 19))
    assert who_heard(learners, "not finished") == idle[1:]
    idle[0].phone.unblock()

    await school.go_to(berlin(29, 10))
    stats = await teacher.say("/stats Rivers")
    assert teacher.phone.received[-2].file.content.startswith(b"\x89PNG")
    assert "80 of 90 learners finished" in stats.text
    right, spoon = picks[1]["bridge"], picks[1]["spoon"]
    assert f"To reteach\n2. bridge: {right} of 80 right; {spoon} said “spoon”" in stats.text
    for counts in picks:
        assert all(f"{option}: {n} ({n / 80:.0%})" in stats.text for option, n in counts.items())
    assert b"old stone" in (await teacher.tap("Report", stats)).file.content
    await teacher.tap("Figures", stats)
    assert "Cronbach’s alpha" in stats.text
    await teacher.tap("Back", stats)
    await teacher.tap("Flags", stats)
    assert "Nobody picks “cloud”" in stats.text
    await teacher.tap("Replace “cloud”", stats)
    assert "“cloud” is out" in teacher.toast
    assert "cloud" not in stats.text

    # Monday, 8:00 summer time.
    await school.restart()
    await school.go_to(berlin(31, 7, 59))
    assert who_heard(learners, "A test") == []
    await school.go_to(berlin(31, 8))
    assert who_heard(learners, "A test") == learners
    await together(school, learners, lambda it: it.phone.press(it.last, "Start"))
    scores = Counter()
    for key in ("the dog", "the cat", "the horse"):
        typed = {learner: key if random.random() < 0.7 else "the tree" for learner in learners}
        await together(school, learners, lambda it, typed=typed: it.phone.send(typed[it]))
        scores.update({learner: int(typed[learner] == key) for learner in learners})
    assert who_heard(learners, "handed in") == learners
    await school.go_to(berlin(31, 9))
    assert all(f"Animals: {scores[learner]} of 3" in learner.last.text for learner in learners)

    await teacher.say("/stats Animals")
    book = (await teacher.tap("Gradebook")).file.content.decode("utf-8-sig")
    totals = {row["Learner"]: float(row["Total"]) for row in csv.DictReader(io.StringIO(book))}
    assert totals == {names[learner]: scores[learner] for learner in learners}
    await together(school, learners, lambda it: it.phone.send("/practice"))
    assert all("Practice · 1 of" in it.last.text for it in learners if scores[it] < 3)


async def test_a_class_of_500_and_a_set_of_2000_break_no_limit(school, teacher):
    code = code_in(await teacher.say("/newclass Year"))
    learners = [school.user() for _ in range(500)]
    await together(school, learners, lambda it: it.phone.send(f"/start {code}"))
    await together(school, learners, lambda it: it.phone.send(f"{'🙂' * 50} {it.phone.user_id}"))
    await teacher.say("/vocab Many\n" + "\n".join(f"Wort {n} = word {n}" for n in range(2000)))
    school.wait(seconds=3)
    await school.settle()
    assert "Many · 2,000 cards" in teacher.last.text
    assert "31. Wort 30 → word 30" in (await teacher.tap("Page 2")).text
    await teacher.tap("Push to Year")
    assert who_heard(learners, "2,000 questions") == learners
    assert "2 of 2000" in (await learners[0].take("word 0")).text
    assert "499 not started" in (await teacher.taps("Who has finished", "Page 2")).text
    assert "1 of 1 right" in (await teacher.tap("Results")).text
    assert {call.status for call in school.api.calls} == {200}
