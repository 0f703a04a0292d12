from collections.abc import Callable, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Confirmation:
    """Lets a task show a report, and take this person's word that it is right.

    `sends` holds the report's version, so that one which has changed since is not confirmed.
    `read` gives its parts in words, and only a page that shows them calls it. Tasks are cached, so it
    is a `partial` of a function and an id.
    """

    url: str
    sends: Mapping[str, object]
    read: Callable[[], Mapping[str, str]]

    def parts(self) -> list[tuple[str, str]]:
        return [(label, told) for label, told in self.read().items() if told]
