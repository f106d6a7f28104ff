"""What the bot says. `Markup.format` escapes what it fills in, so users' text stays text.

Plain strings are for buttons and toasts, which Telegram does not parse.
"""

from markupsafe import Markup


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


NOUNS = {"choice": "question", "typed": "card"}
VERDICT_SIGNS = {"correct": "✅", "synonym": "✅", "typo": "✏️", "wrong": "❌"}

# Anywhere
PREVIOUS_PAGE = "‹ Page {page}"
NEXT_PAGE = "Page {page} of {count} ›"
BACK = "‹ Back"
CANCEL = "Cancel"
OUR_FAULT = "Something went wrong on my side, and nothing was changed. Please try again."
TEACHERS_ONLY = "That is for teachers. /help shows what you can do."
PRIVATE_ONLY = Markup("I work in private chats, so that answers stay private: @{bot}")
UNKNOWN_COMMAND = Markup("I don’t know that command. /help lists the ones I know.")
EDITED = Markup("An edit changes nothing here: what you sent first stands.")
TEXT_ONLY = Markup("I can only read text. Please type or paste it.")
CANCELLED = Markup("Cancelled.")
NOTHING_TO_CANCEL = Markup("There is nothing to cancel.")

# Help
MENU = {
    "cloze": "Turn a text into questions",
    "vocab": "Turn a word list into cards",
    "push": "Send a set to a class",
    "stats": "See results and what misled",
    "review": "Decide on “Accept as correct”",
    "sets": "Your sets",
    "newclass": "Make a class",
    "classes": "Your classes and their links",
    "invite": "Invite another teacher",
    "todo": "Your open work",
    "stop": "Take a break",
    "cancel": "Cancel what you began",
    "help": "How this works",
}
TEACHER_HELP = Markup(
    "<b>A lesson in four steps</b>\n\n"
    "1. <code>/newclass 8a</code> makes a class. Give its link to your learners.\n\n"
    "2. <code>/cloze Rivers</code> with an English text below it writes gap questions. "
    "Put words in [brackets] to choose the gaps.\n"
    "<code>/vocab Animals</code> with lines like <code>der Hund = the dog</code> makes cards "
    "to type.\n\n"
    "3. <code>/push Rivers to 8a</code> sends the set.\n\n"
    "4. <code>/stats Rivers</code> shows what was hardest, and which wrong options drew them.\n\n"
    "Each command also works alone: /newclass /cloze /vocab /push /stats\n"
    "More: /review /sets /classes /invite /cancel"
)
NOW_A_TEACHER = Markup("🎓 You are a teacher here now.")
LEARNER_HELP = Markup(
    "Your teacher’s quizzes arrive here. Tap an option, or type the answer to a card.\n\n"
    "If I reject an answer that you think is right, tap “Accept as correct” and your teacher "
    "decides.\n\n"
    "/todo shows your open work. /stop takes a break; your answers are kept."
)
STRANGER_HELP = Markup(
    "👋 I run vocabulary quizzes for classes.\n\n"
    "<b>Learners:</b> open the link from your teacher to join.\n"
    "<b>Teachers:</b> ask a colleague here to /invite you, or give your id <code>{id}</code> "
    "to whoever runs this bot."
)
TEACHER_STRAY = Markup("Paste a text or a word list to make a set, or see /help.")
INVITATION = Markup(
    "Whoever opens this link becomes a teacher here, with classes and sets of their own. "
    "It works once, within {days} days.\n\n{link}"
)

# Classes
ASK_CLASS_NAME = Markup("What is the class called? For example: 8a")
CLASS_MADE = Markup(
    "🏫 Class <b>{name}</b> is ready. Learners join with this link:\n\n{link}\n\n"
    "Next, make a set with /cloze or /vocab."
)
CLASS_EXISTS = Markup("You have a class <b>{name}</b> already. Learners join with:\n\n{link}")
NO_CLASSES = Markup("You have no class yet. Make one with /newclass.")
YOUR_CLASSES = Markup("Your classes:")
ROSTER = Markup("🏫 <b>{name}</b> · {learners}\nJoin link: {link}")
BLOCKED = " (has blocked the bot)"
ASK_LEARNER_NAME = Markup(
    "👋 You are joining <b>{name}</b>. Your teacher will see your name and your answers; "
    "other learners will not.\n\nWhat is your name?"
)
JOINED = Markup("Welcome, {learner}! You are in <b>{name}</b>.")
ALREADY_JOINED = Markup("You are in <b>{name}</b> already.")
OWN_CLASS = Markup("This is your own class, so your answers stay out of its results.")

