"""Prompts are strict Jinja templates, kept in a `prompts` folder beside the code that reads their replies."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined


def render(package: str, template: str, /, **values: object) -> str:
    return _environment(package).get_template(f"{template}.jinja").render(values).strip()


@cache
def _environment(package: str) -> Environment:
    return Environment(
        loader=PackageLoader(package, "prompts"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
