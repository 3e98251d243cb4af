"""The worked solution as LaTeX that pdflatex compiles with the standard packages."""

import unicodedata
from collections.abc import Iterable, Iterator

from ..explain.blocks import Mat, Math
from ..explain.plain import inline
from ..explain.solution import Grid, Heading, Section
from ..notation import Style
from .tex import LOWERED, RAISED, SIGNS, formula, greek, mathematics, prose

PREAMBLE = r"""\documentclass[a4paper]{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern}
\usepackage[margin=2cm]{geometry}
\usepackage{amsmath,array,graphicx,longtable}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5em}
\renewcommand{\arraystretch}{1.2}
% A formula with matrices, shrunk if it is wider than the page.
\newsavebox{\formula}
\newcommand{\matrices}[1]{\sbox{\formula}{$#1$}\begin{center}%
  \ifdim\wd\formula>\linewidth\resizebox{\linewidth}{!}{\usebox{\formula}}\else\usebox{\formula}\fi\end{center}}
\begin{document}
\raggedright

"""
_SPECIAL = {
    **{sign: "\\" + sign for sign in "&%$#_{}"},
    **{sign: f"{{{sign}}}" for sign in "[]*"},  # after a table's line break these would be its arguments
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "`": r"\textasciigrave{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\textquotedbl{}", "-": "-{}"},
    **{"’": "'", "“": "``", "”": "''", "–": "--", "—": "---"},
}
_UNSET = "ĦħĸĿŀŉŦŧſ"  # the letters of Latin Extended-A that the T1 encoding lacks
_COMMA = r",\allowbreak "
_HEADINGS = {1: "section", 2: "subsection", 3: "subsubsection"}


def escaped(text: str) -> str:
    return "".join(map(_letter, unicodedata.normalize("NFC", text))).replace("$$", "")


def _letter(letter: str) -> str:
    if (
        letter in _SPECIAL
        or " " <= letter <= "~"
        or ("À" <= letter <= "ſ" and letter.isalpha() and letter not in _UNSET)
    ):
        return _SPECIAL.get(letter, letter).replace(r"\$", r"\textdollar{}")
    if letter in LOWERED + RAISED:
        return f"${{}}{formula(letter)}$"
    if command := SIGNS.get(letter, "") * (letter != "Σ") or greek(unicodedata.normalize("NFD", letter)[0]):
        return f"${command}$"
    return rf"\texttt{{U+{ord(letter):04X}}}"


def write(sections: Iterable[Section], style: Style) -> Iterator[str]:
    yield PREAMBLE
    for section in sections:
        if isinstance(section, Heading):
            yield f"\\{_HEADINGS[section.level]}*{{{prose(section.parts, style, escaped)}}}\n\n"
        elif isinstance(section, Grid):
            yield _table([[inline(cell, style) for cell in row] for row in section.rows])
        elif isinstance(section, Math) and any(isinstance(part, Mat) for part in section.parts):
            yield f"\\matrices{{{mathematics(section.parts, style)}}}\n\n"
        elif isinstance(section, Math):
            yield f"{{\\centering ${mathematics(section.parts, style, _COMMA)}$\\par}}\n\n"
        else:
            line = prose(section.parts, style, escaped, _COMMA).replace("$$", "${}$")
            yield f"\\textbf{{{line}}}\n\n" if section.tone == "strong" else f"{line}\n\n"
    yield "\\end{document}\n"


def _table(rows: list[list[str]]) -> str:
    widths = [min(max(map(len, column)), 60) + 4 for column in zip(*rows, strict=True)]
    columns = "l" * len(widths)
    if sum(widths) > 110:  # too wide for the page, so the cells wrap
        sizes = (rf"\dimexpr{width / sum(widths):.3f}\linewidth-2\tabcolsep" for width in widths)
        columns = "".join(rf">{{\raggedright\arraybackslash}}p{{{size}}}" for size in sizes)
    header, *body = (" & ".join(map(escaped, row)) + " \\\\\n" for row in rows)
    kind, place = ("longtable", "[l]") if len(body) > 16 else ("tabular", "")
    table = f"\\begin{{{kind}}}{place}{{{columns}}}\n{header}\\hline\n{''.join(body)}\\end{{{kind}}}"
    return f"{{\\small{table}}}\n\n"
