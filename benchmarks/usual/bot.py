"""A stock bot: the least that each job needs, on a database that clozebot has filled.

It has python-telegram-bot's defaults, and one SQLAlchemy transaction for each update. Slow work
runs in a thread. SQLite has write-ahead logging, as the real bot's has, which is the quicker mode.

    python -m benchmarks.usual.bot API_URL TOKEN FILE [concurrent]
"""

import sys
from asyncio import to_thread

from sqlalchemy import select, text
from sqlalchemy.ext.asyncio import async_sessionmaker, create_async_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column
from telegram import InlineKeyboardButton, InlineKeyboardMarkup
from telegram.ext import Application, CallbackQueryHandler, CommandHandler, MessageHandler, filters

from benchmarks.usual import files, models, results

OPTIONS = ("river", "forest", "window", "pencil")
PREVIEWED = 20


class Base(DeclarativeBase):
    pass


class Answer(Base):
    __tablename__ = "stock_answers"

    id: Mapped[int] = mapped_column(primary_key=True)
    learner: Mapped[int]
    question: Mapped[int]
    option: Mapped[int]


class Card(Base):
    __tablename__ = "stock_cards"

    id: Mapped[int] = mapped_column(primary_key=True)
    set_name: Mapped[str] = mapped_column(index=True)
    prompt: Mapped[str]
    answer: Mapped[str]


class StockBot:
    def __init__(self, file):
        self.file = file
        url = f"sqlite+aiosqlite:///{file}"
        self.engine = create_async_engine(url, connect_args={"timeout": 30})
        self.sessions = async_sessionmaker(self.engine)

    async def prepare(self, _):
        async with self.engine.begin() as connection:
            await connection.execute(text("PRAGMA journal_mode=WAL"))
            await connection.run_sync(Base.metadata.create_all)

    async def close(self, _):
        await self.engine.dispose()

    async def _store(self, *rows):
        async with self.sessions.begin() as session:
            session.add_all(rows)

    async def _cards(self, name):
        async with self.sessions() as session:
            query = select(Card.prompt, Card.answer).filter_by(set_name=name).order_by(Card.id)
            return (await session.execute(query)).all()

    async def _save_set(self, message, name, rows):
        await self._store(*(Card(set_name=name, prompt=row[0], answer=row[1]) for row in rows))
        preview = "\n".join(" → ".join(row) for row in rows[:PREVIEWED])
        await message.reply_text(f"📄 {name} · {len(rows)} items\n{preview}")

    async def start(self, update, _):
        await update.message.reply_text("Hello")

    async def vocab(self, update, _):
        name, *lines = update.message.text.removeprefix("/vocab ").splitlines()
        await self._save_set(update.message, name, [line.split(" = ") for line in lines])

    async def document(self, update, _):
        message = update.message
        name, _, suffix = message.document.file_name.partition(".")
        content = await (await message.document.get_file()).download_as_bytearray()
        if suffix == "txt":
            quiz = await to_thread(models.quiz, content.decode(), 10)
            rows = [
                (each["stem"], " · ".join([each["key"], *each["distractors"]])) for each in quiz
            ]
        else:
            rows = await to_thread(getattr(files, f"read_{suffix}"), content)
        await self._save_set(message, name, rows)

    async def export(self, update, context):
        format, *name = context.args
        rows = [tuple(card) for card in await self._cards(" ".join(name))]
        content = await to_thread(getattr(files, f"write_{format}"), rows)
        await update.message.reply_document(content, filename=f"set.{format}")

    async def push(self, update, context):
        async with self.sessions() as session:
            learners = await session.scalars(text("SELECT person_id FROM members"))
        start = InlineKeyboardMarkup([[InlineKeyboardButton("Start", callback_data="start")]])
        for learner in learners:
            await context.bot.send_message(learner, update.message.text, reply_markup=start)

    async def pressed(self, update, _):
        query = update.callback_query
        question, option = (0, 0) if "start" in query.data else map(int, query.data.split(":"))
        await self._store(Answer(learner=query.from_user.id, question=question, option=option))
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

    async def _ask_card(self, message, state, feedback):
        name, cards, place = state["name"], state["cards"], state["place"]
        question = f"{name} · {place + 1} of {len(cards)}\n{cards[place % len(cards)].prompt}"
        await message.reply_text(f"{feedback}\n{question if place < len(cards) else '🏁 Done'}")

    async def learn(self, update, context):
        name = " ".join(context.args)
        context.user_data.update(name=name, cards=await self._cards(name), place=0)
        await self._ask_card(update.message, context.user_data, "Type each answer.")

    async def typed(self, update, context):
        message, state = update.message, context.user_data
        pair = state["cards"][state["place"]].answer, message.text
        (passed,) = await to_thread(models.verdicts, [pair])
        await self._store(Answer(learner=message.chat_id, question=state["place"], option=passed))
        state["place"] += 1
        await self._ask_card(message, state, "✅" if passed else "❌")

    async def _from_answers(self, context, make):
        return await to_thread(lambda: make(results.answers_to(self.file, " ".join(context.args))))

    async def stats(self, update, context):
        def make(answers):
            items, rates, _ = results.figures(answers)
            heading = f"📊 {answers.learner.nunique()} of the learners finished"
            return results.chart(items, rates), f"{heading}\n{rates.round(2).to_string()}"

        chart, summary = await self._from_answers(context, make)
        await update.message.reply_photo(chart)
        await update.message.reply_text(summary)

    async def gradebook(self, update, context):
        def make(answers):
            book = results.gradebook(answers)
            return {"marks.xlsx": results.workbook(book), "marks.csv": book.to_csv().encode()}

        for name, content in (await self._from_answers(context, make)).items():
            await update.message.reply_document(content, filename=name)

    async def report(self, update, context):
        def make(answers):
            items, rates, _ = results.figures(answers)
            return results.page(items, rates, results.gradebook(answers))

        page = await self._from_answers(context, make)
        await update.message.reply_document(page, filename="report.html")


def main(api_url, token, file, concurrent=""):
    bot = StockBot(file)
    builder = Application.builder().token(token).concurrent_updates(bool(concurrent))
    builder.base_url(f"{api_url}/bot").base_file_url(f"{api_url}/file/bot")
    application = builder.post_init(bot.prepare).post_shutdown(bot.close).build()
    for name in ("start", "vocab", "export", "push", "learn", "stats", "gradebook", "report"):
        application.add_handler(CommandHandler(name, getattr(bot, name)))
    application.add_handler(CallbackQueryHandler(bot.pressed))
    application.add_handler(MessageHandler(filters.Document.ALL, bot.document))
    application.add_handler(MessageHandler(filters.TEXT, bot.typed))
    application.run_polling()


if __name__ == "__main__":
    main(*sys.argv[1:])
