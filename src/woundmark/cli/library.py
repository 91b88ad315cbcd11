"""Commands for the library of stat blocks."""

import glob
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from woundmark import limits
from woundmark.campaign import Campaign, commands
from woundmark.campaign.library.search import found_in
from woundmark.cli import console, options, output
from woundmark.cli.asking import change, say_entry
from woundmark.cli.command import command
from woundmark.cli.session import Session
from woundmark.errors import BadInput, NotAllowed
from woundmark.files import typed_path, write_bytes
from woundmark.queries.foes import as_imported, import_json, library_json
from woundmark.queries.scene import entry_json
from woundmark.rules import Creature
from woundmark.text import counted, fold, listed
from woundmark.words import imports
from woundmark.words.creatures import summary

if TYPE_CHECKING:
    from woundmark.statblocks import Summary

_details = options.flag("--details", "List the readings to look over, and all that is left to the table.")


@command("import", "adversaries.csv", "~/vault/Bestiary", "- < pasted.txt")
@click.argument("sources", metavar="FILE...", nargs=-1, required=True)
@options.flag("--skip-bad", "Import the rest when some records cannot be read.")
@options.flag("--party", "Every record is a character.")
@_details
def import_files(session: Session, sources: tuple[str, ...], skip_bad: bool, party: bool, details: bool) -> None:
    """Read stat blocks into the library.

    They can be CSV, XLSX, JSON, YAML, Markdown or text from a PDF. Give files, folders, or - for standard input.
    """
    from woundmark.statblocks import Reading, Summary

    reading = Reading(session.rules, party=party)
    for source in sources:
        if source != "-":
            for path in _expanded(source):
                reading.add_path(path, _with_progress)
        else:
            if console.is_terminal(sys.stdin):
                output.notice("Paste the text, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
            reading.add(sys.stdin.buffer.read(limits.IMPORT_BYTES + 1), "standard input")
    reading.check(skip_bad=skip_bad)
    creatures = reading.creatures
    session.start()
    entry = session.campaign.execute(commands.Import(tuple(creatures)))
    found = Summary.of(as_imported(session.campaign, creatures))

    def text() -> None:
        if details:
            output.say_all(_in_full(found))  # first, since it can be long
        say_entry(entry)
        output.say_all(_in_figures(found))
        if not details:
            output.say_all(imports.to_look_over(found.unchecked, in_full=False) + imports.left_in_short(found.left))
        notices = reading.notices if details else reading.notices[: imports.SHOWN]
        output.say_all(imports.report(creatures, reading.problems, notices, reading.passed_over))
        if unsaid := len(reading.notices) - len(notices):
            output.say(f"And {counted(unsaid, 'more notice')}: import it again with --details to read all.", dim=True)
        elif (found.left or found.unchecked) and not details:
            output.say("`library --details` lists what to look over, and what is left to the table.", dim=True)

    session.show(lambda: entry_json(entry) | import_json(reading, found), text)


@command("library", "rat", "poison --tier 2 --role skulk", "--source bestiary.csv", "--reread")
@click.argument("words", metavar="[WORDS]", nargs=-1)
@options.number("--tier", "Only this tier.")
@options.text("--role", "ROLE", "Only this role, such as minion.")
@options.text("--source", "TEXT", "Only from this book or file. `none` is those that were not imported.")
@_details
@options.flag("--reread", "Bring stat blocks' readings and characters' presets up to date, in the scene too.")
def library(session: Session, words: tuple[str, ...], details: bool, reread: bool, **filters: Any) -> None:
    """Search the library: names, descriptions, motives and features."""
    filtered = any(value is not None for value in filters.values())
    if reread:
        if filtered or details:
            raise BadInput("--reread goes with a name or alone, and with no other option.")
        change(session, commands.Reread(" ".join(words) or None, library=bool(words)))
        return
    sought = " ".join(words)
    found, rules = session.campaign.library(sought, **filters), session.campaign.rules

    def listing(creature: Creature) -> str:
        where = found_in(creature, sought)
        return f"{creature.name}: {summary(creature, rules)}" + (f". Found in {listed(where)}." if where else "")

    def text() -> None:
        nothing = "Nothing matches." if words or filtered else "The library is empty. Fill it with import."
        if details and found:
            from woundmark.statblocks import Summary

            played = Summary.of(found)
            output.say_all(_in_full(played) + _in_figures(played) or ["All of it plays."])
        else:
            output.say_all([listing(creature) for creature in found] or [nothing])

    session.show(lambda: library_json(found, rules, sought), text)


@command("scale", "bear --tier 3", 'bear --tier 3 --as "Dire Bear"')
@click.argument("words", metavar="NAME", nargs=-1, required=True)
@click.option("--tier", type=options.NUMBER, metavar="N", required=True, help="Higher or lower, from 1 to 4.")
@options.text("--as new_name", "NAME", 'The name of the copy. Default: such as "Bear (Tier 3)".')
def scale(session: Session, words: tuple[str, ...], tier: int, new_name: str | None) -> None:
    """Copy an adversary to another tier.

    Its numbers, its features' dice and Difficulties, and its text all change. The copy goes in the library.
    """
    change(session, commands.Scale(" ".join(words), tier, new_name))


@command("spawn", '"giant rat" -n 4', '"Ogre, Rat x4"', "--party")
@click.argument("words", metavar="NAME", nargs=-1)
@options.number("-n --count count", "How many copies.", 1)
@options.flag("--hidden", "Keep them off the players' pages.")
@options.flag("--party", "Every character in the library, in place of NAME.")
def spawn(session: Session, words: tuple[str, ...], count: int, hidden: bool, party: bool) -> None:
    """Put copies of library creatures in the scene."""
    if [fold(word) for word in words] == ["party"]:  # as the other commands take it
        words, party = (), True
    if party == bool(words):
        raise BadInput("Name a creature in the library, or give --party.")
    change(session, commands.Spawn(" ".join(words) or None, count, hidden))


@command("export", "-o bestiary.json", "ogre --format csv", "ogre -o ogre.md")
@click.argument("names", metavar="[NAME]...", nargs=-1)
@options.flag("--scene", "Everyone in the scene, not the library.")
@click.option("-o", "--output", "path", type=typed_path, metavar="FILE", help="Default: standard output.")
@click.option(
    "--format", "form", type=options.one_of("json", "csv", "text"), help="Default: by the file's name, or json."
)
@options.flag("--force", "Overwrite the file.")
def export(
    session: Session, names: tuple[str, ...], scene: bool, path: Path | None, form: str | None, force: bool
) -> None:
    """Write the library, the scene or named creatures.

    JSON keeps everything; CSV keeps the sheets; text (.md or .txt) is foes' stat blocks as a book prints them.
    """
    from woundmark.statblocks import to_csv, to_json, to_text
    from woundmark.statblocks.formats.choosing import export_format

    if names and scene:
        raise BadInput("Name creatures or give --scene, not both.")
    if path is None and len(names) == 1 and names[0].lower().endswith((".json", ".csv", ".md", ".txt")):
        path, names = typed_path(names[0]), ()  # "export foes.csv" means a file, not a creature
    creatures = _chosen(session.campaign, names, scene)
    form, rules = export_format(path.name if path else "", form), session.campaign.rules
    differing: list[str] = []
    if form == "text":
        text, differing = to_text(creatures, rules)
    else:
        text = (to_csv if form == "csv" else to_json)(creatures, rules)
    if path is None and not session.json:
        output.say_file(text)
    elif path is None:
        import json

        output.say_json(json.loads(text) if form == "json" else {form: text})
    else:
        # The byte-order mark is how a spreadsheet knows UTF-8.
        data = text.encode("utf-8-sig" if form == "csv" else "utf-8")
        write_bytes(path, data, force=force, spare=session.path)
        done = f"Wrote {counted(len(creatures), 'creature')} to {path}."
        session.show(lambda: {"exported": len(creatures), "file": str(path)}, lambda: output.say(done))
    if differing:
        output.notice(f"Imported from this text, these would play otherwise: {listed(differing)}. JSON keeps them.")


def _in_full(found: "Summary") -> list[str]:
    return imports.to_look_over(found.unchecked, in_full=True) + imports.left_in_full(found.left)


def _in_figures(found: "Summary") -> list[str]:
    return imports.how_far(found.counts) + imports.who_read(found.checked, len(found.unchecked), found.with_words_left)


def _expanded(source: str) -> list[Path]:
    """Neither Windows' shells nor `play` expand a pattern. A file that has that very name wins."""
    path = str(typed_path(source))
    found = [] if os.path.lexists(path) else sorted(glob.glob(path))  # noqa: PTH207 - it takes absolute patterns
    return [Path(name) for name in found or [path]]


def _chosen(campaign: Campaign, names: tuple[str, ...], scene: bool) -> Sequence[Creature]:
    """With an empty library, the scene is all that could be meant."""
    if names:
        return [campaign.creature(name) for name in names]
    library = [] if scene else campaign.library()
    if creatures := library or campaign.scene():
        return creatures
    raise NotAllowed("There is nobody to export.")


def _with_progress(files: list[Path]) -> Iterator[Path]:
    with output.progress_line() as show:
        for done, file in enumerate(files):
            show(f"Reading {done:,} of {len(files):,} files")
            yield file
