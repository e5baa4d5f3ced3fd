"""Prompts are strict Jinja templates, kept in a `prompts` folder beside the code that reads their replies.

A package also has the templates of the packages above it. In a domain's folder, `prompts/NAME` holds what only the
method of that name uses, such as HTP's rule library.
"""

from functools import cache
from importlib import import_module
from pathlib import Path

from jinja2 import DictLoader, Environment, StrictUndefined

from htp_core.runs.questions import fingerprint


def render(package: str, template: str, /, **values: object) -> str:
    return _environment(package).get_template(f"{template}.jinja").render(values).strip()


@cache
def prompt_files(package: str) -> dict[str, str]:
    """The text of each file, by its path within `prompts`. They are read once, so that a process keeps one wording."""
    above = package.rpartition(".")[0]
    folder = Path(import_module(package).__file__ or "").with_name("prompts")
    paths = (path for path in folder.rglob("[!.]*") if path.suffix in (".jinja", ".txt"))
    own = {path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in paths}
    return (prompt_files(above) if above else {}) | own


@cache
def wording_of(method_packages: tuple[str, ...], domain_packages: tuple[str, ...], *methods: str) -> str:
    """A fingerprint of the methods' prompts, and one of those that a domain or a world has for them."""

    def used(package: str) -> dict[str, str]:
        files = prompt_files(package).items()
        return {name: text for name, text in files if name.rpartition("/")[0] in ("", *methods)}

    return "-".join(fingerprint(list(map(used, half)))[:8] for half in (method_packages, domain_packages))


@cache
def _environment(package: str) -> Environment:
    loader = DictLoader(prompt_files(package))
    return Environment(
        loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, auto_reload=False
    )
