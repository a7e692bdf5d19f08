"""The finder, timed in a pseudo-terminal."""

import os
import pty
import select
import statistics
import subprocess
import termios
import time

from .store import Store

# The screen counts as finished once nothing more has come for this long.
QUIET_SECONDS = 0.5
LONGEST_WAIT_SECONDS = 60


def milliseconds_until_drawn(terminal: int) -> float:
    start = last = time.perf_counter()
    wait: float = LONGEST_WAIT_SECONDS
    while select.select([terminal], [], [], wait)[0]:
        os.read(terminal, 1 << 16)
        last = time.perf_counter()
        wait = QUIET_SECONDS
    if last == start:
        raise SystemExit("the finder drew nothing")
    return (last - start) * 1000


def time_finder(store: Store, query: str) -> dict[str, float]:
    """Each key of `query` is typed once the screen has settled, with all projects searched."""
    terminal, device = pty.openpty()
    termios.tcsetwinsize(terminal, (40, 120))
    argv = ["ctxkit", "search"]
    with subprocess.Popen(
        argv, stdin=device, stdout=device, cwd=store.project, env=store.env, start_new_session=True
    ) as finder:
        try:
            first_screen = milliseconds_until_drawn(terminal)
            keys = []
            for key in "\t" + query:
                os.write(terminal, key.encode())
                keys.append(milliseconds_until_drawn(terminal))
        finally:
            finder.terminate()
    os.close(terminal)
    os.close(device)
    return {"The first screen": first_screen, "A key": statistics.median(keys), "The slowest key": max(keys)}
