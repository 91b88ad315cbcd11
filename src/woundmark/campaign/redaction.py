"""What players may ever see of an entry: none of a foe's numbers or abilities, and nothing that was secret."""

from collections.abc import Iterable

from msgspec.structs import replace

from woundmark.campaign.entries import Event, steps_of
from woundmark.rules import Step
from woundmark.rules.model.parts import STANDARD_CONDITIONS
from woundmark.rules.model.steps import step


def public_events(events: Iterable[Event]) -> tuple[Event, ...]:
    redacted = (_redact(event) for event in events if not event.secret)
    public = tuple(event for event in redacted if event.steps)
    only_says_amended = [told.kind for told in steps_of(public)] == ["amended"]
    return () if only_says_amended else public


def _redact(event: Event) -> Event:
    if event.adversary:
        seen = (_about_a_foe(told) for told in event.steps)
        return replace(event, steps=tuple(told for told in seen if told))
    steps = [told for told in event.steps if told.kind != "more_replayed"]  # it counts the GM's entries too
    return replace(event, steps=tuple(_about_the_party(told, event.veiled) for told in steps), veiled=())


def _about_the_party(told: Step, foes_abilities: tuple[str, ...]) -> Step:
    """What the players see of one step about a character, or about the table."""
    facts = {fact: value for fact, value in told.facts.items() if fact not in ("difficulty", "entry")}
    if told.kind in ("succeeds", "fails", "check"):
        facts.pop("against", None)
    if facts.get("feature") in foes_abilities:
        facts["feature"] = "a foe's ability"
    if told.kind in ("undone", "redone"):  # these quote another entry as the GM sees it
        facts["line"] = ""
    return Step(told.kind, facts)


def _about_a_foe(told: Step) -> Step | None:
    """What the players see of one step about an adversary. Any kind that is not listed stays with the GM."""
    match told.kind:
        case "status" | "removed" | "overflow_falls" | "death_move":
            return told
        case "attacks":
            return step("attacks", attack="")
        case "uses":
            return step("hurt", how="acts")
        # Any other condition's name may be that of a foe's ability.
        case "condition" | "condition_ended" if told.facts["condition"] in STANDARD_CONDITIONS:
            return step(told.kind, condition=told.facts["condition"])
        case "joined" | "revealed" | "returned":
            return step("hurt", how="appears")
        case "misses" | "dodged":
            return step("hurt", how="is missed")
        case "lost":
            return step("hurt", how="is hurt" if told.facts["hp"] else "is unharmed")
    return None
