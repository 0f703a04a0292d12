from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread


@contextmanager
def in_the_background(work: Callable[[Event], None]) -> Iterator[None]:
    """`work` is told when to stop, and then gets a moment to note what it has just sent."""
    stop = Event()
    thread = Thread(target=work, args=[stop], daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(timeout=5)
