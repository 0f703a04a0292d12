from league.core.models.accounts import Site, User
from league.core.models.competitions import COLOURS, Competition, Entrant, Link, Membership
from league.core.models.corrections import Appeal, Correction
from league.core.models.discord import Announcement, Post, Webhook
from league.core.models.journal import PERSON, Action, AppRoll, Entry
from league.core.models.kept import KeptTeam
from league.core.models.mail import Mailbox, Notice, Topic
from league.core.models.pictures import Picture
from league.core.models.scoresheets import Scoresheet, Tap
from league.core.models.spells import Spell
from league.core.models.tokens import Token
from league.core.models.writing import About, Article

__all__ = [
    "COLOURS",
    "PERSON",
    "About",
    "Action",
    "Announcement",
    "AppRoll",
    "Appeal",
    "Article",
    "Competition",
    "Correction",
    "Entrant",
    "Entry",
    "KeptTeam",
    "Link",
    "Mailbox",
    "Membership",
    "Notice",
    "Picture",
    "Post",
    "Scoresheet",
    "Site",
    "Spell",
    "Tap",
    "Token",
    "Topic",
    "User",
    "Webhook",
]
