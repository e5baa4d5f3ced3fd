"""A multiple-choice question that a teacher wrote."""

from typing import Self

from pydantic import ConfigDict, field_validator, model_validator

from htp_core.runs.events.base import Frozen

MOST_OPTIONS = 26


class Strict(Frozen):
    """A part of a teacher's file. A misspelt key is an error, not something that is silently left out."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _has_only_known_keys(cls, given: object) -> object:
        if isinstance(given, dict) and (unknown := [key for key in given if key not in cls.model_fields]):
            known = ", ".join(cls.model_fields).replace("choice", ", ".join(Choice.model_fields))
            raise ValueError(f"{unknown[0]}: there is no such key. The keys here are {known}")
        return given


class Choice(Strict):
    question: str
    options: tuple[str, ...]
    answer: tuple[str, ...] = ()
    """The text of the right option, or a list where any of several is right. A poll has none."""

    @property
    def right(self) -> list[int]:
        """The places of the right options, from 0."""
        answers = set(map(_folded, self.answer))
        return [index for index, option in enumerate(self.options) if _folded(option) in answers]

    @field_validator("question")
    @classmethod
    def _is_asked(cls, question: str) -> str:
        if not question.strip():
            raise ValueError("must not be empty")
        return question.strip()

    @field_validator("options", "answer", mode="before")
    @classmethod
    def _as_list(cls, given: object) -> object:
        texts = given if isinstance(given, list | tuple) else [given]
        if any(isinstance(text, bool) or not isinstance(text, str | int | float) for text in texts):
            raise ValueError('must be text in quotes, such as "Yes"')
        return texts

    @field_validator("options")
    @classmethod
    def _can_be_told_apart(cls, options: tuple[str, ...]) -> tuple[str, ...]:
        if not 2 <= len(options) <= MOST_OPTIONS:
            raise ValueError(f'must be a list of 2 to {MOST_OPTIONS}, such as ["Yes", "No"]')
        folded = list(map(_folded, options))
        if not all(folded):
            raise ValueError("one of them is empty")
        for option, same in zip(options, folded, strict=True):
            if folded.count(same) > 1:
                raise ValueError(f"'{option}' is there twice")
        return tuple(option.strip() for option in options)

    @model_validator(mode="after")
    def _answer_is_an_option(self) -> Self:
        for answer in self.answer:
            if _folded(answer) not in map(_folded, self.options):
                offered = ", ".join(f"'{option}'" for option in self.options)
                raise ValueError(f"answer: '{answer}' is not among the options. Give the text of one of {offered}")
        return self


def _folded(text: str) -> str:
    return " ".join(text.split()).casefold()
