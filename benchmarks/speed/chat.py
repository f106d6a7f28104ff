"""Each feature through chat: from a message or a press to the reply that ends the job."""

import asyncio
import re
from contextlib import AsyncExitStack
from functools import cache, partial
from itertools import count

from benchmarks.crowd import QUESTION, Crowd
from benchmarks.school import ITEMS
from benchmarks.speed import files, inputs, judging, questions, results
from benchmarks.speed.inputs import TEXT_GAPS, TEXT_WORDS
from benchmarks.speed.results import LEARNERS
from benchmarks.speed.rows import Row, Through, exactly, nearly_all
from benchmarks.speed.stages import ANSWERED, Clozebot, Stock
from benchmarks.timing import until_idle
from engine import Card, write_items

ANSWERS_EACH = 3
VERDICT_SIGNS = "✅✏❌🤷"
STOCK = "stock bot"


async def launch(stage, learners):
    return stage.launch, len(stage.teacher.received)


async def _write(stage, text):
    return await stage.upload(stage.new_name(), "txt", text.encode())


async def quiz(stage, words):
    if words == TEXT_WORDS:
        await _write(stage, inputs.WARM_UP)
    return await stage.timed(_write(stage, inputs.text(words)))


async def options(stage, gaps):
    if gaps == TEXT_GAPS:
        await _write(stage, inputs.WARM_UP)
    return await stage.timed(_write(stage, inputs.marked_text(gaps)))


async def paste(stage, cards):
    return await stage.timed(stage.paste(stage.new_name(), inputs.cards(cards)))


async def upload(format, stage, cards):
    stage = await stage.of_a_colleague()
    return await stage.timed(stage.upload(stage.new_name(), format, files.content(format, cards)))


async def export(format, stage, cards):
    stage = await stage.of_a_colleague()
    name = stage.new_name()
    await stage.upload(name, "csv", files.content("csv", cards))
    cost, file = await stage.timed(stage.download(lambda: stage.ask_export(name, format), format))
    return cost, files.items_in(file)


async def push(stage, learners):
    name = stage.new_name()
    await stage.paste(name, inputs.cards(ITEMS))
    return await stage.timed(stage.push(name))


async def picks(stage, answers):
    """The whole class answers at once, and each learner goes on as soon as their reply comes."""
    allowed = 1  # to warm up

    def ready(learner):
        if len(learner.given) < allowed:
            learner.answer()

    async def answer_on():
        for learner in crowd.learners.values():
            ready(learner)
        await stage.until(lambda: len(crowd.waits) == allowed * stage.learners)

    crowd = Crowd(stage.api, stage.learners, stage.open_work, ready)
    crowd.begin()
    await stage.until(lambda: len(crowd.waits) == stage.learners)
    allowed, before = allowed + ANSWERS_EACH, stage.picks_stored()
    cost, _ = await stage.timed(answer_on())
    stage.api.watchers.remove(crowd.watch)
    return cost, stage.picks_stored() - before


async def _type_answers(stage, count):
    """One learner, one answer after another."""
    english = [case for case in inputs.typed_cases() if case["language"] == "en"]
    usable = {case["question"]: case for case in english if case["question"] and case["typed"]}
    cases = {case["question"]: case for case in inputs.portion([*usable.values()], count)}
    cards = [Card(prompt, case["answer"]) for prompt, case in cases.items()]
    name, learner = stage.new_name(), stage.learner
    await stage.upload(name, "csv", write_items(cards, "csv").content)
    await stage.push(name)

    def next_screen(message):
        return QUESTION.search(message.text) or "🏁" in message.text

    async def answer_all(question):
        before = len(learner.messages)
        for _ in cases:
            send = partial(learner.send, cases[question[2]]["typed"])
            question = await stage.reply(learner, send, next_screen)
        return sum(m.from_bot and m.text[0] in VERDICT_SIGNS for m in learner.messages[before:])

    first = await stage.reply(learner, lambda: stage.begin_pushed(name), next_screen)
    return await stage.timed(answer_all(first))


