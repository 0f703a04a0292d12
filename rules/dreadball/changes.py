"""What a match and the steps after it have changed on a roster, in brief and without the dice."""

from collections import Counter
from collections.abc import Iterator, Sequence
from uuid import UUID

from rules import words
from rules.dreadball import entries as e
from rules.dreadball.story import tell
from rules.dreadball.team import Team

TOLD_AS_THEY_ARE = (e.Revived, e.Sold, e.PlayerBought, e.CardBought, e.DieBought, e.StaffBought, e.Released)


def in_brief(entries: Sequence[e.TeamEntry], team: Team) -> Iterator[str]:
    """`team` is as it stands now."""
    earned: Counter[UUID] = Counter()
    for entry in entries:
        if isinstance(entry, e.Played):
            # The dead lose theirs.
            earned.update({feat.player: feat.xp for feat in entry.feats if feat.xp and not feat.killed})
        elif isinstance(entry, e.Awarded):
            earned[entry.player] += entry.xp
    if earned:
        yield f"{words.listed(f'{team.players[id]} earned {xp} XP' for id, xp in earned.items())}."
    for entry in entries:
        if isinstance(entry, e.Advanced):
            player, gain = team.players[entry.player], entry.advancement.gain
            gained = f"{gain.name} {getattr(player, gain.stat)}+" if gain.stat else gain.name
            yield f"{player} reached rank {entry.advancement.rank}, with {gained}."
        elif isinstance(entry, e.AdvancementRolled) and entry.dice_spent:
            yield "Gave up a coaching die."
        elif isinstance(entry, e.RevenueBanked):
            yield f"Banked {entry.amount}mc of revenue."
        elif isinstance(entry, TOLD_AS_THEY_ARE):
            yield tell(entry, team)
