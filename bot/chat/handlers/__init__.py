"""One module for each thing that people come to do. Importing them registers their routes."""

from bot.chat.handlers import (
    account,
    assignments,
    classes,
    colleagues,
    files,
    general,
    items,
    joining,
    material,
    practice,
    preview,
    push,
    quiz,
    renewal,
    review,
    roster,
    sets,
    stats,
    studies,
    typed,
)

__all__ = [
    "account", "assignments", "classes", "colleagues", "files", "general", "items", "joining",
    "material", "practice", "preview", "push", "quiz", "renewal", "review", "roster", "sets",
    "stats", "studies", "typed",
]  # fmt: skip
