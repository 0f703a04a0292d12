"""A site that has mail, with a clock that the test moves."""

import re
from datetime import timedelta

from django.utils import timezone

from league.core.mail import choices, outbox, sender
from league.core.models import Topic, User
from tests.club import TEAMS, account, set_rules

SITE = "https://league.test"


class Post:
    def __init__(self, monkeypatch, sent):
        self.sent, self.ahead, real = sent, timedelta(), timezone.now
        monkeypatch.setattr(timezone, "now", lambda: real() + self.ahead)

    def to(self, *usernames, topics=Topic.values):
        for username in usernames:
            User.objects.filter(pk=account(username).pk).update(email=f"{username}@club.test")
            choices.confirm(account(username))
            choices.choose(account(username), topics)

    def after(self, **span):
        """The e-mails that the sender sends, when it looks that much later."""
        self.ahead += timedelta(**span)
        before = len(self.sent)
        outbox.remind(timezone.now())
        while due := sender.with_mail_due(timezone.now()):
            for id in due:
                sender.send_next(id, timezone.now())
        return self.sent[before:]

    def subjects(self, **span):
        sent = self.after(**span or {"hours": 2})
        return {mail.to[0].partition("@")[0]: mail.subject for mail in sent}


def path_in(mail, start):
    return re.search(rf"{SITE}({start}\S+)", mail.body)[1]


def open_picks(club):
    """Comets pick first. The club sets that order behind the actions' back, so another action follows."""
    club.open_round(*TEAMS)
    set_rules(club, table_numbers="true")
