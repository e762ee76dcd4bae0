"""Two kinds of chart, as SVG whose words the browser draws in its own fonts.

Titles and legends are HTML, so that they wrap on a phone.
"""

from __future__ import annotations

import io
import math
import re
import unicodedata
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import accumulate, count, cycle
from typing import Any

import matplotlib
import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from ..sheets.output import warn
from .page import BLUE, GREY, INK, ORANGE, Html, join, printable, tag
from .runs import Numbers
from .words import short

matplotlib.rcdefaults()
matplotlib.rcParams.update(
    {
        "svg.fonttype": "none",
        "svg.hashsalt": "game_rules",
        "text.parse_math": False,
        "font.size": 12.5,
        "axes.axisbelow": True,
        "axes.edgecolor": GREY,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "grid.color": "#e3e7ed",
        "ytick.major.size": 0,
        **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), INK),
    }
)
warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")

WIDTH = 360  # in points, which are about a phone's pixels
LABEL_LENGTH = 52

COLOURS = (BLUE, ORANGE, INK, "#56b4e9", "#cc79a7")
DASHES = {"solid": "-", "dashed": "--", "dotted": ":"}

chart_numbers = count(1)


@dataclass
class Line:
    label: str
    values: Numbers  # for each day
    colour: str = BLUE
    dash: str = "solid"
    spread: tuple[Numbers, Numbers] | None = None


@dataclass
class Days:
    """The horizontal axis: the days of a simulation, or dates."""

    count: int
    first: date | None = None
    publishes: dict[float, str] = field(default_factory=dict)  # by their places, as days from 1
    incomplete: list[int] = field(default_factory=list)

    def ticks(self) -> list[int]:
        if self.first:
            return list(range(1, self.count + 1, math.ceil(self.count / 4)))
        ticks = MaxNLocator(7, steps=[1, 2, 5, 10], integer=True).tick_values(0, self.count)
        return sorted({1, *(int(day) for day in ticks if 1 <= day <= self.count)})

    def name(self, day: int) -> str:
        if self.first is None:
            return str(day)
        at = self.first + timedelta(day - 1)
        return f"{at.day} {at:%b}"


@dataclass
class Bar:
    series: str
    value: float
    colour: str
    shown: str = ""  # in place of the value


def key(label: str, style: str) -> Html:
    return tag("span.key", tag("i", style=style), label)


def swatch(label: str, colour: str) -> Html:
    return key(label, f"height: 11px; background: {colour}")


def new_axes(height: float, left: float, bottom: float, right: float, top: float) -> Any:
    """With fixed margins, which is many times quicker than fitting them."""
    box = left / WIDTH, bottom / height, 1 - (left + right) / WIDTH, 1 - (bottom + top) / height
    return Figure(figsize=(WIDTH / 72, height / 72)).add_axes(box)


def figure_of(title: str, keys: Sequence[str], axes: Any) -> Html:
    if (number := next(chart_numbers)) % 50 == 0:
        warn(f"Drew {number} charts")
    file = io.StringIO()
    axes.figure.savefig(file, format="svg", transparent=True)
    box, drawing = re.findall(r'(?s)<svg [^>]*(viewBox=".*?").*?</metadata>(.*)', file.getvalue())[
        0
    ]

    # Ids must differ within a page, and the page sets the font.
    drawing = re.sub(r'(?<=<g) id="[^"]*"', "", drawing)
    drawing = re.sub(
        r'(<text [^>]*?)font: ([\d.]+px)[^;"]*|(<text [^>]*?)font-family: [^;"]*',
        lambda m: f"{m[1]}font-size: {m[2]}" if m[1] else m[3],
        drawing,
    )
    svg = Html(f'<svg role="img" aria-label="{join([title])}" {box}>{drawing}')
    return tag("figure", tag("figcaption", title, tag("small", *keys)), svg)


def mark_days(axes: Any, days: Days) -> list[Html]:
    """Draw the publishes and the incomplete days, and return their keys."""
    for day in days.incomplete:
        axes.axvspan(day - 0.5, day + 0.5, color="#e9ecf1", linewidth=0, zorder=0)
    height, named = axes.get_xaxis_transform(), np.inf
    axes.vlines(list(days.publishes), 0, 1, transform=height, color=GREY, linewidth=1)
    for place, name in sorted(days.publishes.items(), reverse=True):
        if named - place > days.count / 10:
            axes.text(place, 1.02, name, transform=height, ha="center")
            named = place
    keys = [key("Publish", f"width: 1px; height: 14px; background: {GREY}")] * bool(days.publishes)
    return keys + [swatch("Incomplete", "#e9ecf1")] * bool(days.incomplete)


