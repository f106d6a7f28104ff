"""A teacher reads a set's results, for one class or for all together."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.chat.buttons import Action, back, button, ticked
from bot.chat.handlers.items import item_button
from bot.chat.handlers.preview import choose_set, class_sets
from bot.chat.pages import Screen, bold, lines, menu, menu_arrows, on_page, paged
from bot.chat.reports import apart
from bot.chat.routes import on_button, on_command
from bot.chat.stats_blocks import item_block, reteach
from bot.chat.turn import Turn
from bot.chat.words import figure, html, language, learners, plain, shorten, translate
from bot.classroom import results
from bot.classroom.names import by_name, name_key
from bot.store import answers, material, polls, work
from bot.store.tables.material import Item, ItemSet
from bot.store.tables.work import Assignment
from engine.errors import InputError
from engine.reports.gradebook import Gradebook, gradebook_csv, gradebook_xlsx
from engine.reports.labels import to_reteach
from engine.sentences import sentence
from engine.statistics.figures import SetFigures
from engine.statistics.flags import Flag

POOLED = 0


async def _visible_sets(turn: Turn) -> list[ItemSet]:
    shared = (a.item_set for a in await work.assignments(turn.session, turn.person.id))
    return list(dict.fromkeys([*await class_sets(turn), *shared]))


@on_command("stats")
async def stats_command(turn: Turn, words: str) -> None:
    sets = await _visible_sets(turn)
    begun = [each for each in sets if name_key(each.name).startswith(name_key(words))]
    only = begun[0] if len(begun) == 1 and words.strip() else None
    if item_set := by_name(sets).get(name_key(words), only):
        await stats(turn, item_set.id, POOLED)
    else:
        choose_set(turn, sets, words, 0, Action.STATS_SETS, Action.STATS)


@on_button(Action.STATS_SETS)
async def set_page(turn: Turn, page: int) -> None:
    choose_set(turn, await _visible_sets(turn), "", page, Action.STATS_SETS, Action.STATS)


async def _given(turn: Turn, set_id: int, class_id: int) -> tuple[ItemSet, list[Assignment], str]:
    """The set, its assignments that the teacher may see, and a title for them."""
    item_set = await turn.taught_set(set_id)
    given = await work.assignments(turn.session, turn.person.id, set_id, class_id)
    names = sorted({assignment.school_class.name for assignment in given})
    title = " · ".join(filter(None, [item_set.name, shorten(", ".join(names), 60)]))
    return item_set, [assignment for assignment in given if assignment.opened], title


def _flagged(figures: SetFigures) -> list[tuple[int, str, Flag]]:
    """Item id, option and flag; likely second right answers first."""
    found = [
        (each.item.id, response.text, response.flag)
        for each in figures.items
        for response in each.responses
        if response.flag and each.item.options
    ]
    return sorted(found, key=lambda entry: entry[2] is not Flag.STRONGEST)


async def _results_screen(
    turn: Turn, set_id: int, class_id: int, page: int
) -> tuple[Screen, SetFigures, str]:
    item_set, given, title = await _given(turn, set_id, class_id)
    figures = await results.figures(turn.session, given)
    is_owner = item_set.owner_id == turn.person.id
    has_polls = is_owner and await polls.of_set(turn.session, set_id)
    in_groups = [button(plain("📊 Poll results"), Action.POLL_RESULTS, set_id, 0)] * bool(has_polls)
    if not given:
        text = html("No class has been given <b>{name}</b> yet.", name=item_set.name)
        push = [button(plain("📤 Push to a class"), Action.PLAN, set_id, 0)] * is_owner
        return Screen(text, [push, in_groups]), figures, title
    finished, everyone = await results.completion(turn.session, given)
    heading = lines(
        html(
            "📊 <b>{title}</b> · {finished} of {learners} finished",
            title=title,
            finished=finished,
            learners=learners(everyone),
        ),
        "\n" + reteach(figures) + "\n" if page == 0 and to_reteach(figures) else "",
        html(
            "Hardest first. After each option: its picks, and its distracting rate "
            "(picks ÷ first attempts)."
        )
        if figures.hardest
        else html("Nobody has answered yet."),
        html("<i>Small sample: read the percentages with care.</i>")
        if figures.hardest and figures.small
        else "",
    )
    blocks = [item_block(each, in_full=False) for each in figures.hardest]
    here, flags = (set_id, class_id), len(_flagged(figures))
    fixes = [button(plain("🔧 Correct"), Action.CORRECT, set_id, 0)] * is_owner
    if flags and is_owner:
        fixes.append(button(plain("🚩 Flags ({count})", count=flags), Action.FLAGS, *here, 0))
    if await answers.has_undecided(turn.session, [a.id for a in given]):
        fixes.append(button(plain("🙋 Review"), Action.REVIEW))
    if any(each.item.options for each in figures.items):
        fixes.append(button(plain("🔬 Study"), Action.STUDY, set_id))
    screen = paged(heading, blocks, page, Action.STATS_PAGE, *here).plus(
        [
            button(plain("👥 Learners"), Action.ASSIGNMENTS, *here, 0),
            button(plain("🔢 Figures"), Action.FIGURES, *here, 0),
            button(plain("🏫 Class"), Action.STATS_CLASSES, *here, 0),
        ],
        [
            button(plain("📗 Gradebook"), Action.GRADEBOOK, *here),
            button(plain("📄 Report"), Action.REPORT, *here),
            button(plain("🔄 Refresh"), Action.STATS, *here),
        ],
        fixes,
        in_groups,
    )
    return screen, figures, title


@on_button(Action.STATS)
@apart
async def stats(turn: Turn, set_id: int, class_id: int) -> None:
    from engine.reports.chart import reteach_chart  # Pillow loads only once it is needed.

    screen, figures, title = await _results_screen(turn, set_id, class_id, 0)
    if figures.hardest:
        turn.send_file("reteach.png", reteach_chart(title, figures, translate))
    turn.say(screen)


@on_button(Action.STATS_PAGE)
@apart
async def stats_page(turn: Turn, set_id: int, class_id: int, page: int) -> None:
    screen, _, _ = await _results_screen(turn, set_id, class_id, page)
    turn.show(screen)


@on_button(Action.STATS_CLASSES)
async def choose_class(turn: Turn, set_id: int, class_id: int, page: int) -> None:
    _, given, _ = await _given(turn, set_id, POOLED)
    names = {POOLED: plain("All together")} | {a.class_id: a.school_class.name for a in given}
    choices = [
        button(ticked(name, each == class_id), Action.STATS, set_id, each)
        for each, name in names.items()
    ]
    screen = menu(html("Whose results?"), choices, page, Action.STATS_CLASSES, set_id, class_id)
    turn.show(screen.plus(back(Action.STATS_PAGE, set_id, class_id, 0)))


@on_button(Action.FIGURES)
@apart
async def all_figures(turn: Turn, set_id: int, class_id: int, page: int) -> None:
    _, given, title = await _given(turn, set_id, class_id)
    figures = await results.figures(turn.session, given)
    alpha = "–" if figures.alpha is None else figure(figures.alpha)
    heading = lines(
        "🔢 " + bold(title),
        html("Cronbach’s alpha: {alpha}", alpha=alpha)
        + (f" ({plain('small sample')})" if figures.small_alpha else ""),
        html(
            "Facility is the mean mark. Discrimination is how well an item agrees with the rest, "
            "from −1 to 1. In [brackets]: the rate’s 95% interval."
        ),
    )
    blocks = [item_block(each, in_full=True) for each in figures.hardest]
    screen = paged(heading, blocks, page, Action.FIGURES, set_id, class_id)
    turn.show(screen.plus(back(Action.STATS_PAGE, set_id, class_id, 0)))


@on_button(Action.FLAGS)
@apart
async def flags(turn: Turn, set_id: int, class_id: int, page: int) -> None:
    await turn.class_set(set_id)
    _, given, _ = await _given(turn, set_id, class_id)
    found = _flagged(await results.figures(turn.session, given))
    notes, rows = [], []
    for item_id, text, flag in on_page(found, page):
        item = await turn.session.get_one(Item, item_id)
        named = {"number": item.number, "option": text, "answer": shorten(item.answer, 60)}
        if flag is Flag.STRONGEST:
            notes.append(
                html(
                    "{number}. Your strongest learners pick “{option}” over “{answer}”. "
                    "Is it right too?",
                    **named,
                )
            )
            option = next(option for option in item.offered if option.text == text)
            rows.append(
                [
                    button(
                        plain("✅ {number}. Accept “{option}”", **named),
                        Action.ALSO_RIGHT,
                        item_id,
                        option.id,
                        True,
                    )
                ]
            )
            continue
        notes.append(html("{number}. Nobody picks “{option}”.", **named))
        latest = await material.latest_version(turn.session, item)
        for option in latest.offered if latest else []:
            if option.text == text:
                rows.append(
                    [
                        button(
                            plain("🔄 {number}. Replace “{option}”", **named),
                            Action.TOO_EASY,
                            option.item_id,
                            option.id,
                        )
                    ]
                )
    more = menu_arrows(len(found), page, Action.FLAGS, set_id, class_id)
    message = lines(*notes) or html("Nothing is flagged.")
    turn.show(Screen(message, [*rows, more, back(Action.STATS_PAGE, set_id, class_id, 0)]))


@on_button(Action.CORRECT)
async def choose_item(turn: Turn, set_id: int, page: int) -> None:
    await turn.class_set(set_id)
    _, given, _ = await _given(turn, set_id, POOLED)
    choices = [item_button(item) for item in await results.items_given(turn.session, given)]
    screen = menu(html("Which one needs correcting?"), choices, page, Action.CORRECT, set_id)
    turn.show(screen.plus(back(Action.STATS_PAGE, set_id, POOLED, 0)))


def _send_gradebook(turn: Turn, name: str, book: Gradebook) -> None:
    turn.send_file(f"{name}.xlsx", gradebook_xlsx(book, translate))
    turn.send_file(f"{name}.csv", gradebook_csv(book, translate, language()))


def _check_any(given: Sequence[Assignment]) -> None:
    if not given:
        raise InputError(sentence("There are no results yet."))


@on_button(Action.GRADEBOOK)
@apart
async def gradebook(turn: Turn, set_id: int, class_id: int) -> None:
    item_set, given, _ = await _given(turn, set_id, class_id)
    _check_any(given)
    _send_gradebook(turn, item_set.name, await results.set_gradebook(turn.session, given))


@on_button(Action.CLASS_GRADEBOOK)
@apart
async def class_gradebook(turn: Turn, class_id: int) -> None:
    school_class = await turn.school_class(class_id)
    pushed = await work.assignments(turn.session, turn.person.id, class_id=class_id)
    given = [assignment for assignment in pushed if assignment.opened]
    _check_any(given)
    _send_gradebook(turn, school_class.name, await results.class_gradebook(turn.session, given))


@on_button(Action.REPORT)
@apart
async def report(turn: Turn, set_id: int, class_id: int) -> None:
    from engine.reports.page import report_page

    item_set, given, title = await _given(turn, set_id, class_id)
    _check_any(given)
    figures, book = (
        await results.figures(turn.session, given),
        await results.set_gradebook(turn.session, given),
    )
    page = report_page(title, figures, book, translate, language())
    turn.send_file(f"{item_set.name}.html", page)


@on_button(Action.POLL_RESULTS)
async def poll_results(turn: Turn, set_id: int, page: int) -> None:
    item_set = await turn.class_set(set_id)
    blocks = [
        lines(
            Markup("<b>{}.</b> {}").format(poll.item.number, poll.item.prompt),
            *(
                f"{'✅' if text == poll.item.answer else '❌'} {text}: {votes}"
                for text, votes in zip(poll.options, poll.votes, strict=True)
            ),
        )
        for poll in await polls.of_set(turn.session, set_id)
    ]
    heading = html(
        "📊 <b>{name}</b> in group polls. They are anonymous and count for no score.",
        name=item_set.name,
    )
    screen = paged(heading, blocks, page, Action.POLL_RESULTS, set_id)
    turn.show(screen.plus([button(plain("🔄 Refresh"), Action.POLL_RESULTS, set_id, page)]))
