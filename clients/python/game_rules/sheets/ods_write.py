"""Writing an .ods workbook, a row at a time."""

from __future__ import annotations

import re
import zipfile
from collections.abc import Iterator
from datetime import date, datetime
from typing import IO
from xml.sax.saxutils import escape, quoteattr

from .layout import HEADER_COLOUR, PERCENT_PLACES, REQUIRED_COLOUR, SPARE_ROWS, Heading, Tab, Value
from .names import letters
from .output import Refusal

OASIS = "urn:oasis:names:tc:opendocument:xmlns"
MEDIA_TYPE = "application/vnd.oasis.opendocument.spreadsheet"
DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
ROOT_ATTRIBUTES = f"""
 xmlns:office="{OASIS}:office:1.0" xmlns:table="{OASIS}:table:1.0" xmlns:text="{OASIS}:text:1.0"
 xmlns:style="{OASIS}:style:1.0" xmlns:number="{OASIS}:datastyle:1.0" xmlns:of="{OASIS}:of:1.2"
 xmlns:fo="{OASIS}:xsl-fo-compatible:1.0" xmlns:svg="{OASIS}:svg-compatible:1.0"
 xmlns:config="{OASIS}:config:1.0" xmlns:ooo="http://openoffice.org/2004/office"
 office:version="1.3\""""

MANIFEST = f"""{DECLARATION}
<manifest:manifest xmlns:manifest="{OASIS}:manifest:1.0" manifest:version="1.3">
<manifest:file-entry manifest:full-path="/" manifest:media-type="{MEDIA_TYPE}"/>
<manifest:file-entry manifest:full-path="content.xml" manifest:media-type="text/xml"/>
<manifest:file-entry manifest:full-path="settings.xml" manifest:media-type="text/xml"/>
</manifest:manifest>"""

DAY = """<number:year number:style="long"/><number:text>-</number:text>
<number:month number:style="long"/><number:text>-</number:text><number:day number:style="long"/>"""

NUMBER_STYLES = f"""
<number:text-style style:name="text"><number:text-content/></number:text-style>
<number:percentage-style style:name="percent"><number:number
 number:decimal-places="{PERCENT_PLACES}"
 number:min-decimal-places="1" number:min-integer-digits="1"/><number:text>%</number:text>
</number:percentage-style>
<number:boolean-style style:name="truth"><number:boolean/></number:boolean-style>
<number:date-style style:name="date">{DAY}</number:date-style>
<number:date-style style:name="datetime">{DAY}<number:text> </number:text>
<number:hours number:style="long"/><number:text>:</number:text><number:minutes number:style="long"/>
</number:date-style>"""

COLOURS = {"optional": HEADER_COLOUR, "required": REQUIRED_COLOUR}

# The first row and column stay in view.
FROZEN = "".join(
    f'<config:config-item config:name="{name}" config:type="{kind}">{value}</config:config-item>'
    for name, kind, value in [
        ("HorizontalSplitMode", "short", 2),
        ("VerticalSplitMode", "short", 2),
        ("HorizontalSplitPosition", "int", 1),
        ("VerticalSplitPosition", "int", 1),
        ("ActiveSplitRange", "short", 3),
        ("PositionRight", "int", 1),
        ("PositionBottom", "int", 1),
    ]
)


def cell_styles() -> Iterator[str]:
    for name in "general", "text", "percent", "truth", "date", "datetime", *COLOURS:
        data = "" if name in ("general", *COLOURS) else f' style:data-style-name="{name}"'
        colour = f' fo:background-color="#{COLOURS[name]}"' if name in COLOURS else ""
        for side, align in ("left", "start"), ("right", "end"):
            yield (
                f'<style:style style:name="{name}-{side}" style:family="table-cell"{data}>'
                f'<style:table-cell-properties style:text-align-source="fix"{colour}/>'
                f'<style:paragraph-properties fo:text-align="{align}" fo:margin-left="2mm"/>'
                f'<style:text-properties fo:font-weight="{"bold" if colour else "normal"}"/>'
                "</style:style>"
            )


def paragraphs(text: str) -> str:
    if re.search("[\x00-\x08\x0b-\x1f\ufffe\uffff]", text):
        raise Refusal(f"an .ods workbook cannot hold {text[:60]!r}; export to .xlsx or a folder")
    marked = re.sub(r"(?<![^ \n\t]) ", "<text:s/>", escape(text))
    return "".join(f"<text:p>{line}</text:p>" for line in marked.split("\n"))


