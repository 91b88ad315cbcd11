"""One roll as it stands against one target, and the changes that can be made to it once it is known."""

from msgspec.structs import replace

from woundmark.rules.engine.compiled.roll_terms import RollTerms
from woundmark.rules.engine.state.use import Impact
from woundmark.rules.model.hits import Check


class RollAgainst:
    def __init__(self, impact: Impact, terms: RollTerms, number: int, is_evasion: bool = False) -> None:
        self.impact = impact
        self.terms = terms
        self.number = number
        self.is_evasion = is_evasion  # the number is its target's own, which the terms may halve
        self._verdict: bool | None = None  # whether it succeeds, if an ability has decided that

    @property
    def difficulty(self) -> int:
        return self.terms.against(self.number) if self.is_evasion else self.number

    @property
    def check(self) -> Check:
        assert self.impact.check is not None
        return self.impact.check

    def judge(self, check: Check) -> None:
        impact = self.impact
        impact.check = check
        if self._verdict is None:
            difficulty = self.difficulty
            impact.margin = None if self.terms.is_sure(check) else check.total - difficulty
            impact.landed = impact.success = self.terms.succeeds(check, difficulty)

    def rank(self, check: Check) -> list[int]:
        """In a Tag Team: a success before a failure, then a critical, then Hope."""
        return [int(self.terms.succeeds(check, self.difficulty)), int(check.critical), int(check.hope), check.total]

    def decide(self, succeeds: bool) -> None:
        """Whatever its total. What is made to fail is no critical."""
        impact = self.impact
        self._verdict = impact.landed = impact.success = succeeds
        impact.margin = None if succeeds else -1
        if not succeeds:
            impact.check = replace(self.check, critical=False)

    def turn_to(self, *, hope: bool) -> None:
        """A critical is with Hope, and stays so."""
        if not self.check.critical:
            self.judge(replace(self.check, hope=hope, fear=not hope))

    def make_critical(self) -> None:
        self.judge(replace(self.check, critical=True, hope=self.terms.duality, fear=False))

    def swap_dice(self) -> None:
        check = self.check
        if check.faces:
            self.impact.check = replace(check, faces=(check.faces[1], check.faces[0], *check.faces[2:]))
        self.turn_to(hope=check.fear)

    def set_die(self, place: int, face: int) -> None:
        faces = list(self.check.faces)
        bonus = self.check.total - self.terms.read(faces, 0).total
        faces[place] = face
        self.judge(self.terms.read(faces, bonus))
