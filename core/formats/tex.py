"""Our own mathematics as TeX, for LaTeX and Markdown alike. Users' text never comes here."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from ..explain.blocks import Mat, Name, Num, Part, Vec
from ..explain.plain import matrix_entries, vector_entries
from ..notation import Style

SIGNS = {
    **{"−": "-", "·": r"\cdot ", "×": r"\times ", "≤": r"\le ", "≥": r"\ge ", "‖": r"\Vert ", "∇": r"\nabla "},
    **{"←": r"\leftarrow ", "√": r"\surd ", "…": r"\dots ", "⋮": r"\vdots ", "½": r"\tfrac12 ", "†": r"\dagger "},
    **{"’": "'", "^": r"\wedge ", "Σ": r"\sum ", "≠": r"\ne "},
}
LOWERED, RAISED = "₀₁₂₃₄₅₆₇₈₉ᵢⱼₚᵣₛ", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀ†"
_PIECE = re.compile(
    rf"([{LOWERED}](?:,?[{LOWERED}])*)|([{RAISED}]+)|( ?\b(?:if|on|[A-Za-z][a-z’]{{2,}})\b ?)|(W̄)|(  +)|(.)"
)


def greek(letter: str) -> str | None:
    """The command for a Greek letter, or the Latin one that looks the same."""
    if not (match := re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (FINAL )?([A-Z]+)", unicodedata.name(letter, ""))):
        return None
    name = match[3].lower().replace("lamda", "lambda")
    alike = dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True))
    if letter in alike or not ("Α" <= letter <= "Ω" or "α" <= letter <= "ω"):
        return alike.get(letter)
    return rf"\{'var' * (bool(match[2]) or letter == 'ε')}{name.capitalize() if match[1] == 'CAPITAL' else name} "


def formula(text: str) -> str:
    def piece(match: re.Match[str]) -> str:
        below, above, word, barred, gap, other = match.groups()
        if below or above:
            plain = unicodedata.normalize("NFKC", match[0]).replace("−", "-").replace("†", r"\dagger")
            return f"{'_' if below else '^'}{{{plain}}}"
        if word:
            return rf"\text{{{word.replace('’', chr(39))}}}"
        return r"\bar W" if barred else r"\quad " if gap else SIGNS.get(other) or greek(other) or other

    return _PIECE.sub(piece, text)


def number(text: str) -> str:
    top, slash, bottom = text.removeprefix("−").partition("/")
    return "-" * text.startswith("−") + rf"\tfrac{{{top}}}{{{bottom}}}" if slash else formula(text)


def mathematics(parts: Iterable[Part], style: Style, comma: str = ", ") -> str:
    line = ""
    for part in parts:
        if isinstance(part, Num):
            text = part.written(style)
            line += f"({number(text)})" if part.factor and ("−" in text or "×" in text) else number(text)
        elif isinstance(part, Vec):
            line += f"({comma.join(map(number, vector_entries(part, style)))})"
        elif isinstance(part, Mat):
            rows = matrix_entries(part, style)
            body = r" \\ ".join(" & ".join(map(number, row)) for row in rows)
            line += rf"\left[\begin{{array}}{{{'r' * len(rows[0])}}} {body} \end{{array}}\right]"
        else:
            assert not isinstance(part, Name)
            line += formula(part)
    return line.strip()


def prose(parts: Iterable[Part], style: Style, escaped: Callable[[str], str], comma: str = ", ") -> str:
    """Words and names are `escaped`; what stood between dollar signs, and every number, is mathematics."""
    pieces, run, in_math = list[str](), list[Part](), False

    def words(text: str) -> None:
        if text:
            pieces.extend([f"${mathematics(run, style, comma)}$"] * bool(run) + [escaped(text)])
            run.clear()

    for part in parts:
        if isinstance(part, str):
            for place, piece in enumerate(part.split("$")):
                in_math ^= bool(place)
                run.append(piece) if in_math and piece else words(piece)
        else:
            words(" ".join(str(part).split())) if isinstance(part, Name) else run.append(part)
    return "".join(pieces + [f"${mathematics(run, style, comma)}$"] * bool(run))
