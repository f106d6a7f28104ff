"""Run a command, and write its seconds, processor seconds and peak bytes to the file named first.

A command inherits the peak memory of the process that starts it, so that process must be small.
"""

import os
import sys
import time

if __name__ == "__main__":
    figures, *command = sys.argv[1:]
    start = time.perf_counter()
    _, status, used = os.wait4(os.posix_spawn(command[0], command, os.environ), 0)
    seconds = time.perf_counter() - start
    peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    with open(figures, "w") as file:  # noqa: PTH123
        print(seconds, used.ru_utime + used.ru_stime, peak, file=file)
    sys.exit(os.waitstatus_to_exitcode(status))
