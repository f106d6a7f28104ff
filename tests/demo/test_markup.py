import html

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.demo.limits import Refusal
from bot.demo.markup import parse


def marked(source, parse_mode="HTML"):
    body = parse(source, parse_mode)
    return [(span.kind, body.text[span.start : span.end]) for span in body.spans]


def test_tags_nest_and_survive_trimming():
    assert marked("\n <B> one <i>two</i></b> <tg-spoiler>three </tg-spoiler><u></u>") == [
        ("bold", "one two"),
        ("italic", "two"),
        ("spoiler", "three"),
    ]


def test_offsets_count_utf16_units():
    assert parse('🐝 <a href="https://example.org/?a=1&amp;b=>">é🐝</a>', "HTML").entities() == [
        {"type": "text_link", "offset": 3, "length": 3, "url": "https://example.org/?a=1&b=>"}
    ]


def test_only_four_named_characters_are_known():
    assert parse("&lt;&gt;&amp;&quot;&#39;&#x27; &nbsp; & >", "HTML").text == "<>&\"'' &nbsp; & >"


def test_a_script_link_is_dropped_and_its_text_kept():
    assert parse('<a href="javascript:go()">here</a>', "HTML") == parse("here")


def test_commands_and_links_are_found_outside_code():
    assert marked("/help, and/or <code>/push</code> https://t.me/a_bot?start=x_1.") == [
        ("bot_command", "/help"),
        ("code", "/push"),
        ("url", "https://t.me/a_bot?start=x_1"),
    ]


def test_formatting_past_a_hundred_entities_is_dropped():
    assert len(marked("<b>a</b> " * 120)) == 100


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("é < 3", 'Unsupported start tag "" at byte offset 3'),
        ("a<br>b", 'Unsupported start tag "br" at byte offset 1'),
        ("<b>a", 'Can\'t find end tag corresponding to start tag "b"'),
        ("a</b>", "Unexpected end tag at byte offset 1"),
        ("<b>a</i>", 'Unmatched end tag at byte offset 4, expected "</b>", found "</i>"'),
        ("<b>a</b", "Unclosed end tag at byte offset 4"),
        ("<a href='x'", "Unclosed start tag at byte offset 0"),
        ("<span>a</span>", 'Tag "span" must have class "tg-spoiler" at byte offset 0'),
    ],
)
def test_bad_html_is_refused(source, reason):
    with pytest.raises(Refusal) as refused:
        parse(source, "HTML")
    assert str(refused.value) == f"Bad Request: can't parse entities: {reason}"


@given(st.text("<>&;#'\"/ampltb39x \n🐝"))
def test_escaped_text_arrives_as_it_was(text):
    assert parse(html.escape(text), "HTML").text == text.strip()
