"""The guide follows someone who strays. The lesson that it suggests is in test_demo.py."""

import pytest

from bot.demo.guide import next_step
from bot.demo.markup import parse
from bot.demo.messages import Button
from bot.demo.page import Page


@pytest.fixture
def phones(api):
    return Page(api).phones


@pytest.fixture
def exchange(api):
    """The user sends a text, and the bot replies."""

    def exchange(phone, text, reply="Gut.", *data):
        phone.send(text)
        keyboard = [[Button("Knopf", value)] for value in data]
        return api.cloud.post(phone.chat, api.cloud.bot, parse(reply), keyboard=keyboard)

    return exchange


def suggested(phones):
    return [(move.phone, move.text.partition("\n")[0]) for move in next_step(*phones).moves]


def test_a_step_is_not_offered_again_while_its_reply_is_on_the_way(phones):
    assert suggested(phones) == [("Teacher", "/newclass 8a")]
    phones[0].send("/newclass 8a")
    assert suggested(phones) == []


def test_the_guide_goes_on_with_the_class_and_set_that_the_user_made(phones, exchange):
    teacher, first, _ = phones
    for command, code in (("/newclass 9b", "bb"), ("/newclass 9c", "cc"), ("/invite", "dd")):
        exchange(teacher, command, f"https://t.me/a_bot?start={code}")
    assert suggested(phones) == [("Learner A", "/start cc"), ("Learner B", "/start cc")]
    exchange(first, "/start bb")
    assert suggested(phones) == [("Learner A", "Learner A")]
    exchange(first, "A")
    assert suggested(phones) == [("Learner B", "/start bb")]

    deleted = exchange(teacher, "/cloze Rivers\nA text.", "Vorschau", "push:1:1")
    deleted.rewrite(parse("Gelöscht."), [], now=0)
    assert suggested(phones) == [("Teacher", "/cloze Honeybees")]

    exchange(teacher, "/cloze Seas\nA text.", "Vorschau", "plan:3:0")
    assert (next_step(*phones).stage, suggested(phones)) == ("Push", [])

    exchange(teacher, "/cloze Lakes\nA text.", "Vorschau", "push:2:1")
    assert suggested(phones) == [("Teacher", "push:2:1")]
    start = exchange(first, "/todo", "Neu", "start:1")
    assert suggested(phones) == [("Learner A", "start:1")]
    start.rewrite(parse("Fertig."), [], now=0)
    assert suggested(phones) == [("Teacher", "/stats Lakes")]
