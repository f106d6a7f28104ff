"""Anonymous polls and quizzes."""

import secrets
from dataclasses import dataclass, field

from bot.demo import limits
from bot.demo.limits import BadRequest, Json, utf16_length
from bot.demo.markup import parse


@dataclass
class Poll:
    question: str
    options: list[str]
    votes: list[int]
    correct: list[int]
    """Empty unless the poll is a quiz."""
    explanation: str = ""
    id: str = field(default_factory=lambda: str(secrets.randbits(62)), repr=False)

    def as_json(self) -> Json:
        quiz = {"correct_option_ids": self.correct, "explanation": self.explanation}
        return {
            "id": self.id,
            "question": self.question,
            "options": [
                {"persistent_id": str(place), "text": text, "voter_count": self.votes[place]}
                for place, text in enumerate(self.options)
            ],
            "total_voter_count": sum(self.votes),
            "type": "quiz" if self.correct else "regular",
            "is_anonymous": True,
            "is_closed": False,
            "allows_multiple_answers": False,
            "allows_revoting": not self.correct,
            "members_only": False,
            **{name: value for name, value in quiz.items() if value},
        }


def read_poll(params: Json) -> Poll:
    """The poll that a call of `sendPoll` asks for."""
    if not params.get("is_anonymous", True):
        raise BadRequest("the local Bot API has only anonymous polls")
    question = _within(params.get("question", ""), limits.POLL_QUESTION_LENGTH, "question")
    options = [
        _within(option["text"], limits.POLL_OPTION_LENGTH, "options")
        for option in params.get("options", [])
    ]
    if not options:
        raise BadRequest("poll must have at least one answer option")
    if len(options) > limits.POLL_OPTIONS:
        raise BadRequest(f"poll can't have more than {limits.POLL_OPTIONS} options")
    poll = Poll(question, options, votes=[0] * len(options), correct=[])
    if params.get("type") != "quiz":
        return poll
    poll.correct = params.get("correct_option_ids", [])
    if not poll.correct or poll.correct != sorted(set(poll.correct) & set(range(len(options)))):
        raise BadRequest("wrong correct option ID specified")
    explanation = parse(params.get("explanation", ""), params.get("explanation_parse_mode")).text
    if (
        utf16_length(explanation) > limits.EXPLANATION_LENGTH
        or explanation.count("\n") > limits.EXPLANATION_LINE_FEEDS
    ):
        raise BadRequest("message is too long")
    poll.explanation = explanation
    return poll


def _within(text: str, length: int, part: str) -> str:
    text = text.strip()
    if not text:
        raise BadRequest(f"poll {part} must be non-empty")
    if utf16_length(text) > length:
        raise BadRequest(f"poll {part} length must not exceed {length}")
    return text
