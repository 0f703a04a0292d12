"""Keeping secret links out of the log."""

import logging
from contextlib import suppress

from django.urls import Resolver404, resolve


class WithoutSecrets(logging.Filter):
    """Django logs the address of a request that fails, and a link's secret is part of its address."""

    def filter(self, record: logging.LogRecord) -> bool:
        if path := getattr(getattr(record, "request", None), "path_info", None):
            with suppress(Resolver404):
                if token := resolve(path).kwargs.get("token"):
                    record.msg, record.args = record.getMessage().replace(token, "<secret>"), ()
        return True
