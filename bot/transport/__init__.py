"""Receiving from Telegram and sending to it, through the stored inbox and outbox."""
