import logging


def start_logging() -> None:
    """Only our own loggers say more than warnings: the libraries' debug lines hold the token."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    logging.getLogger("bot").setLevel(logging.INFO)
