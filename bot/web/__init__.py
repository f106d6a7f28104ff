"""What the bot serves over HTTP: the webhook, its health and its metrics."""
