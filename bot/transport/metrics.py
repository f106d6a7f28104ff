"""What the bot counts, for Prometheus. No label holds a person's id or text."""

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

disable_created_metrics()  # type: ignore[no-untyped-call]

_SECONDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60)

RECEIVED = Counter("clozebot_updates_received", "Updates from Telegram, with repeats")
HANDLED = Counter("clozebot_entries", "Updates and events that were handled", ["outcome"])
WAITED = Histogram("clozebot_update_seconds", "From arrival to commit", buckets=_SECONDS)
CALLS = Counter("clozebot_calls", "Calls of the Bot API", ["method", "outcome"])
RETRIES = Counter("clozebot_retries", "Steps that failed and are repeated", ["step"])
INBOX = Gauge("clozebot_inbox_waiting", "Updates that wait to be handled")
OUTBOX = Gauge("clozebot_outbox_waiting", "Calls that wait to be made")
LEADER = Gauge("clozebot_leader", "1 in the process that sends")
