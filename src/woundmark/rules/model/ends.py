"""The ends of a condition that woundmark can see. Each is a small reaction of the condition's own."""

from woundmark.rules.model.parts import End, Happening, Part, Subject, Test, Trigger


def _end(subject: Subject, happening: Happening, *tests: Test) -> Part:
    return Part("reaction", (End(),), tests, Trigger(subject, happening))


_SEVERE = Test("severity", ("severe",))
ENDS: dict[str, Part] = {
    "scene": _end("it", "ends a scene"),
    "rest": _end("it", "rests"),
    "long rest": _end("it", "takes a long rest"),
    "session": _end("it", "starts a session"),
    "healed": _end("it", "is healed"),
    "acts": _end("it", "acts"),
    "rolls": _end("it", "rolls"),
    "attacks": _end("it", "attacks"),
    "hits": _end("it", "hits"),
    "hope": _end("it", "rolls", Test("result", ("hope",))),
    "fear": _end("anyone", "rolls", Test("result", ("fear",))),
    "attacked": _end("it", "is attacked"),
    "hit": _end("it", "is hit"),
    "damaged": _end("it", "takes damage"),
    "severe": _end("it", "takes damage", _SEVERE),
    "source falls": _end("its source", "falls"),
    "source severe": _end("its source", "takes damage", _SEVERE),
}
