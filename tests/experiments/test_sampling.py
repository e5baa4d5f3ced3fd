from collections import Counter

import pytest

from htp_core.errors import InputError
from htp_core.experiments.tasks import narrow, planning_tasks
from htp_core.runs import Task

SIZES = [3] * 20 + [4] * 20 + [9] * 2 + [10] * 20
TASKS = [Task(domain="trip", id=str(at), query="", difficulty=f"{size} cities") for at, size in enumerate(SIZES)]


def drawn(sample, seed=0):
    return narrow(TASKS, (), None, "a file", print, sample, seed)


@pytest.mark.parametrize(
    ("sample", "each"), [(2, [1, 1]), (4, [1, 1, 1, 1]), (8, [2, 2, 2, 2]), (14, [4, 4, 2, 4]), (99, [20, 20, 2, 20])]
)
def test_a_sample_is_as_even_over_difficulty_as_the_file_allows(sample, each):
    assert list(Counter(task.difficulty for task in drawn(sample)).values()) == each


def test_a_small_sample_is_not_the_easiest_and_the_seed_fixes_it():
    assert [task.difficulty for task in drawn(2)] == ["4 cities", "10 cities"]
    assert drawn(8) == drawn(8) != drawn(8, seed=1)
    assert {task.id for task in drawn(4)} < {task.id for task in drawn(8)}


def test_generated_tasks_are_spread_over_the_sizes():
    tasks = planning_tasks("travel", None, (), None, 0, sample=6)

    assert Counter(task.difficulty for task in tasks) == {"3 days": 2, "5 days": 2, "7 days": 2}
    with pytest.raises(InputError, match="neither --count nor --task"):
        planning_tasks("trip", None, (), 3, 0, sample=6)
