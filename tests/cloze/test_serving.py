from engine.cloze.serving import subject_first
from engine.distractors.options import Option
from engine.items import Gap


def test_a_terms_options_from_another_subject_come_last():
    gap = Gap("Molten rock below a volcano is called ____.", "magma")
    texts = ["magazine", "granite", "sonnet", "ash", "basalt"]
    ranked = subject_first(gap, [Option(text, risk=0, appeal=0.5) for text in texts])
    assert [option.text for option in ranked] == ["granite", "ash", "basalt", "magazine", "sonnet"]
