"""A plan's Markdown as typed data. Links, images and HTML are not read, so they stay the text that was written."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

Kind = Literal[
    "text", "break", "strong", "emphasis", "struck", "code",
    "paragraph", "heading", "listing", "quote", "rule", "list", "item", "table", "row", "cell",
]  # fmt: skip

_MOST_CHARACTERS = 50_000
"""A longer plan is shown as it was written."""
_LONGEST_TITLE = 80
_KINDS: dict[str, Kind] = {
    "softbreak": "break",
    "hardbreak": "break",
    "strong": "strong",
    "em": "emphasis",
    "s": "struck",
    "paragraph": "paragraph",
    "blockquote": "quote",
    "hr": "rule",
    "bullet_list": "list",
    "ordered_list": "list",
    "table": "table",
    "tr": "row",
    "th": "cell",
    "td": "cell",
}


@dataclass(frozen=True)
class TextPart:
    kind: Kind
    text: str = ""
    """What a text, a code or a listing holds, or a numbered item's number as it was written."""
    parts: tuple["TextPart", ...] = ()
    level: int = 0
    """A heading's, from 1."""


@dataclass(frozen=True)
class PlanLine:
    """A line as a reader sees it, without Markdown's signs."""

    kind: Literal["text", "heading", "item", "row", "listing"]
    text: str
    depth: int = 0
    marker: str = ""
    """An item's bullet or number."""


def formatted(plan: str) -> tuple[TextPart, ...]:
    """Where Markdown would drop a word, as it does a table's surplus cells, the plan stays as it was written."""
    if len(plan) <= _MOST_CHARACTERS:
        tokens = _parser().parse(plan)
        if len(tokens) == 1 and tokens[0].info.strip() in ("markdown", "md"):
            plan = tokens[0].content
            tokens = _parser().parse(plan)
        if _letters(plan) == _letters("".join(token.info + token.content for token in tokens)):
            for token in tokens:
                _limit_emphasis(token.children or [])
            return _parts(SyntaxTreeNode(tokens).children)
    return (as_written(plan),)


def as_written(text: str) -> TextPart:
    parts = [part for line in text.strip().splitlines() for part in (TextPart("break"), TextPart("text", line))]
    return TextPart("paragraph", parts=tuple(parts[1:]))


def plan_lines(plan: str) -> list[PlanLine]:
    return [line for line in _lines(formatted(plan), 0) if line.text]


@cache
def _parser() -> MarkdownIt:
    rules = ["blockquote", "fence", "heading", "hr", "lheading", "list", "table"]
    return MarkdownIt("zero").enable([*rules, "backticks", "emphasis", "escape", "newline", "strikethrough"])


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _limit_emphasis(tokens: Sequence[Token]) -> None:
    """The stars in `2*3 + 4*5` are signs to multiply. So is kept whatever nests deeper than anyone emphasises."""
    as_text: list[bool] = []
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.nesting > 0:
            last = before.content[-1:] if before and before.type == "text" else ""
            as_text.append(len(as_text) > 3 or (last.isascii() and last.isalnum()) or last in (")", "%"))
        if token.nesting and (as_text[-1] if token.nesting > 0 else as_text.pop()):
            token.type, token.nesting, token.content = "text", 0, token.markup


def _parts(nodes: Sequence[SyntaxTreeNode]) -> tuple[TextPart, ...]:
    parts: list[TextPart] = []
    for node, following in zip_longest(nodes, nodes[1:]):
        inner = _parts(node.children)
        if node.type == "heading" or _is_title(node, following):
            parts.append(TextPart("heading", parts=inner, level=int(node.tag[1]) if node.type == "heading" else 3))
        elif node.type == "list_item":
            parts.append(TextPart("item", node.info and node.info + node.markup, inner))
        elif node.type == "fence":
            parts.append(TextPart("listing", node.content.rstrip("\n")))
        elif node.type in _KINDS:
            parts.append(TextPart(_KINDS[node.type], parts=inner))
        elif node.children or not node.token:
            parts += inner
        elif node.content:
            parts.append(TextPart("code" if node.type == "code_inline" else "text", node.content))
    return tuple(parts)


def _is_title(node: SyntaxTreeNode, following: SyntaxTreeNode | None) -> bool:
    """In plain text, a heading is a short line that is no sentence, right above a list."""
    if node.type != "paragraph" or node.level or not following or not following.type.endswith("_list"):
        return False
    text = node.children[0].content
    return len(text) <= _LONGEST_TITLE and "\n" not in text and not text.rstrip("*_").endswith((".", "!", "?"))


def _lines(parts: Sequence[TextPart], depth: int) -> Iterator[PlanLine]:
    for part in parts:
        match part.kind:
            case "heading":
                yield PlanLine("heading", " ".join(_words(part).split()), depth)
            case "paragraph":
                yield from (PlanLine("text", line.strip(), depth) for line in _words(part).split("\n"))
            case "listing":
                yield from (PlanLine("listing", line.rstrip(), depth) for line in part.text.split("\n"))
            case "row":
                yield PlanLine("row", " | ".join(map(_words, part.parts)), depth)
            case "item":
                first, *rest = [*_lines(part.parts, depth + 1)] or [PlanLine("text", "")]
                yield PlanLine("item", first.text, depth + 1, part.text or "•")
                yield from rest
            case _:
                yield from _lines(part.parts, depth)


def _words(part: TextPart) -> str:
    words = "\n" if part.kind == "break" else part.text + "".join(map(_words, part.parts))
    return f"~~{words}~~" if part.kind == "struck" else words
