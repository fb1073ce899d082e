"""Reads an .xlsx file, telling text from numbers as a spreadsheet would."""

import zipfile
from xml.etree import ElementTree


def sheets_of(path):
    """Each sheet's rows, without their empty cells. A date is its number of days since 1899."""
    with zipfile.ZipFile(path) as archive:
        files = {name: ElementTree.fromstring(archive.read(name)) for name in archive.namelist()}
    texts = ["".join(text.itertext()) for text in files["xl/sharedStrings.xml"]]

    def value_of(cell):
        assert cell.find("{*}f") is None, "No cell is a formula."
        written = cell.findtext("{*}v")
        return texts[int(written)] if cell.get("t") == "s" else float(written)

    return [
        [[value_of(cell) for cell in row if len(cell)] for row in sheet.find("{*}sheetData")]
        for name, sheet in sorted(files.items())
        if name.startswith("xl/worksheets/sheet")
    ]
