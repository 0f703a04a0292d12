from typing import ClassVar


class Entry:
    """A fact in a book, with its amounts in it.

    A subclass is a stored format. To change what one means, add a class with the same kind and the
    next version, and keep folding the old one.
    """

    __slots__ = ()
    kind: ClassVar[str]
    version: ClassVar[int] = 1
