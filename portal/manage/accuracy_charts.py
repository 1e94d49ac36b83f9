"""Turns an evaluation's rows into bar charts, for `manage/chart.html` to draw."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _

from portal.manage.glossary import COMPARED
from portal.recommendations.models import Evaluation

MEASURES = {
    "ndcg_10": "NDCG@10",
    "precision_5": _("Precision@5"),
    "recall_5": _("Recall@5"),
    "f1_5": "F1@5",
    "precision_10": _("Precision@10"),
    "recall_10": _("Recall@10"),
    "f1_10": "F1@10",
    "coverage": _("Coverage"),
}
WIDTH = 320
ROW = 32


@dataclass(frozen=True)
class Bar:
    label: str
    value: float
    is_ergo: bool
    x: int
    y: int
    width: int


@dataclass(frozen=True)
class Chart:
    bars: list[Bar]
    height: int
    shows_change: bool
    width: int = WIDTH


def label_of(row: dict[str, Any]) -> str:
    return str(COMPARED.get(row["name"], row["name"]))


def charts(evaluation: Evaluation, measure: str) -> dict[str, Chart]:
    def values(*groups: str, less: float = 0) -> dict[str, float]:
        rows = (row for row in evaluation.rows if row["group"] in groups)
        return {label_of(row): row[measure] - less for row in rows}

    losses = values("without", less=values("overall")["Ergo"])
    return {
        "alone": _chart(values("overall", "alone"), shows_change=False),
        "paper": _chart(values("overall", "paper"), shows_change=False),
        "without": _chart(losses, shows_change=True),
    }


def _chart(values: dict[str, float], *, shows_change: bool) -> Chart:
    low, high = min(0, *values.values()), max(0, *values.values())
    scale = WIDTH / ((high - low) or 1)
    ordered = sorted(values.items(), key=lambda item: item[1], reverse=not shows_change)
    bars = [
        Bar(
            label=label,
            value=value,
            is_ergo=label == "Ergo",
            x=min(round((min(value, 0) - low) * scale), WIDTH - 1),
            y=row * ROW,
            width=max(round(abs(value) * scale), 1),
        )
        for row, (label, value) in enumerate(ordered)
    ]
    return Chart(bars, len(bars) * ROW, shows_change)
