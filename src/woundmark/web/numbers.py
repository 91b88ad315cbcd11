"""Commands and the log for a visitor. Over HTTP, a player sends and gets the players' own numbers for entries."""

from woundmark.campaign import Campaign, Entry, Player
from woundmark.campaign.commands import Command
from woundmark.campaign.players.numbers import PlayersNumbers
from woundmark.web.log import is_an_amendment, played_again


def execute(campaign: Campaign, sent: Command, player: Player, request: str | None, seen: int | None) -> Entry:
    with campaign.reading() as state:
        numbers = PlayersNumbers(state.store)
        command, seen = numbers.command(sent), None if seen is None else numbers.seen(seen)
    entry = campaign.execute(command, player=player, request=request, seen=seen)
    with campaign.reading():
        return numbers.renumbered([entry])[0]


def preview(campaign: Campaign, sent: Command, player: Player | None) -> Entry | None:
    with campaign.reading() as state:
        return campaign.preview(PlayersNumbers(state.store).command(sent) if player else sent, player=player)


def log(campaign: Campaign, count: int, before: int | None, player: Player | None) -> tuple[list[Entry], set[int]]:
    """Some entries, and those of them whose outcome an amendment has replaced."""
    with campaign.reading() as state:
        if player is None:
            entries = campaign.log(count, before=before)
            return entries, played_again(entries)
        numbers = PlayersNumbers(state.store)
        entries = campaign.log(count, before=None if before is None else numbers.id_of(before), player=player)
        # What they are told does not say which entry was amended.
        amendments = [state.store.entry(each.id) for each in entries if is_an_amendment(each)]
        replaced = played_again(filter(None, amendments))
        told = numbers.renumbered(entries)
        return told, {shown.id for shown, entry in zip(told, entries, strict=True) if entry.id in replaced}
