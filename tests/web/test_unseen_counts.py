"""Two tables play the same evening, and at one the GM also does what players cannot see. Players cannot tell which."""

import json
import re
import shutil

import pytest

from woundmark import DAGGERHEART
from woundmark.campaign import Campaign

FOE = {"adversary": True, "hp": 9, "thresholds": "7/14", "evasion": 9, "attack": "9 phy"}
CALL = 'Call: summons 2 "Wolf"'


def scheme(table):
    """Some of everything that is for the GM alone."""
    table.do("add", sheet=FOE | {"name": "Lurker", "features": [CALL]}, hidden=True)
    table.do("spawn", name="Wolf x3", hidden=True)
    table.do("use", name="Lurker", ability="Call")
    table.do("undo")
    table.do("hit", name="Lurker", amount=3)
    table.do("add", sheet=FOE | {"name": "Shelfling"}, library=True)
    table.do("encounter", action="save", name="Ambuscade")
    table.do("encounter", action="remove", name="Ambuscade")
    table.do("remove", name="Shelfling", library=True)
    table.do("countdown", action="add", name="Quietclock", amount=9, hidden=True)
    table.do("countdown", action="tick", name="Quietclock")
    table.do("countdown", action="remove", name="Quietclock")
    table.do("fear", action="gain", amount=1)
    table.do("undo")
    table.do("redo")
    table.do("fear", action="spend", amount=1)


def dismiss_the_unseen(table):
    first, *rest = (each["name"] for each in table.bot.get("/api/state").json()["creatures"] if each["hidden"])
    table.do("remove", name=first, also=rest)


def evening(table, *, schemes):
    """All that a seated player, the players' token and a bot that acts for a player are told."""
    told = []
    watcher = table.client(Authorization=f"Bearer {table.tokens['player']}")

    def behind_the_screen():
        if schemes:
            scheme(table)
            dismiss_the_unseen(table)
            scheme(table)

    def note(response):
        told.append(f"{response.request.url.path} {response.status_code} {response.text}")
        return response

    def look():
        for path in ("/", "/earlier", "/panel/check", "/api/moves?name=Oda", "/api/log?before=5&count=2"):
            note(phone.get(path))
        note(phone.get("/panel/move", params={"command": "attack", "actor": f"#{oda}"}))
        note(watcher.get("/api/log"))
        note(table.bot.get("/api/state", params={"player": oda}))
        return note(watcher.get("/api/state")).json()

    def send(command, seen, **fields):
        return note(phone.post("/api/commands", params={"seen": seen}, json={"command": command, **fields}))

    table.do("fear", action="set", amount=3)
    table.do("fear", action="hide")
    table.do("add", sheet=FOE | {"name": "Wolf"}, library=True)
    behind_the_screen()
    table.do("add", sheet={"name": "Oda", "class": "rogue", "armor": "leather", "weapon": "dagger"})
    table.do("add", sheet=FOE | {"name": "Ogre", "features": [CALL]})
    table.do("use", name="Ogre", ability="Call")
    table.do("countdown", action="add", name="Tide", amount=1, loop=True)
    oda, phone = table.creature("Oda")["id"], table.browser("player", "Oda")
    seen = look()["seen"]
    send("attack", seen, attacker="Oda", target="Ogre", rolled="15 hope", dice=[5]).raise_for_status()
    send("use", seen, name="Oda", ability="Sneak Attack", dice=[4]).raise_for_status()
    marked = send("mark", seen, name="Oda", boxes=1, track="stress").json()["entry"]
    look()
    if schemes:
        dismiss_the_unseen(table)
    behind_the_screen()
    assert send("undo", marked - 1, entry=marked).json()["kind"] == "Stale"
    look()
    send("undo", marked, entry=marked).raise_for_status()
    table.do("attack", attacker="Ogre", target="Oda", dice=[19])
    state = look()
    hit = state["creatures"][0]["question"]["hit"]
    assert f'name="hit" value="{hit}"' in phone.get("/").text
    assert send("choose", state["seen"], name="Oda", slots=1, hit=hit + 1).json()["kind"] == "Stale"
    send("choose", state["seen"], name="Oda", slots=1, hit=hit).raise_for_status()
    for boxes in (1, 2):
        command = {"command": "heal", "name": "Oda", "boxes": boxes}
        note(phone.post("/do", data=command, headers={"Idempotency-Key": "twice"}))
    look()
    return re.sub(r"\d{4}-\d\d-\d\dT[\d:]+Z", "", "\n".join(told))


def test_every_answer_is_the_same_whatever_the_gm_did_unseen(serve, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "1")  # for the digest of a page
    Campaign.create("honest.woundmark", DAGGERHEART).close()
    shutil.copy("honest.woundmark", "scheming.woundmark")
    told = {}
    for name in ("honest", "scheming"):
        monkeypatch.setenv("WOUNDMARK_CAMPAIGN", f"{name}.woundmark")
        told[name] = evening(serve(), schemes=name == "scheming")
    assert "Changed afterwards" in told["honest"] and "has triggered" in told["honest"]
    assert told["scheming"].splitlines() == told["honest"].splitlines()


@pytest.mark.parametrize("seat", ["Brak", None])
def test_a_players_stream_is_silent_about_the_unseen(table, seat):
    table.do("add", sheet=FOE | {"name": "Wolf"}, library=True)
    table.do("fear", action="hide")
    with table.browser("player", seat).stream("GET", "/stream") as response:
        messages = (json.loads(line[5:]) for line in response.iter_lines() if line.startswith("data:"))
        first = next(messages)
        scheme(table)
        table.do("add", sheet={"name": "Oda", "class": "rogue"})
        heartbeat = first | {"lists": {}, "items": {}}
        sent = [next(messages)]
        if sent[0] == heartbeat:  # on a slow machine one may come first
            sent.append(next(messages))
    assert "Oda" in str(sent[-1]["items"]) and sent[-1]["seen"] == first["seen"] + 1
