"""A steady rate with a burst, for each of many chats or people."""


class Allowance:
    def __init__(self, per_second: float, burst: int) -> None:
        self._gap = 1 / per_second
        self._slack = (burst - 1) * self._gap
        self._full_at: dict[int, float] = {}
        self._tidy_at_size = 0

    def wait(self, key: int, now: float) -> float:
        """Seconds until there is room for one more."""
        if self._full_at.get(key, now) > now + self._slack + 2 * self._gap:
            del self._full_at[key]  # The clock has been set back.
        return max(0, self._full_at.get(key, now) - self._slack - now)

    def spend(self, key: int, now: float) -> None:
        if len(self._full_at) > self._tidy_at_size:
            self._full_at = {each: at for each, at in self._full_at.items() if at > now}
            self._tidy_at_size = 2 * len(self._full_at)
        self._full_at[key] = max(self._full_at.get(key, now), now) + self._gap

    def take(self, key: int, now: float) -> bool:
        has_room = not self.wait(key, now)
        if has_room:
            self.spend(key, now)
        return has_room
