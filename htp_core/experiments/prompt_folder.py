"""The folder of `htp prompts`: writing the built-in files out, and reading back and checking what was changed."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from jinja2 import TemplateSyntaxError, meta, nodes

from htp_core import limits
from htp_core.errors import InputError
from htp_core.files import read_text
from htp_core.methods.htp import parse_library
from htp_core.phrases import listed
from htp_core.runs import sandbox
from htp_core.runs.prompts import built_in, full_name, prompt_files
from htp_core.runs.sandbox import BrokenTemplate
from htp_core.runs.writing import write_whole

GUIDE = "README.txt"
_NOT_PROMPTS = ("domains/trip/query.jinja", "methods/hiar_icl/starter_cards.txt")
"""One words generated tasks, and the other has a flag of its own."""
_INTRODUCTION = """Edit any of these files, and pass this folder as --prompts.
A file that you delete keeps its built-in text.
Keep the form of the reply that a prompt asks for: the program reads only that.
The files that end in .jinja are Jinja templates. Here are the names that each can use.
"""


@cache
def packages() -> dict[str, tuple[str, str]]:
    """For each file's full name, its package and its name there."""
    root = Path(__file__).parents[1]
    owners = (".".join(folder.parent.relative_to(root.parent).parts) for folder in sorted(root.rglob("prompts/")))
    files = {full_name(package, name): (package, name) for package in owners for name in sorted(built_in(package))}
    return {name: place for name, place in files.items() if name not in _NOT_PROMPTS}


def built_in_text(name: str) -> str:
    package, own_name = packages()[name]
    return built_in(package)[own_name]


def write_prompts(folder: Path) -> list[str]:
    """Gives the names of the files that were there with another text. Those are left as they are."""
    if file := next((place for place in (folder, *folder.parents) if place.is_file()), None):
        raise InputError(f"{file}: this is a file, and the prompts need a folder.")
    names = [f"{name}: {', '.join(sorted(_given(name))) or 'none'}" for name in packages() if name.endswith(".jinja")]
    texts = {name: built_in_text(name) for name in packages()} | {GUIDE: "\n".join([_INTRODUCTION, *names, ""])}
    for name, text in texts.items():
        if not (folder / name).exists():
            write_whole(folder / name, text.encode())
    return [name for name in packages() if not _is_as_built(name, read_text(folder / name))]


def read_edits(folder: Path) -> dict[str, str]:
    """The files that differ from the built-in ones, by their full names."""
    if not folder.is_dir():
        raise InputError(f"{folder}: there is no such folder. Make one with: htp prompts {folder}")
    paths = sorted(path for path in folder.rglob("[!.]*") if path.suffix in (".jinja", ".txt") and path.is_file())
    files = {name: path for path in paths if (name := path.relative_to(folder).as_posix()) != GUIDE}
    if not files:
        raise InputError(f"{folder} holds no template. Write them out with: htp prompts {folder}")
    edits = {}
    for name, path in files.items():
        if name not in packages():
            alike = [each for each in packages() if each.endswith(f"/{name}")] or get_close_matches(name, packages())
            hint = f" Did you mean {alike[0]}?" if alike else ""
            raise InputError(f"{path}: only built-in files can be replaced, and none has this name and place.{hint}")
        if not _is_as_built(name, text := _lines(read_text(path))):
            edits[name] = _checked(name, text, str(path))
    return edits


def _lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _is_as_built(name: str, text: str) -> bool:
    return _lines(text).rstrip() == built_in_text(name).rstrip()


def _checked(name: str, text: str, shown: str) -> str:
    if len(text) > limits.TEMPLATE_CHARACTERS:
        raise InputError(f"{shown}: longer than the limit of {limits.TEMPLATE_CHARACTERS:,} characters.")
    if name.endswith("library.txt"):
        parse_library(text, shown)
    if not name.endswith(".jinja"):
        return text
    jinja = sandbox.environment({}, guarded=True)
    try:
        jinja.compile(text)
    except TemplateSyntaxError as error:
        barred = ". The sandbox lacks those that pad or format text" * (error.message or "").startswith("No filter")
        raise BrokenTemplate(shown, error.lineno, (error.message or "").rstrip(".") + barred) from error
    except RecursionError as error:
        raise BrokenTemplate(shown, 1, "it is nested too deeply") from error
    tree, given = jinja.parse(text), _given(name)
    unknown = meta.find_undeclared_variables(tree) - given
    if strange := next((each for each in tree.find_all(nodes.Name) if each.name in unknown), None):
        known = f"It can use {listed(sorted(given), len(given))}" if given else "It is given no names"
        raise BrokenTemplate(shown, strange.lineno, f"there is no '{strange.name}'. {known}")
    for include in tree.find_all(nodes.Include):
        if isinstance(wanted := include.template, nodes.Const) and wanted.value not in prompt_files(
            packages()[name][0]
        ):
            raise BrokenTemplate(shown, include.lineno, f"there is no template '{wanted.value}' to include")
    return text


@cache
def _given(name: str) -> frozenset[str]:
    """The names that the built-in template uses, and those of any that it is rendered together with."""
    groups = (dict(_with_included(*place)) for each, place in packages().items() if each.endswith(".jinja"))
    own = built_in_text(name)
    return frozenset(used for group in groups if own in group for names in group.values() for used in names)


def _with_included(package: str, name: str) -> Iterator[tuple[str, set[str]]]:
    """Each template's text with the names that it uses."""
    names, included = _uses(text := prompt_files(package)[name])
    yield text, names
    for other in included:
        yield from _with_included(package, other)


@cache
def _uses(text: str) -> tuple[set[str], list[str]]:
    tree = sandbox.environment({}, guarded=False).parse(text)
    return meta.find_undeclared_variables(tree), list(filter(None, meta.find_referenced_templates(tree)))
