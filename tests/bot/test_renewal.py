from bot.store.tables.material import Item, Option
from engine.items import Distractor, Question
from tests.bot.crowd import add_set, enrol, options_on, sit
from tests.bot.school import OTHER_TEACHER, labels

BOAT, BRIDGE = "A boat ____ on the water.", "We crossed the river by the old stone ____."
CLASS_SIZE = 20


def options(*texts, origin="default-1"):
    return tuple(Distractor(text, origin) for text in texts)


QUESTIONS = [
    Question(BOAT, "floats", options("sinks", "melts", "barks"), options("flies", "swims")),
    Question(
        BRIDGE,
        "bridge",
        options("tower") + options("spoon", origin="teacher") + options("cloud", origin="file"),
        options("wall"),
    ),
]


def usually(number, stem, shown):
    """Two of twenty fall for "sinks" and for "tower", and one for "melts"."""
    lures = ["sinks", "sinks", "melts"] if stem == BOAT else ["", "", "", "tower", "tower"]
    key = "floats" if stem == BOAT else "bridge"
    return next((lure for lure in lures[number : number + 1] if lure in shown), key)


async def taken_once(school, size=CLASS_SIZE):
    """Returns a learner of a second class, which has not been given the set."""
    first = await enrol(school, "8a", size)
    await add_set(school, "Rivers", QUESTIONS)
    await school.teacher.say("/push Rivers to 8a")
    await sit(school, first, [BOAT, BRIDGE], usually)
    return (await enrol(school, "8b", 1))[0]


async def first_options(learner):
    return set(options_on(await learner.tap("Start")))


async def test_one_tap_replaces_unpicked_generated_options_and_pushes(school, teacher):
    learner = await taken_once(school)
    await teacher.say("/push Rivers")
    proposal = await teacher.taps("8b", "📤 Push")
    assert "1 option could be better" in proposal.text
    assert "barks (picked by 0 of 20) → flies" in proposal.text
    assert "Start" not in str(labels(learner.last))
    await teacher.tap("Replace and push")
    assert await first_options(learner) == {"floats", "sinks", "melts", "flies"}
    assert set(options_on(await learner.tap("floats"))) >= {"spoon", "cloud"}
    results = (await teacher.say("/stats Rivers")).text
    assert "barks: 0" in results
    assert "floats: 17" in results
    assert "floats: 1 (100%)" in results
    assert await school.count(Option, Option.remark.is_not(None)) == 0


async def test_the_proposal_can_be_declined(school, teacher):
    learner = await taken_once(school)
    await teacher.say("/push Rivers")
    await teacher.taps("8b", "📤 Push", "Push as it is")
    assert "barks" in await first_options(learner)


async def test_a_push_in_one_message_goes_out_and_can_still_be_improved(school, teacher):
    learner = await taken_once(school)
    proposal = await teacher.say("/push Rivers to 8b")
    assert "Start" in labels(learner.last)[0]
    data = proposal.data_of("Replace them")
    stranger = school.user(OTHER_TEACHER)
    await stranger.say("/help")
    await stranger.forge(data)
    assert "no longer available" in stranger.toast
    await teacher.forge(data.rpartition(":")[0] + ":1")
    assert "has changed" in teacher.toast
    assert await school.count(Item) == len(QUESTIONS)
    assert "Nobody in 8b has begun" in (await teacher.tap("Replace them")).text
    assert "flies" in await first_options(learner)
    await teacher.forge(data)
    assert await school.count(Item) == len(QUESTIONS) + 1


async def test_an_open_test_and_begun_homework_never_change(school, teacher):
    begun = await taken_once(school)
    await teacher.say("/push Rivers to 8b")
    await begun.tap("Start")
    [tested] = await enrol(school, "8c", 1)
    await teacher.say("/settings")
    await teacher.tap("Time zone")
    await teacher.say("Berlin")
    await teacher.say("/push Rivers to 8c as test due tomorrow 18:00")
    assert "Nobody in" not in (await teacher.tap("Replace them")).text
    assert await school.count(Item, Item.retired) == 1
    assert "barks" in await first_options(tested)


async def test_too_few_attempts_bring_no_proposal(school, teacher):
    await taken_once(school, CLASS_SIZE - 1)
    assert "on its way" in (await teacher.say("/push Rivers to 8b")).text


async def test_an_option_accepted_as_right_is_the_first_to_go(school, teacher):
    learner = await taken_once(school)
    await teacher.say("/stats Rivers")
    item = await teacher.taps("Correct", "1. floats")
    await teacher.forge(next(b.data for b in item.buttons if b.text == "✅"))
    proposal = await teacher.say("/push Rivers to 8b")
    assert "sinks (accepted as right) → flies\nbarks (picked by 0 of 20) → swims" in proposal.text
    await teacher.tap("Replace them")
    assert await first_options(learner) == {"floats", "melts", "flies", "swims"}


async def test_the_worker_finds_new_spares_and_completes_the_proposal(school, teacher):
    learners = await enrol(school, "8a", CLASS_SIZE)
    stem = "Bile is made in the ____."
    await add_set(school, "Body", [Question(stem, "liver", options("kidneys", "spoon", "cloud"))])
    await teacher.say("/push Body to 8a")
    await sit(school, learners, [stem], lambda n, *_: "kidneys" if n < 5 else "liver")
    [learner] = await enrol(school, "8b", 1)
    school.start_worker()
    assert "2 options could be better" in (await teacher.say("/push Body to 8b")).text
    await teacher.tap("Replace them")
    offered = await first_options(learner)
    assert len(offered) == 4
    assert offered & {"liver", "kidneys", "kidney", "spoon", "cloud"} == {"liver", "kidneys"}


async def test_an_option_that_the_owner_rates_as_right_is_replaced(school, teacher):
    await taken_once(school, 1)
    await teacher.say("/stats Rivers")
    await teacher.taps("Study", "Rate the options", "right too")
    assert "(accepted as right) → flies" in (await teacher.say("/push Rivers to 8b")).text
