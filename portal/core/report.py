"""What an import did, what it refused, and what it wants the person to know."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

MAX_LISTED = 200
MAX_QUOTED = 60


@dataclass
class Report:
    counts: Counter[str] = field(default_factory=Counter)
    titles: dict[str, list[str]] = field(default_factory=dict)
    refused: int = 0
    overwritten_revision: int = 0
    """The latest revision at which any object that the import changes had been written."""
    _refusals: list[str] = field(default_factory=list)
    _warnings: Counter[str] = field(default_factory=Counter)
    _first_place: dict[str, str] = field(default_factory=dict)
    _unlisted_warnings: int = 0

    def refuse(self, place: str, cause: str) -> None:
        self.refused += 1
        if len(self._refusals) < MAX_LISTED:
            self._refusals.append(f"{place}: {cause}" if place else cause)

    def note(self, outcome: str, title: str) -> None:
        self.counts[outcome] += 1
        if outcome != "unchanged" and self.counts[outcome] <= MAX_LISTED:
            self.titles.setdefault(outcome, []).append(title[:200])

    def warn(self, place: str, cause: str) -> None:
        """Adds a warning. The same cause is listed once, at its first place."""
        if cause in self._warnings or len(self._warnings) < MAX_LISTED:
            self._warnings[cause] += 1
            self._first_place.setdefault(cause, place)
        else:
            self._unlisted_warnings += 1

    def summary(self) -> str:
        outcomes = ["new", "changed", "unchanged", *["withdrawn"] * bool(self.counts["withdrawn"])]
        counted = (f"{self.counts[outcome]:,} {outcome}" for outcome in outcomes)
        return f"{', '.join(counted)}, {self.refused:,} refused."

    def lines(self) -> Iterator[str]:
        warning, refused, more = _("Warning"), _("Refused"), _("and %(count)s more")
        for cause, times in self._warnings.items():
            repeats = _(" (%(times)s times)") % {"times": f"{times:,}"} if times > 1 else ""
            yield ": ".join(filter(None, (warning, self._first_place[cause], cause + repeats)))
        if self._unlisted_warnings:
            yield f"{warning}: " + more % {"count": f"{self._unlisted_warnings:,}"}
        yield from (f"{refused}: {refusal}" for refusal in self._refusals)
        if unlisted := self.refused - len(self._refusals):
            yield f"{refused}: " + more % {"count": f"{unlisted:,}"}


def quoted(text: str, most: int = MAX_QUOTED) -> str:
    """Quotes someone's text for a message: short, on one line, and unable to steer a terminal."""
    return repr(text if len(text) <= most else text[:most] + "…")
