from league.core.models.accounts import Site, User
from league.core.models.competitions import COLOURS, Competition, Entrant, Link, Membership
from league.core.models.corrections import Appeal, Correction
from league.core.models.discord import Announcement, Post, Webhook
from league.core.models.journal import Action, AppRoll, Entry
from league.core.models.scoresheets import Scoresheet, Tap

__all__ = [
    "COLOURS",
    "Action",
    "Announcement",
    "AppRoll",
    "Appeal",
    "Competition",
    "Correction",
    "Entrant",
    "Entry",
    "Link",
    "Membership",
    "Post",
    "Scoresheet",
    "Site",
    "Tap",
    "User",
    "Webhook",
]
