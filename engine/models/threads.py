"""Keep NumPy to one thread beside the networks. Its idle threads spin, and slow theirs."""

from contextlib import AbstractContextManager
from functools import cache

import numpy  # noqa: F401 (the controller finds only libraries that are loaded)
from threadpoolctl import ThreadpoolController


@cache
def _controller() -> ThreadpoolController:
    return ThreadpoolController()


def one_numpy_thread() -> AbstractContextManager[object]:
    """For callers of the library. clozebot's own processes set OPENBLAS_NUM_THREADS instead."""
    limit: AbstractContextManager[object] = _controller().limit(limits=1, user_api="blas")
    return limit
