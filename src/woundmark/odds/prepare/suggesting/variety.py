"""Whether two fights are much the same, going by the names of the kinds of foe that were picked for them."""

from collections.abc import Iterable, Set

_ALIKE = 0.5


def likeness(kinds: Set[str], others: Iterable[Set[str]]) -> float:
    """With the most like of the others: the share of the smaller fight's kinds that are in both."""
    return max((len(kinds & each) / min(len(kinds), len(each)) for each in others if kinds and each), default=0.0)


def is_a_repeat(kinds: Set[str], others: Iterable[Set[str]]) -> bool:
    return likeness(kinds, others) >= _ALIKE
