"""A million rows of two features, in each format that can hold them."""

import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from time import sleep

import numpy as np
import openpyxl
from driving import close, window_on
from samples import blobs, document
from scipy.io import savemat
from timing import report, seconds, side_by_side

import linsep
from linsep.core.formats import files
from linsep.core.formats.experiment import Opened
from linsep.gui.launch import application

ARFF = "@relation r\n@attribute x real\n@attribute y real\n@attribute class {1,2}\n@data"
ODS_CELL = '<table:table-cell office:value-type="float" office:value="{0}"><text:p>{0}</text:p></table:table-cell>'


def write_all(folder, X, y):
    table = np.column_stack([X, y])
    np.savetxt(folder / "rows.csv", table, "%g", ",", header="x,y,class", comments="")
    np.savetxt(folder / "rows.arff", table, "%g", ",", header=ARFF, comments="")
    np.savetxt(folder / "rows.libsvm", np.roll(table, 1, axis=1), "%g 1:%g 2:%g")
    savemat(folder / "rows.mat", {"X": X, "y": y})
    files.save(folder / "rows.linsep", Opened(document(X, y)))
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in table.tolist():
        sheet.append(row)
    book.save(folder / "rows.xlsx")
    rows = "".join(f"<table:table-row>{''.join(map(ODS_CELL.format, row))}</table:table-row>" for row in table.tolist())
    with zipfile.ZipFile(folder / "rows.ods", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="rows">{rows}</table:table>')


def run():
    X, y = blobs(1_000_000)
    with TemporaryDirectory() as name:
        write_all(folder := Path(name), X, y)
        text = folder / "rows.csv"
        assert np.array_equal(linsep.load(text).X, np.loadtxt(text, delimiter=",", skiprows=1)[:, :2])
        side_by_side(
            "Opening 1,000,000 rows", lambda: linsep.load(text), lambda: np.loadtxt(text, delimiter=",", skiprows=1), 3
        )
        for path in sorted(folder.iterdir()):
            window = window_on()
            shown = seconds(lambda path=path, window=window: until_shown(window, path))
            assert np.array_equal(window.store.document.data.points, X)
            close(window)
            report(
                f"    {path.suffix}", seconds(lambda path=path: linsep.load(path)), note=f"{shown:.1f} s in the window"
            )


def until_shown(window, path):
    window.files.open(path)
    while window.files.source != path:
        application().processEvents()
        sleep(0.005)
    application().processEvents()
