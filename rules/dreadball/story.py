"""Book entries as sentences, for the history and for players' careers."""

from collections.abc import Iterable
from uuid import UUID

from rules import words
from rules.audit import WrittenOff
from rules.dreadball import entries as e
from rules.dreadball.book import apply
from rules.dreadball.team import ACTIVE, Team


def tell(entry: e.TeamEntry, team: Team) -> str:
    """`team` is as the entry left it. Entries of a match, a founding or a hire are told by their action."""
    match entry:
        case e.Awarded():
            how = "by the app" if entry.by_app else "at the table"
            return f"{team.players[entry.player]} was drawn {how} as Man of the Match: +{entry.xp} XP."
        case e.AwardedToHire():
            how = "by the app" if entry.by_app else "at the table"
            return f"{entry.name} was drawn {how} as Man of the Match, and a hire earns no XP."
        case e.AdvancementRolled(face=0):
            return f"{team.players[entry.player]} may pick from the {entry.table} table."
        case e.AdvancementRolled():
            cost = ", giving up a coaching die" if entry.dice_spent else ""
            rolled = _rolled((entry.face,), entry.by_app)
            return f"{team.players[entry.player]} {rolled} on the {entry.table} table{cost}."
        case e.Advanced():
            player, gain = team.players[entry.player], entry.advancement.gain
            what = f"{gain.name} {getattr(player, gain.stat)}+" if gain.stat else gain.name
            # A result that needs no choice is told straight after its roll, which has named the player.
            who, how = (player, "chose") if entry.chosen else ("They", "gained")
            return f"{who} reached rank {entry.advancement.rank} and {how} {what}."
        case e.AdvancementPassed():
            player = team.players[entry.player]
            return f"{player} stayed at rank {player.rank} and kept the XP."
        case e.RevenueBanked():
            rolled = (
                _rolled(entry.faces, entry.by_app)
                if entry.faces
                else f"the total of {words.dice(entry.dice)}"
            )
            return f"Banked {entry.amount}mc of revenue: {rolled}."
        case e.RevivalRolled():
            rolled = _rolled((entry.face,), entry.by_app)
            return f"{team.players[entry.player]} {rolled} for the cost of revival."
        case e.Revived():
            return f"Revived {team.players[entry.player]} for {entry.price}mc."
        case e.Sold():
            return f"Sold the remains of {team.players[entry.player]} for {entry.price}mc."
        case e.PlayerBought():
            role = "" if not entry.player.beside_name else f", a {entry.player.beside_name},"
            return f"Bought {entry.player}{role} for {entry.price}mc."
        case e.CardBought():
            return f"Bought a card for {entry.price}mc."
        case e.DieBought():
            return f"Bought a coaching die for {entry.price}mc."
        case e.Released():
            return f"Released {team.players[entry.player]}{f' for {entry.price}mc' if entry.price else ''}."
        case e.StaffBought():
            return f"Took on staff for {entry.price}mc: {entry.member.name}."
        case e.RankBought():
            return f"Bought an advancement roll for {team.players[entry.player]}, for {entry.price}mc."
        case e.HoldingsAdjusted():
            changes = {"cash": entry.cash, "cards": entry.cards, "coaching dice": entry.dice}
            told = words.listed(f"{what} by {words.signed(by)}" for what, by in changes.items() if by)
            return f"Adjusted {told}: “{entry.reason}”"
        case e.XpAdjusted():
            player = team.players[entry.player]
            return f"Adjusted the XP of {player} by {words.signed(entry.xp)}: “{entry.reason}”"
        case e.PlayerAdded():
            return f"Added {entry.player} to the roster for nothing: “{entry.reason}”"
        case e.PlayerRemoved():
            return f"Took {team.players[entry.player]} off the roster: “{entry.reason}”"
        case e.PlayerRestored():
            return f"Put {team.players[entry.player]} back on the roster: “{entry.reason}”"
        case e.Renamed():
            return f"New shirts: {words.listed(f'#{shirt.number} {shirt.name}' for shirt in entry.shirts)}."
        case _:
            return ""


def tell_feat(feat: e.Feat, *, xp_before: int) -> str:
    deeds = []
    if feat.strikes:
        deeds.append(f"scored {words.listed(feat.strikes)}")
    if feat.injuries:
        deeds.append(f"injured {words.count(feat.injuries, 'opponent')}")
    if feat.kills:
        deeds.append(f"killed {words.count(feat.kills, 'opponent')}")
    told = words.listed(deeds).capitalize() + (f": +{feat.xp} XP." if feat.xp else ".") if deeds else ""
    if feat.killed:
        lost = xp_before + feat.xp
        told += f" Was killed, and lost {lost} XP." if lost else " Was killed."
    return told.strip()


def _rolled(faces: tuple[int, ...], by_app: bool) -> str:
    return f"rolled {words.listed(faces)}" + (" (the app’s roll)" if by_app else "")


def career(entries: Iterable[e.TeamEntry], player: UUID) -> dict[UUID | None, list[str]]:
    """What the book says of one player, match by match. None is the time before the team's first."""
    team = Team()
    told: dict[UUID | None, list[str]] = {}
    latest = None
    for entry in entries:
        xp = team.players[player].xp if player in team.players else 0
        apply(team, entry)
        if isinstance(entry, e.Played):
            latest = entry.match
        if player not in team.players:
            continue
        if isinstance(entry, e.Opened):
            told[None] = ["On the roster when the season began."]
        elif isinstance(entry, e.Played):
            if feats := [tell_feat(feat, xp_before=xp) for feat in entry.feats if feat.player == player]:
                told[entry.match] = feats
            elif entry.players and team.players[player].status == ACTIVE:
                told[entry.match] = ["Played." if player in entry.players else "Sat out."]
        elif isinstance(entry, WrittenOff) and entry.member == player:
            told.setdefault(latest, []).append(
                f"A correction wrote off {entry.amount} XP that the player lacked."
            )
        elif getattr(entry, "player", None) in (player, team.players[player]):
            told.setdefault(latest, []).append(tell(entry, team))
    return told
