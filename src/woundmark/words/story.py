"""What a forecast's story says of the GM's choices, beside what the table itself would say."""


def why_fear(needed_by: str | None, to_end: str) -> str:
    if to_end:
        return f"The GM pays to end {to_end}."
    return f"{needed_by} needs Fear to act." if needed_by else "The GM buys another action."


def winds_up(name: str) -> str:
    return f"{name} takes this action to prepare."


def clears(name: str, condition: str) -> str:
    return f"{name} takes this action to clear {condition}."
