"""Lines typed at a terminal, with completion and history."""

from collections.abc import Iterator
from contextlib import suppress

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from woundmark.cli.completing import completions
from woundmark.cli.session import Session
from woundmark.errors import WoundmarkError
from woundmark.files import state_folder


class Words(Completer):
    def __init__(self, session: Session, context: click.Context) -> None:
        self.session, self.context = session, context

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        words, typed = completions(self.session, self.context, document.text_before_cursor)
        return (Completion(f'"{word}"' if " " in word else word, -len(typed)) for word in words)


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
