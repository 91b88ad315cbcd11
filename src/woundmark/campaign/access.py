"""What a player may do and see. The GM may do and see everything."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from woundmark.campaign import commands
from woundmark.campaign.entries import Entry, Event, is_secret
from woundmark.errors import Forbidden
from woundmark.rules import Creature, Sheet, Step
from woundmark.rules.steps import step
from woundmark.rules.values import Value
from woundmark.text import find, fold

_OWN_SHEET = (commands.Choose, commands.Death, commands.Mark, commands.Heal, commands.Hope)


class Player(Value, frozen=True):
    character: int | None = None  # the id of the one that they picked


def own_command(command: commands.Command, own: Creature, scene: Sequence[Creature]) -> commands.Command:
    """The command, tied to the player's own character.

    Only its id or whole name will do, and a target is sought only among the foes in sight, so a refusal gives away
    nobody who is hidden.
    """
    if isinstance(command, commands.Undo) and command.entry and not command.cascade:
        return command
    allowed = (
        isinstance(command, _OWN_SHEET)
        or (isinstance(command, commands.Hit) and not (command.also or command.also_half or command.overflow))
        or (isinstance(command, commands.Feature) and not command.library)
        or (isinstance(command, commands.Edit) and not command.library and replace(command.sheet, auto=None) == Sheet())
    )
    if not allowed or getattr(command, "seed", None) is not None:
        raise Forbidden("Only the GM can do that.")
    if isinstance(command, commands.Feature) and command.action in ("add", "remove") and own.waiting:
        raise Forbidden("Answer the waiting hit first, or ask the GM to change your features.")
    if fold(getattr(command, "name", "")) not in (f"#{own.id}", fold(own.name)):
        raise Forbidden(f"You can change only {own.name}.")
    if isinstance(command, commands.Death) and command.target is not None:
        command = replace(command, target=_foe_in_sight(command.target, scene))
    return replace(command, name=f"#{own.id}")


def _foe_in_sight(name: str, scene: Sequence[Creature]) -> str:
    foes = {f"#{foe.id}": foe.name for foe in scene if foe.adversary and not is_secret(foe)}
    return name if name in foes else list(foes)[find(name, list(foes.values()), "foe in sight called")]


def for_players(entries: Iterable[Entry], scene: Iterable[Creature], later: Iterable[Entry] = ()) -> list[Entry]:
    """The entries, telling only of those who are in sight or left in sight, and with none of a foe's numbers.

    `later` has the removals since, if `entries` are not the latest.
    """
    entries = list(entries)
    last_seen = {
        event.id: event
        for entry in (*entries, *later)
        if entry.live and entry.kind == "change"
        for event in entry.events
        if any(told.kind == "removed" for told in event.steps)
    } | {creature.id: Event.about(creature) for creature in scene}

    def known(entry: Entry) -> Iterator[Event]:
        for event in entry.events:
            if not event.id:
                yield event
            elif (last := last_seen.get(event.id)) and not last.secret:
                if not (event.adversary or last.adversary):
                    yield event
                elif entry.live:  # an earlier name may be the very secret
                    yield replace(event, name=last.name, adversary=True)

    return [replace(entry, events=public_events(known(entry))) for entry in entries]


def public_events(events: Iterable[Event]) -> tuple[Event, ...]:
    told = (_public(event) for event in events if not event.secret)
    return tuple(event for event in told if event.steps)


def _public(event: Event) -> Event:
    if event.adversary:
        return replace(event, steps=tuple(filter(None, map(_seen, event.steps))))
    # These quote another entry as the GM sees it.
    quoting = ("undone", "redone")
    return replace(
        event, steps=tuple(Step(s.kind, s.facts | {"line": ""}) if s.kind in quoting else s for s in event.steps)
    )


def _seen(told: Step) -> Step | None:
    """What the players see of one step about an adversary. Any kind that is not listed stays with the GM."""
    match told.kind:
        case "status" | "removed" | "overflow_falls" | "death_move":
            return told
        case "attacks":
            return step("attacks", attack="")
        case "joined" | "revealed" | "returned":
            return step("hurt", how="appears")
        case "misses":
            return step("hurt", how="is missed")
        case "lost":
            return step("hurt", how="is hurt" if told.facts["hp"] else "is unharmed")
    return None
