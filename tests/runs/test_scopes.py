"""One method can run inside another, or twice."""

import pytest

from htp_core.domains import DOMAINS
from htp_core.methods.method import Context
from htp_core.methods.settings import PlanSettings
from htp_core.models.rules import Rules
from htp_core.runs import Run, new_header
from htp_core.runs.events.common import RULES, Finished
from htp_core.runs.events.planning import Expanded, Rooted
from htp_core.runs.replay import drive

TASK = DOMAINS["trip"].benchmark.generate(0, 1, 3)
NEW = Run(new_header(TASK, PlanSettings(), RULES), ())


def htp_twice(scoped):
    def engine(header, session):
        context = Context(DOMAINS["trip"].briefing(TASK), DOMAINS["trip"].supports(TASK), session)
        first, second = (PlanSettings().make_method().plan(scoped(context, name)).text for name in "ab")
        session.emit(Finished(success=first == second, reason=""))

    return engine


def test_scopes_keep_questions_apart_across_a_stop():
    engine = htp_twice(lambda context, name: context.scoped("try").scoped(name))
    whole = drive(NEW, engine, Rules()).run
    resumed = drive(drive(NEW, engine, Rules(), max_calls=whole.api_calls // 2 + 1).run, engine, Rules()).run
    assert (resumed.success, resumed.questions, resumed.answers) == (True, whole.questions, whole.answers)

    ids = [asked.question for asked in whole.questions]
    assert [each.replace("try/a/", "try/b/") for each in ids[: len(ids) // 2]] == ids[len(ids) // 2 :]
    assert {event.question for event in whole.all(Expanded)} <= {*ids, None}
    assert ([event.scope for event in whole.all(Rooted)], whole.last(Rooted)) == (["try/a", "try/b"], None)


def test_a_clash_is_refused_and_not_answered_from_the_first_use():
    with pytest.raises(ValueError, match="asked twice"):
        drive(NEW, htp_twice(lambda context, name: context), Rules())
