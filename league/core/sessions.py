"""Django's sessions in the database, with the query that every request asks compiled once."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from league.core.prepared import Prepared

_SESSION = Prepared(lambda key: Session.objects.filter(session_key=key))


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        key = self.session_key or ""
        found = _SESSION(key) if key.isalnum() else []
        if found and found[0].expire_date > timezone.now():
            return found[0]
        self._session_key = None
        return None
