"""Times in L, so that figures from different machines can be compared."""

import time
from dataclasses import dataclass
from statistics import median

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext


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


def measure(name, do, *, times, is_a_write=False):
    """Warm, and in turn with the loop. A write is rolled back, so that each run has the same work to do."""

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
    runs = [(seconds(once), seconds(loop)) for _ in range(times)]
    time_taken, unit = map(median, zip(*runs, strict=True))
    size = {"KB": len(answer.content) / 1000} if hasattr(answer, "content") else {}
    return {"name": name, "L": time_taken / unit, "queries": queries, **size}
