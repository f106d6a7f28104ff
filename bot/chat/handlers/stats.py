"""A teacher reads a set's results, for one class or for all together."""

from collections.abc import Sequence

from markupsafe import Markup
from telegram import InlineKeyboardButton

from bot.chat.buttons import Action, Keyboard, back, button, in_pairs, ticked
from bot.chat.choosing import choose_set, class_names
from bot.chat.pages import Screen, bold, lines, menu, paged
from bot.chat.reports import apart
from bot.chat.routes import on_button, on_command
from bot.chat.stats_blocks import figure_or_dash, item_block, reteach
from bot.chat.turn import Turn
from bot.chat.words import html, learners, plain, translate
from bot.classroom import flags, results
from bot.classroom.names import Names, is_numbered
from bot.store import answers, polls, work
from bot.store.tables.material import ItemSet
from bot.store.tables.work import Assignment
from engine.reports.labels import to_reteach
from engine.statistics.figures import SetFigures

POOLED = 0


async def _sets(turn: Turn) -> tuple[list[ItemSet], list[ItemSet]]:
    """Those in the teacher's classes, latest push first; and then those with their others."""
    given = [each.item_set for each in await work.assignments(turn.session, turn.person.id)]
    return list(dict.fromkeys(given)), list(dict.fromkeys([*given, *await turn.class_sets()]))


@on_command("stats")
async def stats_command(turn: Turn, words: str) -> None:
    pushed, sets = await _sets(turn)
    item_set = Names(sets).only_with(words) or Names(pushed).only_with(words)
    if item_set and item_set not in pushed:  # Its second version may be the one that went out.
        item_set = next((s for s in pushed if is_numbered(s.name, item_set.name)), item_set)
    if item_set:
        await stats(turn, item_set.id, POOLED)
    else:
        await set_page(turn, 0, words)


@on_button(Action.STATS_SETS)
async def set_page(turn: Turn, page: int, words: str = "") -> None:
    def choice(name: str, set_id: int) -> InlineKeyboardButton:
        return button(name, Action.STATS, set_id, POOLED)

    _, sets = await _sets(turn)
    await choose_set(turn, sets, words, choice, page, Action.STATS_SETS)


async def assignments_of(
    turn: Turn, set_id: int, class_id: int
) -> tuple[ItemSet, list[Assignment], str]:
    """The set, its opened assignments that the teacher may see, and a title for them."""
    item_set = await turn.taught_set(set_id)
    given = [
        a
        for a in await work.assignments(turn.session, turn.person.id, set_id, class_id)
        if a.opened
    ]
    return item_set, given, " · ".join(filter(None, [item_set.name, class_names(given)]))


async def _heading(
    turn: Turn, given: Sequence[Assignment], figures: SetFigures, title: str, page: int
) -> Markup:
    finished, everyone = await results.completion(turn.session, given)
    first = html(
        "📊 <b>{title}</b> · {finished} of {learners} finished",
        title=title,
        finished=finished,
        learners=learners(everyone),
    )
    if not figures.hardest:
        return lines(first, html("Nobody has answered yet."))
    return lines(
        first,
        "\n" + reteach(figures) + "\n" if page == 0 and to_reteach(figures) else "",
        html(
            "Hardest first. After each option: its picks, and its distracting rate "
            "(picks ÷ first attempts)."
        ),
        html("A letter after the number marks one version of an item that was changed.")
        if any(each.item.variant for each in figures.items)
        else "",
        html("<i>Small sample: read the percentages with care.</i>") if figures.small else "",
    )


