"""The HTML file and the CSV file. Every string is text unless it is marked as Html."""

from __future__ import annotations

import csv
import html
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

# Blue, orange and grey stay apart for every common kind of colour blindness.
BLUE, ORANGE, GREY, INK = "#0b6cb0", "#d9730d", "#8a919c", "#1d2530"

STYLE = f"""
body {{ margin: 0; background: #f3f5f8; color: {INK}; font: 16px/1.45 system-ui, sans-serif;
    overflow-wrap: anywhere }}
main {{ max-width: 1180px; margin: auto; padding: 20px 12px 48px }}
h1 {{ font-size: clamp(22px, 3vw, 30px); line-height: 1.2; margin: 4px 0 16px }}
h2 {{ font-size: 22px; margin: 40px 0 12px; padding-top: 12px; border-top: 2px solid {INK} }}
h3 {{ font-size: 17px; margin: 24px 0 8px }}
a {{ color: {BLUE} }}
small, .note {{ color: #566070; font-size: 14px; font-weight: 400 }}
small {{ display: block }}
p {{ margin: 8px 0 }}
ul {{ list-style: none; margin: 0; padding: 0 }}
li {{ padding: 6px 0; border-top: 1px solid #e3e7ed; font-weight: 600 }}
.grid {{ display: grid; gap: 12px; margin: 12px 0;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 350px), 1fr)) }}
.grid > * {{ display: grid; grid-row: span 2; grid-template-rows: subgrid; gap: 0 }}
figure, .card, .table {{ margin: 0; padding: 12px; background: white; border-radius: 8px }}
.card h3 {{ margin: 0 0 6px }}
.broken {{ border-left: 5px solid {ORANGE}; padding-left: 8px; background: #fff4e6 }}
figcaption {{ font-weight: 600 }}
svg {{ display: block; width: 100%; max-width: 460px; height: auto; margin: 0 auto }}
.keys {{ display: inline-block }}
.key {{ display: inline-block; margin-right: 14px }}
.key i {{ display: inline-block; width: 22px; margin-right: 5px; vertical-align: middle }}
summary {{ cursor: pointer; padding: 6px 0 }}
.table {{ overflow-x: auto }}
table {{ border-collapse: collapse; width: 100%; font-size: 14px; overflow-wrap: normal }}
th, td {{ padding: 5px 6px; text-align: right; border-bottom: 1px solid #e3e7ed }}
th:first-child, td:first-child {{ text-align: left; min-width: 9em; overflow-wrap: anywhere }}
"""

# What a spreadsheet would run, or turn into another number, a date or a truth
NEEDS_GUARD = re.compile(
    r"(?is)[\s=+@'-].*|(?![1-9]\d{0,14}$)[\d.][\d.,:/e%+ -]*|true|false"
    r"|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ -]?\d+"
)


class Html(str):
    pass


def printable(text: str) -> str:
    return re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", text)


def join(parts: Iterable[str]) -> Html:
    return Html("".join(p if isinstance(p, Html) else html.escape(printable(p)) for p in parts))


def tag(name: str, *children: str, **attributes: str) -> Html:
    """The name may end with classes, as in "div.grid"."""
    name, *classes = name.split(".")
    given = {"class": " ".join(classes), **attributes}
    listed = "".join(f' {key}="{join([text])}"' for key, text in given.items() if text)
    return Html(f"<{name}{listed}>{join(children)}</{name}>\n")


def point(text: str, detail: str = "", broken: bool = False) -> Html:
    return tag("li.broken" if broken else "li", text, tag("small", detail))


def card(title: str, points: Iterable[str]) -> Html:
    return tag("section.card", tag("h3", title), tag("ul", *points))


def grid(*figures: str) -> Html:
    return tag("div.grid", *figures) if any(figures) else Html()


def folded(summary: str, *content: str, is_open: bool = False) -> Html:
    return tag("details", tag("summary", summary), *content, open="open" * is_open)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> Html:
    lines = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
    return tag("div.table", tag("table", tag("tr", *(tag("th", h) for h in header)), *lines))


def guarded(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and NEEDS_GUARD.fullmatch(cell) else cell


@dataclass
class Page:
    about: str
    summary: list[str]  # for the terminal. The first line is the page's title.
    body: list[str]
    figures: Iterable[Sequence[object]]  # the rows of the CSV file
    broken: list[str] = field(default_factory=list)  # limits

    def write(self, path: Path, figures: Path | None) -> None:
        main = tag("main", tag("p.note", self.about), tag("h1", self.summary[0]), *self.body)
        path.write_text(
            '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            '<meta http-equiv="Content-Security-Policy"'
            " content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
            f"{tag('title', self.summary[0])}<style>{STYLE}</style>\n{main}</html>\n",
            encoding="utf-8",
        )
        if figures:
            # Without the byte order mark, Excel would not take the file for UTF-8.
            with figures.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
                csv.writer(file).writerows(map(guarded, row) for row in self.figures)
