"""Language work, usable as a library: no Telegram and no database."""
