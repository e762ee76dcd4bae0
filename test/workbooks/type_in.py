"""Type a Markdown table or CSV into a tab of a workbook, as a tutorial's reader would.

    type_in.py WORKBOOK TAB <TABLE

A table's row whose first two cells are there already is edited, and any other is added.
"""

import csv
import sys

import openpyxl

path, name = sys.argv[1:]
text = list(sys.stdin)
if is_table := text[0].startswith("|"):
    header, _, *lines = [line.strip("| \n").split(" | ") for line in text]
else:
    header, *lines = csv.reader(text)
workbook = openpyxl.load_workbook(path)
tab = workbook[name]

for heading in header:
    if heading not in [cell.value for cell in tab[1]]:
        tab.cell(1, tab.max_column + 1, heading)
columns = [[cell.value for cell in tab[1]].index(heading) + 1 for heading in header]

for line in lines:
    row = 2 if is_table else tab.max_row + 1
    while row <= tab.max_row:
        if [str(tab.cell(row, column).value) for column in columns[:2]] == line[:2]:
            break
        row += 1
    for column, typed in zip(columns, line, strict=True):
        cell = tab.cell(row, column, int(typed) if typed.isdigit() else typed)
        if typed.endswith("%"):
            cell.value, cell.number_format = float(typed[:-1]) / 100, "0%"
workbook.save(path)