# Making sets
ASK_MATERIAL = {
    "choice": Markup(
        "Paste an English text, in as many messages as it takes, then tap Done. "
        "To choose the gaps yourself, put those words in [brackets]."
    ),
    "typed": Markup(
        "Paste the list, then tap Done. One card a line, with what learners must type second:\n"
        "<code>der Hund = the dog</code>"
    ),
}
GOT_SO_FAR = Markup("I have {words} so far. Send more, or tap Done.")
ASK_KIND = Markup("I have {words} so far. Send more, or tell me what to make of it.")
DONE = "✓ Done"
MAKE_CLOZE = "Gap questions"
MAKE_CARDS = "Vocabulary cards"
NOTHING_PASTED = "Paste something first, then tap Done."
ASK_TITLE = Markup("What should this set be called?")
NO_SET_MADE = Markup("⚠️ No set was made. {fault}")
WAITING = Markup("⏳ <b>{title}</b>: getting ready to write questions…")
WRITING = Markup("⏳ <b>{title}</b>: writing questions…\n{bar} {percent}%")
WRITTEN = Markup("☑️ <b>{title}</b>: written.")
NOT_WRITTEN = Markup("⚠️ <b>{title}</b>: no set was made.\n{fault}")
WRITING_CANCELLED = Markup("<b>{title}</b>: cancelled.")
RENAMED = "You have a set “{title}” already, so this one is “{name}”."
NOTES = Markup("⚠️ <b>Please check</b>")
MORE_NOTES = "… and {count:,} more."

# Previews
NO_SETS = Markup("You have no set yet. Make one with /cloze or /vocab.")
YOUR_SETS = Markup("Your sets:")
PREVIEW = Markup("📄 <b>{name}</b> · {items}")
PREVIEW_QUESTION = Markup("{number}. {prompt}\n✅ <b>{answer}</b> · {others}")
PREVIEW_CARD = Markup("{number}. {prompt} → <b>{answer}</b>")
PUSH_TO = "📤 Push to {name}"
PUSH = "📤 Push to a class"
TRIM = "✂️ Drop one"
WHICH_TO_DROP = Markup("Which one should go?")
ASK_DROP = Markup("Drop this from <b>{name}</b>?\n\n{item}")
DROP = "Yes, drop it"
DROPPED = "Dropped."
ASK_DELETE_BUTTON = "🗑 Delete set"
ASK_DELETE = Markup("Delete <b>{name}</b>? This cannot be undone.")
DELETE = "Yes, delete it"
DELETED = Markup("<b>{name}</b> is deleted.")

# Pushing
WHICH_SET = Markup("Which set?")
UNCLEAR_SET = Markup("I can’t tell which set “{words}” means. Which one?")
WHICH_CLASS = Markup("Push <b>{name}</b> to which class?")
UNCLEAR_CLASS = Markup("You have no class of that name.")
PUSHED = Markup("📤 <b>{name}</b> is on its way to {learners} in <b>{school_class}</b>.")
PUSHED_TO_NOBODY = Markup(
    "📤 <b>{name}</b> is set for <b>{school_class}</b>. Learners get it when they join:\n{link}"
)
UNREACHABLE = Markup("Not reached, because they have blocked the bot: {learners}.")
NEW_WORK = Markup("📚 New in {school_class}: <b>{name}</b> · {items}")
START = "▶️ Start"

