"""A school's rule program as its changes to the shipped one, so that upgrades bring new rules."""

from collections import Counter
from difflib import SequenceMatcher
from typing import TypedDict

START = ""


class Changes(TypedDict, total=False):
    """Empty for the shipped program. A line's key is its rule's name, or else its text."""

    removed: list[str]
    """The keys of shipped lines."""
    written: list[list[str]]
    """For each line that is new, edited or moved: its key, the previous line's key, and itself."""


def changes_between(shipped: str, edited: str) -> Changes:
    """Returns the changes that turn the shipped text into the edited one."""
    before, after = _by_key(shipped), _by_key(edited)
    keys = list(after)
    blocks = SequenceMatcher(None, list(before), keys, autojunk=False).get_matching_blocks()
    in_place = {key for _start, at, size in blocks for key in keys[at : at + size]}
    removed = [key for key in before if key not in after]
    written = [
        [key, previous, after[key]]
        for previous, key in zip([START, *keys], keys, strict=False)
        if key not in in_place or after[key].split() != before[key].split()
    ]
    return {"removed": removed, "written": written} if removed or written else {}


def with_changes(shipped: str, changes: Changes) -> str:
    """Returns the text of a shipped program, which may be a later one, with a school's changes."""
    lines, written = _by_key(shipped), changes.get("written", [])
    replaced = {*changes.get("removed", []), *(key for key, _previous, _line in written)}
    order = [START, *(key for key in lines if key not in replaced)]
    for key, previous, line in written:
        order.insert(order.index(previous) + 1 if previous in order else len(order), key)
        lines[key] = line
    return "".join(f"{lines[key]}\n" for key in order[1:])


def _by_key(text: str) -> dict[str, str]:
    """Returns the lines in order. Keys are numbered, since blank lines and comments may repeat."""
    seen: Counter[str] = Counter()
    lines = {}
    for line in text.strip().split("\n"):
        words = line.partition("#")[0].replace("<-", " ").split()
        name = words[1] if len(words) > 1 else line.strip()
        seen[name] += 1
        lines[f"{name} {seen[name]}"] = line.rstrip()
    return lines