def over_time(
    title: str, unit: str, days: Days, lines: Sequence[Line], shares: bool = False
) -> Html:
    axes = new_axes(230, left=68, bottom=42, right=20, top=20 if days.publishes else 10)
    numbers, keys = np.arange(1, days.count + 1), []
    for line in lines:
        # A day without neighbours makes no line.
        known = np.pad(np.isfinite(line.values), 1)
        alone = known[1:-1] & ~known[:-2] & ~known[2:]
        style = {"color": line.colour, "marker": "o", "markersize": 4, "markevery": list(alone)}
        axes.plot(numbers, line.values, DASHES[line.dash], linewidth=2, clip_on=False, **style)
        own = [key(line.label, f"border-top: 3px {line.dash} {line.colour}")]
        if line.spread and line.dash == "solid":
            axes.fill_between(numbers, *line.spread, color=line.colour, alpha=0.18, linewidth=0)
            own.append(swatch("8 players in 10", f"{line.colour}30"))
        elif line.spread:
            axes.plot(numbers, np.transpose(line.spread), ":", color=line.colour, linewidth=1.2)
            own.append(key("8 players in 10", f"border-top: 2px dotted {line.colour}"))
        keys.append(tag("span.keys", *own))

    most = 1 if shares or axes.dataLim.y1 <= 0 else axes.dataLim.y1 * 1.05
    axes.set(xlim=(0.5, days.count + 0.5), ylim=(min(axes.dataLim.y0, 0), most), ylabel=unit)
    axes.set_xlabel("Day (UTC)" if days.first else "Day")
    axes.yaxis.set_label_coords(-0.19, 0.5)
    axes.grid(axis="y")
    axes.yaxis.set_major_formatter(
        FuncFormatter(lambda n, _: f"{n:.0%}" if shares else short(n, 4))
    )
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=most > 1))
    axes.set_xticks(days.ticks(), [days.name(day) for day in days.ticks()])
    return figure_of(title, keys + mark_days(axes, days), axes)


def several(values: dict[str, Numbers]) -> list[Line]:
    styles = zip(cycle(COLOURS), cycle(DASHES))  # noqa: B905
    return [Line(label, each, *next(styles)) for label, each in values.items()]


def fitted(label: str, length: int = LABEL_LENGTH) -> str:
    widths = accumulate(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in label)
    fits = sum(width <= length for width in widths)
    return printable(
        label if fits == len(label) else f"{label[: fits // 3]}…{label[1 - fits * 2 // 3 :]}"
    )


def bars(title: str, unit: str, groups: Sequence[tuple[str, Sequence[Bar]]]) -> Html:
    """A group has its label above it. A bar has its value beside it, and a tiny one its series."""
    if not groups:
        return Html()
    label_height, bar_height = 22, 14
    height = sum(label_height + bar_height * len(group) for _, group in groups) + 6
    axes = new_axes(height + 42, left=6, bottom=42, right=6, top=0)
    most = max(bar.value for _, group in groups for bar in group) or 1
    y, keys = 0.0, {}
    for label, group in groups:
        y += label_height
        axes.text(0, y - 4, fitted(label))
        for bar in group:
            length = max(bar.value, most / 150) if bar.value else 0
            axes.barh(y + 1, length, bar_height - 3, align="edge", color=bar.colour)
            y += bar_height
            text = bar.shown or short(bar.value)
            if (
                len(group) > 1
                and min(each.value for each in group) < most / 20
                and length < most / 2
            ):
                text = fitted(f"{text} ({bar.series})", LABEL_LENGTH // 2)
            axes.text(length + most / 70, y - 3, text, size=12)
            keys[bar.series] = swatch(bar.series, bar.colour)
    axes.set(xlim=(0, most * 1.25), ylim=(height, 0), yticks=[], xlabel=unit)
    axes.spines["left"].set_visible(False)
    axes.xaxis.set_major_formatter(FuncFormatter(lambda number, _: short(number)))
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    return figure_of(title, list(keys.values()), axes)


def largest(amounts: dict[str, Numbers], most: int = 4) -> list[tuple[str, Numbers]]:
    """The largest by any of their values, and then the rest as one."""
    ranked = sorted((a for a in amounts.items() if a[1].any()), key=lambda a: -float(a[1].max()))
    if len(ranked) <= most + 1:
        return ranked
    rest = np.sum([values for _, values in ranked[most:]], axis=0)
    return [*ranked[:most], (f"{len(ranked) - most} others", rest)]
