"""Share something between threads so that a short job never waits for the whole of a long one."""

import threading
import time


class Turns:
    """A lock that goes to the waiting thread that has held it least."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._holder: int | None = None
        self._taken_at = 0.0
        self._waiting: list[int] = []
        self._held_for: dict[int, float] = {}

    def begin_afresh(self) -> None:
        """This thread has a new job."""
        with self._changed:
            self._held_for.pop(threading.get_ident(), None)

    def __enter__(self) -> None:
        me = threading.get_ident()

        def is_my_turn() -> bool:
            return self._holder is None and me == min(self._waiting, key=self._held_for.__getitem__)

        with self._changed:
            self._held_for.setdefault(me, 0)
            self._waiting.append(me)
            self._changed.wait_for(is_my_turn)
            self._waiting.remove(me)
            self._holder, self._taken_at = me, time.monotonic()

    def __exit__(self, *_: object) -> None:
        with self._changed:
            self._held_for[threading.get_ident()] += time.monotonic() - self._taken_at
            self._holder = None
            self._changed.notify_all()

    def give_way(self) -> None:
        """If it is this thread's turn, let those go first that have had less."""
        with self._changed:
            if self._holder == threading.get_ident():
                self.__exit__()
                self.__enter__()