# Answering
NOTHING_TO_DO = Markup("Nothing to do right now. New work will arrive here.")
TO_DO = Markup("Your open work:")
TO_DO_BUTTON = "▶️ {name} · {school_class}"
PROMPT = Markup("<b>{name}</b> · {number} of {count}\n{prompt}")
TYPE_IT = Markup("<i>Type your answer.</i>")
STOP = "⏸ Stop for now"
RESUME = "▶️ Continue"
STOPPED = Markup("⏸ Stopped. Your answers are kept, and /todo brings you back at any time.")
NOT_RUNNING = "That quiz is not running."
NOTHING_TO_STOP = Markup("No quiz is running. /todo shows your open work.")
PICKED_RIGHT = Markup("✅ Right!")
PICKED_WRONG = Markup("❌ Not “{response}”.")
FILLED = Markup("{before}<b>{answer}</b>{after}")
TYPED = {
    "correct": Markup("✅ Right!"),
    "synonym": Markup("✅ Right! {reason}"),
    "typo": Markup("✏️ Almost: half a mark. {reason}"),
    "wrong": Markup("❌ {reason}"),
}
TEACHER_ACCEPTS = Markup("✅ Right! Your teacher accepts that too.")
CARD = Markup("{prompt} → <b>{answer}</b>")
TOO_QUICK = "That was quick! Read it first, then tap."
ALREADY_ANSWERED = "You have answered that one already."
USE_BUTTONS = Markup("Please tap one of the buttons.")
NOT_COUNTED = Markup("I have not counted that as an answer. Here is where you are:")
FINISHED = Markup("🏁 <b>{name}</b>: {score:g} of {count}")
ALL_RIGHT = Markup("Everything right. Well done! 🎉")
TO_LOOK_AT = Markup("Worth another look:")
MISSED = Markup("{sign} {solution}\nYou said: {response}{pending}")
PENDING = " (⏳ your teacher will decide)"
MORE_TO_DO = Markup("You have more to do: /todo")

# Appeals
APPEAL = "🙋 Accept as correct"
APPEAL_STATES = {
    None: "⏳ Your teacher will decide",
    True: "✅ Your teacher accepted it",
    False: "❌ Your teacher did not accept it",
}
APPEAL_WAITS = Markup("🙋 A learner asks you to accept an answer.")
REVIEW = "Review"
NOTHING_TO_REVIEW = Markup("No answer is waiting for you.")
UNDER_REVIEW = Markup(
    "🙋 <b>{name}</b> · {waiting} waiting\n{card}\n\n"
    "Typed: <code>{response}</code>\nBy {learners}, of whom {appeals} asked.\n"
    "My verdict: {sign} {reason}"
)
ACCEPT = "✅ Accept"
REJECT = "❌ Reject"
DECIDED = {
    True: Markup("✅ Accepted for everyone: <code>{response}</code>"),
    False: Markup("❌ Not accepted: <code>{response}</code>"),
}
REVERSE = {True: "↩️ Reject “{response}” after all", False: "↩️ Accept “{response}” after all"}
DECISION_NEWS = {
    True: Markup("✅ Your teacher accepted “{response}”, so you get the full mark.\n{card}"),
    False: Markup("Your teacher looked at “{response}” and did not accept it.\n{card}"),
}

# Results
RESULTS = "📊 Results"
SCORES = "👥 Learners"
REFRESH = "🔄 Refresh"
STATS = Markup("📊 <b>{name}</b> · {finished} of {learners} finished")
STATS_KEY = Markup("Hardest first. Each line shows picks and their share of first attempts.")
NOT_PUSHED = Markup("<b>{name}</b> has not been pushed yet, so it has no results.")
NO_ANSWERS = Markup("Nobody has answered yet.")
APPEALS_WAITING = Markup("🙋 Answers are waiting for your decision: /review")
ITEM_STATS = Markup("<b>{number}.</b> {prompt}\n<i>{right} of {shown} right</i>")
CARD_STATS = "{prompt} → {answer}"
RESPONSE_STATS = Markup("{sign} {text}: {picks} ({rate:.0%})")
OTHER_RESPONSES = Markup("… and {answers}")
SCORES_HEADING = Markup("👥 <b>{name}</b>")
CLASS_HEADING = Markup("<b>{name}</b>")
SCORE = "{name}: {score:g} of {count}"
SCORE_SO_FAR = "{name}: {score:g} of {answered} so far"
NOT_STARTED = "{name}: not started"