async def _tools(
    turn: Turn, item_set: ItemSet, class_id: int, given: Sequence[Assignment], figures: SetFigures
) -> Keyboard:
    session, set_id = turn.session, item_set.id
    here, is_owner = (set_id, class_id), item_set.owner_id == turn.person.id
    flagged = len(await flags.flagged(session, set_id, figures)) if is_owner else 0
    several = class_id != POOLED or len({assignment.class_id for assignment in given}) > 1
    disputed = await answers.has_undecided(session, [assignment.id for assignment in given])
    has_options = any(each.item.options for each in figures.items)
    offered = [
        (True, button(plain("👥 Learners"), Action.ASSIGNMENTS, *here, 0)),
        (True, button(plain("🔄 Refresh"), Action.STATS, *here)),
        (disputed, button(plain("🙋 Review"), Action.REVIEW)),
        (flagged, button(plain("🚩 Flags ({count})", count=flagged), Action.FLAGS, *here, 0)),
        (several, button(plain("🏫 Class"), Action.STATS_CLASSES, *here, 0)),
        (is_owner, button(plain("🔧 Correct"), Action.CORRECT, set_id, 0)),
        (True, button(plain("📗 Gradebook"), Action.GRADEBOOK, *here)),
        (True, button(plain("📄 Report"), Action.REPORT, *here)),
        (figures.hardest, button(plain("🔢 Figures"), Action.FIGURES, *here, 0)),
        (has_options, button(plain("🔬 Study"), Action.STUDY, set_id)),
    ]
    return in_pairs([tool for applies, tool in offered if applies])


async def _not_given(turn: Turn, item_set: ItemSet) -> Screen:
    if await work.assignments(turn.session, turn.person.id, item_set.id):
        text = html("<b>{name}</b> has not started yet.", name=item_set.name)
        return Screen(
            text, [[button(plain("📚 Assignments"), Action.ASSIGNMENTS, item_set.id, 0, 0)]]
        )
    text = html("No class has been given <b>{name}</b> yet.", name=item_set.name)
    return Screen(text, [[button(plain("📤 Push to a class"), Action.PLAN, item_set.id)]])


async def _results_screen(
    turn: Turn, set_id: int, class_id: int, page: int
) -> tuple[Screen, SetFigures, str]:
    item_set, given, title = await assignments_of(turn, set_id, class_id)
    figures = await results.figures(turn.session, given)
    if given:
        heading = await _heading(turn, given, figures, title, page)
        blocks = [item_block(each, in_full=False) for each in figures.hardest]
        screen = paged(heading, blocks, page, Action.STATS_PAGE, set_id, class_id)
        screen = screen.plus(*await _tools(turn, item_set, class_id, given, figures))
    else:
        screen = await _not_given(turn, item_set)
    if item_set.owner_id == turn.person.id and await polls.of_set(turn.session, set_id):
        screen = screen.plus([button(plain("📊 Poll results"), Action.POLL_RESULTS, set_id, 0)])
    return screen, figures, title


@on_button(Action.STATS)
@apart
async def stats(turn: Turn, set_id: int, class_id: int) -> None:
    from engine.reports import chart  # Pillow loads only once it is needed.

    screen, figures, title = await _results_screen(turn, set_id, class_id, 0)
    if figures.hardest and chart.can_draw(figures):
        turn.send_file("reteach.png", chart.reteach_chart(title, figures, translate))
    turn.say(screen)


@on_button(Action.STATS_PAGE)
@apart
async def stats_page(turn: Turn, set_id: int, class_id: int, page: int) -> None:
    screen, _, _ = await _results_screen(turn, set_id, class_id, page)
    turn.show(screen)


@on_button(Action.STATS_CLASSES)
async def choose_class(turn: Turn, set_id: int, class_id: int, page: int) -> None:
    _, given, _ = await assignments_of(turn, set_id, POOLED)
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
    _, given, title = await assignments_of(turn, set_id, class_id)
    figures = await results.figures(turn.session, given)
    heading = lines(
        "🔢 " + bold(title),
        html("Cronbach’s alpha: {alpha}", alpha=figure_or_dash(figures.alpha))
        + (f" ({plain('small sample')})" if figures.small_alpha else ""),
        html(
            "Facility is the mean mark. Discrimination is how well an item agrees with the rest, "
            "from −1 to 1. In [brackets]: the rate’s 95% interval."
        ),
    )
    blocks = [item_block(each, in_full=True) for each in figures.hardest]
    screen = paged(heading, blocks, page, Action.FIGURES, set_id, class_id)
    turn.show(screen.plus(back(Action.STATS_PAGE, set_id, class_id, 0)))
