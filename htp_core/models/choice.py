"""A user's choice of who answers, and the rules on which server gets the environment's key."""

import os
import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

from htp_core.errors import InputError
from htp_core.models import addresses
from htp_core.models.budget import Budget
from htp_core.models.manual import Manual
from htp_core.models.rules import Rules
from htp_core.runs import Answerer, Header
from htp_core.runs.events.common import RULES, Who
from htp_core.runs.split import Split, is_model, name_of, read_split

MODEL_CALLS = 200
"""How many new calls a run makes to a model, unless the user allows another number."""
TIMEOUT = 300
LONGEST_TIMEOUT = 86_400


@dataclass(frozen=True)
class ModelChoice:
    model: str = "rules"
    """`rules`, `manual`, or a model's name."""
    base_url: str | None = field(default=None, repr=False)
    api_key: str | None = field(default=None, repr=False)
    temperature: float | None = None
    answered_by: str = ""
    """Who is behind manual answers."""
    max_calls: int | None = None
    max_tokens: int | None = None
    environment_key: Literal["never", "own-server", "typed-address"] = "own-server"
    """Where OPENAI_API_KEY may go. Its own server is OPENAI_BASE_URL, or else OpenAI's. `typed-address` adds
    `base_url` while OPENAI_BASE_URL is unset: it is for the command line and the Python API, where the key's
    owner typed the address. With `never`, the environment is not read at all."""
    timeout: float | None = None
    """The seconds to wait for a reply. It shapes no reply, so no run records it."""
    budget: Budget | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        name = self.model.strip()
        object.__setattr__(self, "model", name.lower() if name.lower() in ("rules", "manual") else name)
        if not name or not name.isprintable():
            raise InputError("The model needs a name: rules, manual, or one that the server knows.")
        if self.temperature is not None and not 0 <= self.temperature <= 2:
            raise InputError(f"The temperature must be from 0 to 2, and {self.temperature} is not.")
        if self.max_calls is not None and self.max_calls < 0:
            raise InputError("The limit on calls cannot be negative.")
        if self.max_tokens is not None and self.max_tokens < 1:
            raise InputError("The limit on a reply's tokens must be at least 1.")
        if self.timeout is not None and not 0 < self.timeout <= LONGEST_TIMEOUT:
            raise InputError(f"The time-out must be more than 0 and at most {LONGEST_TIMEOUT:,} seconds.")

    @property
    def is_model(self) -> bool:
        return is_model(self.model)

    @property
    def who(self) -> Who:
        if self.is_model:
            return Who(kind="model", name=self.model, server=addresses.public(self._address()))
        return RULES if self.model == "rules" else Who(kind="manual", name=self.answered_by)

    @property
    def call_limit(self) -> int | None:
        return MODEL_CALLS if self.max_calls is None and self.is_model else self.max_calls

    def named(self, model: str) -> "ModelChoice":
        """Another answerer, with the same server and flags."""
        return replace(self, model=model)

    def others(self, header: Header) -> dict[str, "ModelChoice"]:
        """Who answers the kinds of question that a run gives away. Someone who takes the run over answers them all."""
        names = read_split(header.settings.model_for) if self.model == name_of(header.answerer) else {}
        like = self
        if not self.is_model and any(map(is_model, names.values())):
            like = replace(
                self,
                temperature=header.temperature if self.temperature is None else self.temperature,
                max_tokens=self.max_tokens or header.max_tokens,
            )
            if not self.base_url and self.environment_key != "never":
                like = replace(
                    like, base_url=recorded_address(header.answerer, "This run"), environment_key="own-server"
                )
        return {kind: like.named(name) for kind, name in names.items()}

    def payer(self, header: Header) -> "ModelChoice":
        """A model that a run would ask, if there is one. Its limit on calls is the run's."""
        return next((each for each in (self, *self.others(header).values()) if each.is_model), self)

    def answerer_for(
        self,
        header: Header,
        stop: threading.Event | None = None,
        make: Callable[["ModelChoice", threading.Event | None], Answerer] | None = None,
    ) -> Answerer:
        """For all the questions of a run. `make` stands in for `answerer`."""
        make = make or ModelChoice.answerer
        main, others = make(self, stop), {kind: make(each, stop) for kind, each in self.others(header).items()}
        return Split(main, others) if others else main

    def answerer(self, stop: threading.Event | None = None) -> Answerer:
        """It makes no request until it is asked a question. `stop` cuts short a wait for a busy server."""
        if not self.is_model:
            return Rules() if self.model == "rules" else Manual(self.answered_by)
        address, key = self._address(), self._key()
        if not key and addresses.public(address) == addresses.OPENAI:
            raise InputError(
                f"The model '{self.model}' needs a key or a server. Set OPENAI_API_KEY, or give the address of a "
                "server with --base-url or OPENAI_BASE_URL. In the app, fill in Key or Server. "
                "The models 'rules' and 'manual' need neither."
            )
        if key and not (key.isascii() and key.isprintable()):
            raise InputError("The key holds a character that no key has. Copy it again.")

        from htp_core.models.server import ServerModel, shared_endpoint  # the SDK takes a second to import

        endpoint = shared_endpoint(self.model, address, key, self._is_environments())
        return ServerModel(endpoint, self.temperature, self.max_tokens, self.timeout or TIMEOUT, stop, self.budget)

    def _address(self) -> str:
        inherited = None if self.environment_key == "never" else addresses.environment_address()
        if inherited and self.base_url == addresses.public(inherited):
            return inherited  # a run file holds it without its credentials
        return self.base_url or inherited or addresses.OPENAI

    def _is_environments(self) -> bool:
        return self.environment_key != "never" and addresses.is_environments(self._address())

    def _key(self) -> str | None:
        if self.api_key:
            return self.api_key.strip()
        typed = self.environment_key == "typed-address" and addresses.environment_address() is None
        return os.environ.get("OPENAI_API_KEY", "").strip() if typed or self._is_environments() else None


def recorded_address(who: Who, name: str) -> str | None:
    """The server that a run file names. A file may come from anyone, so it cannot choose whom this machine calls."""
    if who.server is None:
        return None
    address = addresses.public(who.server)
    if addresses.is_environments(address) or addresses.is_loopback(address):
        return address
    raise InputError(
        f"{name} was answered by {address}, which is not the server that is set here. "
        f"If you trust it, continue with --base-url {address}"
    )
