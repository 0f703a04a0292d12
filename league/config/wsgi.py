import os

from django.core.exceptions import ImproperlyConfigured
from django.core.wsgi import get_wsgi_application
from django.db import connections

from rules.refusal import Refusal


def _make_ready() -> None:
    # It needs the models, which the application loads.
    from league.config.database import upkeep

    try:
        upkeep.make_ready()
    except Refusal as refusal:
        raise ImproperlyConfigured(str(refusal)) from None
    finally:
        # The server may fork, and a connection cannot be shared.
        connections.close_all()


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.config.settings")
application = get_wsgi_application()
_make_ready()
