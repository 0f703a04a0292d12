from functools import lru_cache

from django.urls import reverse


@lru_cache(maxsize=10_000)
def path_to(route: str, *arguments: object) -> str:
    """An address never changes while the site runs, and a page can hold hundreds."""
    return reverse(route, args=arguments)
