"""A sum of dollars that all the calls of a batch share."""

import math
import threading

from htp_core.errors import InputError
from htp_core.models.prices import PriceList, in_dollars
from htp_core.runs import Unavailable


class Budget:
    """Safe to share between threads. A model checks it before each request, and charges it after."""

    def __init__(self, dollars: float, prices: PriceList) -> None:
        if not (math.isfinite(dollars) and dollars >= 0):
            raise InputError("A budget is a number of dollars, from 0 up.")
        self.dollars, self.spent = dollars, 0.0
        self.has_stopped = False
        """Whether it has kept a call from starting."""
        self.uncounted: str | None = None
        """A model that gave a reply without its tokens."""
        self._prices = prices
        self._lock = threading.Lock()

    def charge(self, model: str, input_tokens: int | None, output_tokens: int | None) -> None:
        cost = self._prices.dollars(model, input_tokens, output_tokens)
        with self._lock:
            self.spent += cost or 0
            if cost is None:
                self.uncounted = model

    def check(self) -> None:
        if self.uncounted or self.spent >= self.dollars or math.isclose(self.spent, self.dollars):
            self.has_stopped = True
            raise Unavailable(self.status)

    @property
    def how_to_go_on(self) -> str:
        """It completes "To go on, run the same again …"."""
        return "with no budget" if self.uncounted else "with a higher budget, which counts what is spent so far"

    @property
    def status(self) -> str:
        """What is spent, and why the budget has stopped the calls if it has."""
        spent, budget = in_dollars(self.spent), in_dollars(self.dollars)
        if self.uncounted:
            return (
                f"The server reported no tokens for a reply of {self.uncounted}, so the budget of {budget} cannot be "
                f"kept. The replies with tokens cost {spent}."
            )
        if self.has_stopped:
            return f"The budget of {budget} is reached: {spent} is spent."
        return f"{spent} of the budget of {budget} is spent."
