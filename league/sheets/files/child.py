"""The process that reads one workbook from standard input, and writes its tabs or a refusal as JSON.

It imports nothing of Django's, so that it starts quickly.
"""

import gc
import json
import os
import signal
import sys
import time
from threading import Event, Thread

import psutil

from league.core.sizes import MB
from league.sheets.files.tabs import read_tabs
from rules.refusal import Refusal

MOST_SECONDS, MOST_MEMORY = 2.5, 300 * MB
EXHAUSTED = 3
DAMAGED = (
    "The workbook cannot be read: it is damaged or cut short, or has a stray cell very far from the rest. "
    "Open it in your spreadsheet program, delete any such cell, and save it again."
)


def _watch(is_read: Event) -> None:
    """Unlike setrlimit, this also works on macOS and Windows. Calamine lets other threads run."""
    process = psutil.Process()
    while not is_read.wait(0.02):
        if time.process_time() > MOST_SECONDS or process.memory_info().rss > MOST_MEMORY:
            os._exit(EXHAUSTED)


def _end_after(seconds: float) -> None:
    """Of processor time. A long match of a regular expression would keep the watching thread waiting."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)


def _answer(data: bytes) -> object:
    try:
        return [(grid.name, grid.rows, grid.notes) for grid in read_tabs(data)]
    except Refusal as refusal:
        return str(refusal)
    except BaseException as error:  # which is how a panic in Rust arrives
        # Calamine has a limit of its own, but no class of error for it.
        if isinstance(error, MemoryError) or "Cell limit exceeded" in str(error):
            sys.exit(EXHAUSTED)
        return DAMAGED


if __name__ == "__main__":
    gc.disable()
    is_read = Event()
    Thread(target=_watch, args=[is_read], daemon=True).start()
    _end_after(MOST_SECONDS)
    answer = _answer(sys.stdin.buffer.read())
    # What is within the limits may take its time to be written.
    _end_after(0)
    is_read.set()
    sys.stdout.buffer.write(json.dumps(answer, ensure_ascii=False).encode())
