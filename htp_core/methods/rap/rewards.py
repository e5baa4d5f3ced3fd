"""RAP's two ways of rewarding a step, and of adding rewards up."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

from htp_core.methods.rap.questions import Prediction, RatedStep

GOAL_REWARD = 100
ASSUMED_CONFIDENCE = 0.8
LEAST_RATING = 0.01
"""A rating of 0 has no logarithm."""

Reward = Callable[[RatedStep, Prediction | None], float]
"""With no prediction yet, it is the quick reward."""


@dataclass(frozen=True)
class Rewards:
    of_step: Reward
    of_path: Callable[[Sequence[float]], float]
    q: Callable[[Sequence[float]], float]
    """A node's Q, from what the paths through it earned from there on."""


def _action_reward(step: RatedStep, prediction: Prediction | None) -> float:
    a, e = (math.log(max(rating, LEAST_RATING)) for rating in (step.likelihood, step.usefulness))
    g = 0 if prediction is None else GOAL_REWARD if prediction.finished else prediction.progress
    return 0.5 * (a + e) + 0.5 * g


def _free_text_reward(step: RatedStep, prediction: Prediction | None) -> float:
    return math.sqrt(step.usefulness * (prediction.confidence if prediction else ASSUMED_CONFIDENCE))


FOR_ACTIONS = Rewards(_action_reward, of_path=math.fsum, q=fmean)
FOR_FREE_TEXT = Rewards(_free_text_reward, of_path=fmean, q=max)