async def typed(stage, answers):
    if answers < 10:
        await _type_answers(stage, answers // 5)
    return await _type_answers(stage, answers)


async def stats(stage, learners):
    ask, finished = (
        partial(stage.teacher.send, f"/stats {ANSWERED}"),
        re.compile(r"(\d+) of .*fini"),
    )
    cost, found = await stage.timed(
        stage.reply(stage.teacher, ask, lambda m: finished.search(m.text))
    )
    return cost, int(found[1]) * results.pictures(stage.teacher.received[-2].file.content)


async def gradebook(stage, learners):
    cost, file = await stage.timed(stage.download(stage.ask_gradebook, "xlsx", "csv"))
    return cost, results.learners_in_workbook(file)


async def report(stage, learners):
    cost, file = await stage.timed(stage.download(stage.ask_report, "html"))
    return cost, results.learners_on_page(file)


async def practice(stage, answers):
    """The first call, which works out from the learner's answers when each item is due."""
    ask = partial(stage.learner.send, "/practice")
    cost, _ = await stage.timed(stage.reply(stage.learner, ask, lambda m: QUESTION.search(m.text)))
    return cost, stage.look_up("SELECT count(*) FROM memories")


async def progress(stage, answers):
    ask = partial(stage.learner.send, "/progress")
    return await stage.timed(stage.reply(stage.learner, ask, lambda m: m.text.count("📈")))


def rows(folder):
    with asyncio.Runner() as runner:
        running = AsyncExitStack()
        try:
            yield from _rows(folder, runner.run, running)
        finally:
            runner.run(running.aclose())


def _rows(folder, run, running):
    databases = (folder / f"{number}.db" for number in count())

    @cache
    def stage_of(kind, learners, sets=1):
        set_up = kind.set_up(next(databases), learners, sets, worker=learners == LEARNERS)
        stage = run(running.enter_async_context(set_up))
        run(until_idle(stage.pid))
        return stage

    def row(job, size, unit, act, usual_name=STOCK, class_size=lambda _: LEARNERS, **more):
        def way(kind, size):
            return run(act(stage_of(kind, class_size(size)), size))

        ours, usual = partial(way, Clozebot), partial(way, Stock)
        return Row(job, Through.CHAT, size, unit, ours, usual, usual_name, **more)

    def at_first(job, unit, act, usual_name, worker, **more):
        async def way(kind, learners):
            async with kind.set_up(next(databases), learners, worker=worker) as stage:
                return await act(stage, learners)

        ways = (lambda size, kind=kind: run(way(kind, size)) for kind in (Clozebot, Stock))
        return Row(job, Through.CHAT, LEARNERS, unit, *ways, usual_name, remembers=True, **more)

    job = "Start-up, to the first reply"
    yield at_first(job, "learners", launch, STOCK, worker=True, expected=exactly(1))

    with_model = partial(row, usual_name=f"{STOCK}, {questions.FILL_MASK}", remembers=True)
    yield with_model(questions.QUIZ, TEXT_WORDS, "words", quiz, expected=exactly(10))
    yield with_model(questions.OPTIONS, TEXT_GAPS, "gaps", options, expected=nearly_all)
    usual_name = f"{STOCK}, {judging.BERT_PASS}"
    yield with_model(judging.JOB, 5, "answers", typed, usual_name=usual_name)

    yield row("Read a pasted list", 10, "cards", paste)
    for verb, act, formats in (("Read", upload, files.READ), ("Write", export, files.WRITTEN)):
        for format in ("csv", "xlsx", "apkg"):
            label, library = formats[format]
            job = f"{verb} {label}"
            yield row(job, files.ITEMS, "cards", partial(act, format), f"{STOCK}, {library}")

    of_a_class = partial(row, class_size=lambda learners: learners)
    yield of_a_class("Push", LEARNERS, "learners", push)
    yield row(
        "Picked answers",
        LEARNERS * ANSWERS_EACH,
        f"answers by {LEARNERS} learners",
        picks,
        class_size=lambda answers: answers // ANSWERS_EACH,
        remembers=True,
    )
    charting, job = "pandas, matplotlib", "`/stats`, the first after start-up"
    yield at_first(job, results.UNIT, stats, f"{STOCK}, {charting}", worker=False, scales=[1])
    for job, act, libraries in (
        ("`/stats`", stats, charting),
        (results.GRADEBOOK, gradebook, "pandas, openpyxl"),
        (results.REPORT, report, "pandas"),
    ):
        yield of_a_class(job, LEARNERS, results.UNIT, act, f"{STOCK}, {libraries}")

    def of_a_learner(job, act, **more):
        def way(answers):
            return run(act(stage_of(Clozebot, 1, answers // ITEMS), answers))

        return Row(job, Through.CHAT, 10 * ITEMS, "earlier answers", way, **more)

    yield of_a_learner("`/practice`, the first time", practice, remembers=True)
    yield of_a_learner("`/progress`", progress, expected=exactly(1))
