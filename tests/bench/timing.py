"""Times in L, so that figures from different machines can be compared."""

import time
from dataclasses import dataclass
from functools import partial
from statistics import median

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

# Python takes its stack in pieces of 16 KB, and a loop that straddles two allocates one on every pass.
# So each run starts at another depth, and no figure rests on one lucky or unlucky one.
FRAMES_TO_A_PIECE, STEP = 136, 52


def seconds(do):
    start = time.perf_counter()
    do()
    return time.perf_counter() - start


def loop():
    total = 0
    for i in range(1_000_000):
        total += i * i
    return total


@dataclass(frozen=True)
class Target:
    """Each figure is a name, and an amount for each unit."""

    what: str
    most: dict
    figures: list


def _deeper(frames, do):
    return _deeper(frames - 1, do) if frames else do()


def measure(name, do, *, times, is_a_write=False, is_enough_under=0):
    """Warm, and in turn with the loop. A write is rolled back, so that each run has the same work to do.

    It stops after three runs if each took less than `is_enough_under` L.
    """

    def once():
        if not is_a_write:
            return do()
        with transaction.atomic():
            answer = do()
            transaction.set_rollback(True)
        return answer

    once()
    with CaptureQueriesContext(connection) as asked:
        answer = once()
    queries = sum("SAVEPOINT" not in each["sql"] for each in asked.captured_queries)
    runs = []
    for n in range(times):
        runs.append((seconds(partial(_deeper, n * STEP % FRAMES_TO_A_PIECE, once)), seconds(loop)))
        if n == 2 and all(taken < is_enough_under * unit for taken, unit in runs):
            break
    time_taken, unit = map(median, zip(*runs, strict=True))
    size = {"KB": len(answer.content) / 1000} if hasattr(answer, "content") else {}
    return {"name": name, "L": time_taken / unit, "queries": queries, **size}
