"""Suggestions, ratings, days and what-ifs over HTTP."""

import json


def test_a_bot_prepares_a_fight(serve):
    server = serve()
    party = {"party_size": 1, "party_level": 1, "seed": 1}
    assert "Import stat blocks" in server.bot.get("/api/suggest", params={"grade": "easy", **party}).json()["error"]
    server.do("add", sheet={"name": "Rat", "role": "minion", "tier": 2}, library=True)
    server.do("scale", name="Rat", tier=1, new_name="Pup")

    def get(path, **asked):
        return server.bot.get(path, params=party | asked).raise_for_status().json()

    [first] = get("/api/suggest", grade="easy", count=1, theme="pup")["suggestions"]
    assert (first["grade"], next(iter(first["counts"]))) == ("easy", "Pup")
    assert get("/api/rate", name="pup", fights=30)["cost"] == 1
    more = json.dumps({"name": "More", "commands": [{"command": "spawn", "name": "Rat x6"}]})
    day = get("/api/odds/forecast", against=first["foes"], then=["short rest", "Pup"], what_if=more, fights=30)
    assert [fight["rests"] for fight in day["day"]] == [[], ["short"]]
    assert day["what_if"][0]["change"] > 0
