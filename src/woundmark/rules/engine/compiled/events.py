"""What a reaction can be triggered by, each as a small number."""

from typing import Final, get_args

from woundmark.rules.model.parts import Happening

_HAPPENINGS: Final[tuple[str, ...]] = get_args(Happening)
EVENTS: Final = len(_HAPPENINGS)


def event_of(happening: Happening) -> int:
    return _HAPPENINGS.index(happening)


ACTS: Final = event_of("acts")
ROLLS: Final = event_of("rolls")
ATTACKS: Final = event_of("attacks")
HITS: Final = event_of("hits")
MISSES: Final = event_of("misses")
DEALS_DAMAGE: Final = event_of("deals damage")
DEFEATS: Final = event_of("defeats")
IS_ATTACKED: Final = event_of("is attacked")
IS_HIT: Final = event_of("is hit")
IS_MISSED: Final = event_of("is missed")
TAKES_DAMAGE: Final = event_of("takes damage")
MARKS_HP: Final = event_of("marks hp")
MARKS_STRESS: Final = event_of("marks stress")
MARKS_A_SLOT: Final = event_of("marks a slot")
IS_HEALED: Final = event_of("is healed")
FALLS: Final = event_of("falls")
RESTS: Final = event_of("rests")
TAKES_A_LONG_REST: Final = event_of("takes a long rest")
STARTS_A_SESSION: Final = event_of("starts a session")
ENDS_A_SCENE: Final = event_of("ends a scene")
ENDS_ITS_COUNTDOWN: Final = event_of("ends its countdown")

NO_EVENT: Final = -1
DOINGS: Final = (ACTS, ROLLS, ATTACKS, HITS, MISSES, DEALS_DAMAGE)
TIME_PASSES: Final = (RESTS, TAKES_A_LONG_REST, STARTS_A_SESSION, ENDS_A_SCENE)
