"""When the next message may leave: Telegram's rates, with replies ahead of broadcasts."""

import asyncio
from collections import deque
from math import ceil

from bot.transport.allowance import Allowance

# A little over a second, as messages can bunch up on the way.
WINDOW_SECONDS = 1.04
# Of the overall rate. The rest is room for a reply, which then need not wait.
BROADCAST_SHARE = 0.93
# Telegram lets a short burst to one chat pass.
CHAT_BURST = 5
# Of a private chat's rate: with the burst, that is a group's 20 a minute.
GROUP_SHARE = 14 / 60

Ticket = asyncio.Future[None]


class Pace:
    def __init__(self, per_second: float, per_chat: float) -> None:
        self._loop = asyncio.get_running_loop()
        self._private = Allowance(per_chat, CHAT_BURST)
        self._groups = Allowance(per_chat * GROUP_SHARE, CHAT_BURST)
        # Replies may use a whole second's messages at once. Broadcasts are spread over it.
        self._sent: deque[float] = deque(maxlen=ceil(per_second))
        self._window = WINDOW_SECONDS * ceil(per_second) / per_second
        self._broadcast_gap = 1 / (BROADCAST_SHARE * per_second)
        self._broadcast_at = self._reply_at = 0.0
        # So are replies that had to wait: two bursts a second apart can arrive closer together.
        self._reply_gap = WINDOW_SECONDS / per_second
        self._replies_waited = False
        self._flooded: tuple[int | None, float] = (None, 0.0)
        self._replies: deque[Ticket] = deque()
        self._broadcasts: deque[Ticket] = deque()
        self._tickets: dict[int, Ticket] = {}
        self._alarm: asyncio.TimerHandle | None = None

    async def room_in(self, chat_id: int) -> None:
        if wait := self._allowance(chat_id).wait(chat_id, self._loop.time()):
            await asyncio.sleep(wait)

    async def turn(self, chat_id: int, *, urgent: bool) -> None:
        ticket = self._tickets[chat_id] = self._loop.create_future()
        (self._replies if urgent else self._broadcasts).append(ticket)
        self._let_through()
        try:
            await ticket
        finally:
            del self._tickets[chat_id]
        self._allowance(chat_id).spend(chat_id, self._loop.time())

    def hurry(self, chat_id: int) -> None:
        """A reply is stuck behind this chat's broadcast, which therefore goes first too."""
        if ticket := self._tickets.get(chat_id):
            self._replies.append(ticket)
            self._let_through()

    def hold(self, chat_id: int, seconds: float) -> None:
        """After a 429, which does not say whether it is about the chat or the whole bot.

        The chat waits in any case. Broadcasts wait too, and replies do once a second chat gets one.
        A group's limit is so low that its 429 is taken to be its own.
        """
        if chat_id < 0:
            return
        now = self._loop.time()
        other, until = self._flooded
        if other != chat_id and now < until:
            self._reply_at = max(self._reply_at, now + seconds)
        self._flooded = (chat_id, max(until, now + seconds))
        self._broadcast_at = max(self._broadcast_at, now + seconds)

    def _allowance(self, chat_id: int) -> Allowance:
        return self._groups if chat_id < 0 else self._private

    def _let_through(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        while queue := self._replies or self._broadcasts:
            if queue[0].done():  # It was hurried or cancelled.
                queue.popleft()
                continue
            now, is_reply = self._loop.time(), queue is self._replies
            free_at = self._sent[0] + self._window if len(self._sent) == self._sent.maxlen else 0
            due_at = max(free_at, self._reply_at if is_reply else self._broadcast_at)
            if due_at > now:
                self._replies_waited = is_reply
                self._alarm = self._loop.call_at(due_at, self._let_through)
                return
            queue.popleft().set_result(None)
            self._sent.append(now)
            if not is_reply:  # Timers ring late, so up to one gap is made up for.
                self._broadcast_at = max(self._broadcast_at + self._broadcast_gap, now)
            elif self._replies_waited:
                self._reply_at = max(self._reply_at + self._reply_gap, now)
        self._replies_waited = False
