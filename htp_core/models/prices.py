"""What tokens cost."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from htp_core.errors import InputError
from htp_core.phrases import listed, shortened
from htp_core.runs.usage import Usage

_MILLION = 1_000_000

Pair = tuple[float, float]


@dataclass(frozen=True)
class PriceList:
    """Dollars for a million tokens. `input` and `output` hold for every model that has no prices of its `own`."""

    input: float | None
    output: float | None
    own: tuple[tuple[str, Pair], ...] = ()

    def __post_init__(self) -> None:
        usual = [price for price in (self.input, self.output) if price is not None]
        for price in [*usual, *(price for _, pair in self.own for price in pair)]:
            if not (math.isfinite(price) and price >= 0):
                raise InputError("A price is a number of dollars for a million tokens, from 0 up.")

    @classmethod
    def given(
        cls, usual: Sequence[float] | None, own: Sequence[str] | Mapping[str, Sequence[float]] | None = None
    ) -> Self | None:
        """From `--prices` and `--prices-for`, or their keywords. None if neither is given."""
        if usual is None and not own:
            return None
        named = own.items() if isinstance(own, Mapping) else map(_named, [own] if isinstance(own, str) else own or ())
        pairs = {name.strip(): _pair(pair) for name, pair in named}
        paid_in, paid_out = (None, None) if usual is None else _pair(usual)
        return cls(paid_in, paid_out, tuple(pairs.items()))

    def of(self, model: str) -> Pair | None:
        usual = None if self.input is None or self.output is None else (self.input, self.output)
        return dict(self.own).get(model, usual)

    def dollars(self, model: str, input_tokens: float | None, output_tokens: float | None) -> float | None:
        """None where the prices or the tokens are unknown."""
        if (pair := self.of(model)) is None or input_tokens is None or output_tokens is None:
            return 0.0 if pair == (0, 0) else None
        return (input_tokens * pair[0] + output_tokens * pair[1]) / _MILLION

    def cost(self, usage: Iterable[Usage]) -> float | None:
        """Of the models' answers. Rules and people cost nothing."""
        paid = (each for each in usage if each["is_model"])
        parts = [self.dollars(each["answered_by"], each["input_tokens"], each["output_tokens"]) for each in paid]
        return None if None in parts else math.fsum(filter(None, parts))

    def said(self, models: Iterable[str]) -> str:
        """The prices that hold for these models, in sentences."""
        by_pair: dict[Pair | None, list[str]] = {}
        for model in dict.fromkeys(models):
            by_pair.setdefault(self.of(model), []).append(model)
        sentences = []
        for pair, names in by_pair.items():
            whom = f" for {listed(names)}{' alike' * (len(names) > 1)}" if len(by_pair) > 1 or len(names) > 1 else ""
            if pair:
                sentences.append(f"A million tokens cost ${pair[0]:g} in and ${pair[1]:g} out{whom}.")
            else:
                sentences.append(f"No price was given for {listed(names)}.")
        return " ".join(sentences)


def in_dollars(amount: float | None) -> str:
    """Cents, or else two digits that are not 0."""
    if amount is None:
        return "unknown"
    return f"${amount:,.{min(max(2, 1 - math.floor(math.log10(amount))), 8) if amount else 2}f}"


def _named(text: str) -> tuple[str, Sequence[str]]:
    name, _, pair = text.rpartition("=")
    if not name.strip():
        raise InputError(f"--prices-for takes NAME=IN,OUT, as in gpt-4o=2.5,10, and not '{shortened(text, 60)}'.")
    return name, pair.split(",")


def _pair(given: Sequence[float | str]) -> Pair:
    try:
        paid_in, paid_out = () if isinstance(given, str) else given
        return float(paid_in), float(paid_out)
    except (TypeError, ValueError) as error:
        raise InputError("Prices are two numbers: the dollars for a million tokens in, and out.") from error
