"""Whether a book still holds once an earlier entry has been voided or replaced."""

from rules.dreadball import entries as e
from rules.dreadball import sequence
from rules.dreadball.book import apply
from rules.dreadball.grants import Choice, Death
from rules.dreadball.team import ACTIVE, DEAD, ON_ROSTER, Team


def apply_if_sound(team: Team, entry: e.TeamEntry) -> str:
    """Folds in one entry, and says what is wrong with that, if anything."""
    if isinstance(entry, e.PlayerRemoved | e.Released | e.XpAdjusted | e.PlayerRestored):
        him = team.players.get(entry.player)
        if him is None or (
            him.status in ON_ROSTER if isinstance(entry, e.PlayerRestored) else him.status != ACTIVE
        ):
            return "the player would not be there for it"
    try:
        apply(team, entry)
    except LookupError:
        return "what it used would be gone"
    if team.cash < 0:
        return f"the team would be {-team.cash}mc short"
    if team.cards < 0 or team.dice < 0:
        return "the team would lack the card or coaching die"
    if short := next((player for player in team.roster if player.xp < 0), None):
        return f"{short} would be {-short.xp} XP short"
    return ""


def loose_end(team: Team) -> str:
    """A step that the team has begun and could not finish."""
    for choice in team.all_granted(Choice):
        if team.players[choice.player] not in sequence.advancing(team):
            return f"{team.players[choice.player]} has rolled for a rank that he could no longer take"
    for death in team.all_granted(Death):
        if team.players[death.player].status != DEAD:
            return f"{team.players[death.player]} could be neither revived nor sold"
    return ""
