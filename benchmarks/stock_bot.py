"""The least that a stock bot would do for a press: the baseline of `benchmarks.load`.

python-telegram-bot's defaults, one SQLAlchemy transaction, answer the press, edit the message.
SQLite is given write-ahead logging, as the real bot's is, which is quicker than its default.

    python -m benchmarks.stock_bot API_URL TOKEN FILE [concurrent]
"""

import sys

from sqlalchemy import text
from sqlalchemy.ext.asyncio import async_sessionmaker, create_async_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column
from telegram import InlineKeyboardButton, InlineKeyboardMarkup
from telegram.ext import Application, CallbackQueryHandler

OPTIONS = ("river", "forest", "window", "pencil")


class Base(DeclarativeBase):
    pass


class Answer(Base):
    __tablename__ = "answers"

    id: Mapped[int] = mapped_column(primary_key=True)
    learner: Mapped[int]
    question: Mapped[int]
    option: Mapped[int]


def main(api_url, token, file, concurrent=""):
    engine = create_async_engine(f"sqlite+aiosqlite:///{file}", connect_args={"timeout": 30})
    sessions = async_sessionmaker(engine)

    async def prepare(_):
        async with engine.begin() as connection:
            await connection.execute(text("PRAGMA journal_mode=WAL"))
            await connection.run_sync(Base.metadata.create_all)

    async def close(_):
        await engine.dispose()

    async def pressed(update, _):
        query = update.callback_query
        question, option = (0, 0) if "start" in query.data else map(int, query.data.split(":"))
        async with sessions.begin() as session:
            session.add(Answer(learner=query.from_user.id, question=question, option=option))
        await query.answer()
        question += 1
        rows = [
            [InlineKeyboardButton(label, callback_data=f"{question}:{place}")]
            for place, label in enumerate(OPTIONS)
        ]
        await query.edit_message_text(
            f"Quiz · {question} of 9999\nWe swam in the ____.",
            reply_markup=InlineKeyboardMarkup(rows),
        )

    builder = Application.builder().token(token).base_url(f"{api_url}/bot")
    builder.concurrent_updates(bool(concurrent)).post_init(prepare).post_shutdown(close)
    application = builder.build()
    application.add_handler(CallbackQueryHandler(pressed))
    application.run_polling()


if __name__ == "__main__":
    main(*sys.argv[1:])
