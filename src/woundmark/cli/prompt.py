"""Lines typed at a terminal, with completion and history."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from woundmark.cli.app import MODULES, app
from woundmark.cli.session import Session
from woundmark.errors import WoundmarkError
from woundmark.files import state_folder
from woundmark.text import matches


class Words(Completer):
    def __init__(self, session: Session, context: click.Context) -> None:
        self.session, self.context = session, context

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        *before, typed = document.text_before_cursor.lstrip().split(" ")
        if not before or before == ["help"]:
            known = [name for name in [*MODULES, "help", "quit"] if name.startswith(typed.lower())]
        elif typed.startswith("-"):
            command = app.get_command(self.context, before[0])
            known = [
                flag for param in (command.params if command else ()) for flag in param.opts if flag.startswith(typed)
            ]
        else:
            known = self._values(before)
            known = [known[place] for place in matches(typed, known)] if typed else known
        for word in known:
            yield Completion(f'"{word}"' if " " in word else word, -len(typed))

    def _values(self, before: list[str]) -> list[str]:
        """Whatever may come next, judged by the command and the word before."""
        with suppress(WoundmarkError):
            rules = self.session.rules
            by_option: dict[str, Iterable[str]] = {
                "--class": rules.classes,
                "--armor": rules.armor,
                "--feature": rules.presets,
                "rest": rules.rests,
            }
            if before[-1] in by_option:
                return list(by_option[before[-1]])
            campaign = self.session.campaign
            if before[0] in ("spawn", "library"):
                return [creature.name for creature in campaign.library()]
            if before[-1] == "--use" or (before[0] == "feature" and len(before) > 2):
                owned = [feature.name for creature in campaign.scene() for feature in creature.features]
                return list(dict.fromkeys(rules.presets if before[-1] == "add" else owned))
            if before[0] == "death" and len(before) == 2:
                return list(rules.mechanics.death_moves)
            if before[0] == "hit" and before[-1][:1].isdigit():
                return list(rules.types)
            return [creature.name for creature in campaign.scene()]
        return []


def typed_lines(session: Session, context: click.Context) -> Iterator[str]:
    history: History = InMemoryHistory()
    with suppress(WoundmarkError):
        history = FileHistory(state_folder() / "history")
    prompt = PromptSession[str](
        "woundmark> ", history=history, completer=Words(session, context), complete_while_typing=False
    )
    while True:
        try:
            yield prompt.prompt()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
