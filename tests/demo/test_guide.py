"""The guide follows someone who strays. The lesson that it suggests is in test_demo.py."""

import pytest

from bot.chat import texts
from bot.demo.guide import next_step
from bot.demo.markup import parse
from bot.demo.page import Page


@pytest.fixture
def phones(api):
    return Page(api).phones


@pytest.fixture
def say(api):
    def say(phone, template, **fields):
        api.cloud.post(phone.chat, parse(str(template.format(**fields)), "HTML"), from_bot=True)

    return say


def suggested(phones):
    return [(action.phone, action.text.partition("\n")[0]) for action in next_step(*phones).actions]


def test_a_step_is_not_offered_again_while_its_reply_is_on_the_way(phones):
    assert suggested(phones) == [("Teacher", "/newclass 8a")]
    phones[0].send("/newclass 8a")
    assert suggested(phones) == []


def test_the_guide_goes_on_with_the_class_and_set_that_the_user_made(phones, say):
    teacher, first, second = phones
    for name, code in (("8a", "aa"), ("Year <9>", "bb"), ("8c", "cc")):
        say(teacher, texts.CLASS_MADE, name=name, link=f"https://t.me/a_bot?start={code}")
    say(first, texts.JOINED, learner="A", name="Year <9>")
    assert suggested(phones) == [("Learner B", "/start bb")]
    say(second, texts.JOINED, learner="B", name="Year <9>")

    say(teacher, texts.PREVIEW, name="Rivers", items="3 questions")
    say(teacher, texts.DELETED, name="Rivers")
    assert suggested(phones) == [("Teacher", "/cloze Honeybees")]

    say(teacher, texts.PREVIEW, name="Rivers", items="3 questions")
    say(teacher, texts.PUSHED, name="Rivers", learners="0 learners", school_class="8c")
    assert suggested(phones) == [("Teacher", "/push Rivers to Year <9>")]
