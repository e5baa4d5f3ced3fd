"""Any text as ASCII that LaTeX prints as that text."""

import re
import unicodedata

from htp_core.cli.terminal import harmless

_COMMANDS = {
    "~": "textasciitilde",
    "^": "textasciicircum",
    "\\": "textbackslash",
    "<": "textless",
    ">": "textgreater",
    "|": "textbar",
    "`": "textasciigrave",
    "–": "textendash",
    "—": "textemdash",
    "·": "textperiodcentered",
    "•": "textbullet",
    "“": "textquotedblleft",
    "”": "textquotedblright",
    "‘": "textquoteleft",
    "’": "textquoteright",
    "°": "textdegree",
    "€": "texteuro",
    "£": "pounds",
    "†": "dag",
    "‡": "ddag",
    "§": "S",
    "…": "dots",
    "ß": "ss",
    **dict(zip("æÆœŒøØłŁı", ("ae", "AE", "oe", "OE", "o", "O", "l", "L", "i"), strict=True)),
}
_GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau phi chi psi omega"
_MATH = {
    **dict(zip("≤≥≈≠±×→←∞Δ", "leq geq approx neq pm times rightarrow leftarrow infty Delta".split(), strict=True)),  # noqa: SIM905
    **dict(zip("αβγδεζηθικλμνξπρστφχψω", _GREEK.split(), strict=True)),
}
_SIGNS = {
    **{sign: f"\\{sign}" for sign in "&%$#_{}"},
    **{sign: f"\\{name}{{}}" for sign, name in _COMMANDS.items()},
    **{sign: f"$\\{name}$" for sign, name in _MATH.items()},
    '"': r"\texttt{\char34}",
    "−": "$-$",
}
_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "`'^~=u.\"rHvc", strict=True)
)
_MINUS = re.compile(r"(?<![^\s(\[])-(?=\d)")
_MISREAD = re.compile(r"^[\[*]|-(?=-)|'(?=')|,(?=,)")
"""After the end of a row, `[` or `*` would be taken for a part of it. The others would join the next character."""


def escaped(text: str) -> str:
    text = _MINUS.sub("−", unicodedata.normalize("NFC", " ".join(harmless(text).split())))
    written = "".join(map(_sign, text))
    return _MISREAD.sub(lambda found: f"{{{found[0]}}}" if found[0] in "[*" else f"{found[0]}{{}}", written)


def _sign(sign: str) -> str:
    """One that the usual fonts lack is written as its code point, so that the document still compiles."""
    if sign in _SIGNS or sign.isascii():
        return _SIGNS.get(sign, sign)
    plainer = unicodedata.normalize("NFKD", sign)
    letter, mark = plainer[0], plainer[1:]
    if letter.isascii() and letter.isalpha() and mark in _ACCENTS:
        return f"\\{_ACCENTS[mark]}{{{letter}}}"
    if all(each.isascii() or each in _SIGNS for each in plainer):
        return "".join(map(_sign, plainer))
    return f"(U+{ord(sign):04X})"