def cell_of(value: Value, heading: Heading, validation: str) -> str:
    start = f"<table:table-cell{validation}"
    if value is None:
        return f"{start}/>"
    if isinstance(value, str):
        return f'{start} office:value-type="string">{paragraphs(value)}</table:table-cell>'
    if isinstance(value, bool):
        return f'{start} office:value-type="boolean" office:boolean-value="{str(value).lower()}"/>'
    if isinstance(value, date):
        style = "datetime" if isinstance(value, datetime) else "date"
        return (
            f'{start} table:style-name="{style}-left" office:value-type="date" office:date-value='
            f'"{value.isoformat()}">{paragraphs(str(value))}</table:table-cell>'
        )
    kind = "percentage" if heading.format == "percent" else "float"
    return f'{start} office:value-type="{kind}" office:value="{value:f}"/>'


def header_of(heading: Heading) -> str:
    style = "required" if heading.column.required else "optional"
    return (
        f'<table:table-cell table:style-name="{style}-{heading.side}" office:value-type="string">'
        f'<office:annotation svg:width="9cm" svg:height="3cm">{paragraphs(heading.note)}'
        f"</office:annotation>{paragraphs(heading.column.name)}</table:table-cell>"
    )


def offered(heading: Heading) -> str:
    """The list of a column's drop-down, or nothing."""
    if heading.keys is not None:
        tab, column, last_row = heading.keys
        return f"[${tab}.${letters(column)}$2:.${letters(column)}${last_row}]"
    return ";".join(f'"{choice}"' for choice in heading.choices)


def table_of(tab: Tab, lists: list[str]) -> Iterator[str]:
    yield f"<table:table table:name={quoteattr(tab.name)}>"
    validations = []
    for heading in tab.headings:
        style = "truth" if heading.column.type == "bool" else heading.format
        yield (
            f'<table:table-column table:style-name="width{heading.width}"'
            f' table:default-cell-style-name="{style}-{heading.side}"/>'
        )
        listed = offered(heading)
        validations.append(listed and f' table:content-validation-name="v{lists.index(listed)}"')

    yield f"<table:table-row>{''.join(map(header_of, tab.headings))}</table:table-row>"
    for row in tab.rows:
        cells = "".join(map(cell_of, row, tab.headings, validations))
        yield f"<table:table-row>{cells}</table:table-row>"
    yield f'<table:table-row table:number-rows-repeated="{SPARE_ROWS}">'
    yield from (f"<table:table-cell{validation}/>" for validation in validations)
    yield "</table:table-row></table:table>"


def content_of(tabs: list[Tab]) -> Iterator[str]:
    headings = [heading for tab in tabs for heading in tab.headings]
    lists = sorted(set(map(offered, headings)) - {""})

    yield f"{DECLARATION}<office:document-content{ROOT_ATTRIBUTES}><office:automatic-styles>"
    yield NUMBER_STYLES
    yield from cell_styles()
    for width in sorted({heading.width for heading in headings}):
        yield (
            f'<style:style style:name="width{width}" style:family="table-column">'
            f'<style:table-column-properties style:column-width="{width * 2}mm"/></style:style>'
        )
    yield "</office:automatic-styles><office:body><office:spreadsheet><table:content-validations>"
    for number, listed in enumerate(lists):
        condition = quoteattr(f"of:cell-content-is-in-list({listed})")
        yield (
            f'<table:content-validation table:name="v{number}" table:condition={condition}'
            ' table:allow-empty-cell="true" table:display-list="unsorted"/>'
        )
    yield "</table:content-validations>"
    for tab in tabs:
        yield from table_of(tab, lists)
    yield "</office:spreadsheet></office:body></office:document-content>"


def settings_of(tabs: list[Tab]) -> str:
    entry = "config:config-item-map-entry"
    frozen = "".join(f"<{entry} config:name={quoteattr(t.name)}>{FROZEN}</{entry}>" for t in tabs)
    return f"""{DECLARATION}<office:document-settings{ROOT_ATTRIBUTES}><office:settings>
<config:config-item-set config:name="ooo:view-settings">
<config:config-item-map-indexed config:name="Views"><{entry}>
<config:config-item config:name="ViewId" config:type="string">view1</config:config-item>
<config:config-item-map-named config:name="Tables">{frozen}</config:config-item-map-named>
</{entry}></config:config-item-map-indexed>
</config:config-item-set></office:settings></office:document-settings>"""


def write(tabs: list[Tab], file: IO[bytes]) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", MEDIA_TYPE, zipfile.ZIP_STORED)
        archive.writestr("META-INF/manifest.xml", MANIFEST)
        archive.writestr("settings.xml", settings_of(tabs))
        with archive.open("content.xml", "w") as content:
            for part in content_of(tabs):
                content.write(part.encode())
