"""The Telegram bot and its command line."""
