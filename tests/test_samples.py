"""No change may strand a sample: each must still replay, resume, fork and play."""

from dataclasses import replace

import pytest

from htp_core.lessons.samples import examples
from htp_core.locations import SAMPLES
from htp_core.models.manual import Manual, manual_answer
from htp_core.runs import replay
from htp_core.runs.events.common import RULES, Answered
from htp_core.runs.kinds import engine
from htp_core.runs.reading import find_runs, load_run
from htp_core.ui import references
from htp_core.views.payload import player_data
from tests.methods.support import run_task

PATHS = find_runs(SAMPLES)
each_sample = pytest.mark.parametrize("path", PATHS, ids=[path.name for path in PATHS])


@each_sample
def test_it_resumes_to_the_same_end_without_a_call(path):
    run = load_run(path)
    last_answer = max(index for index, event in enumerate(run.events) if event.type in ("answered", "computed"))
    resumed = replay.drive(replace(run, events=run.events[: last_answer + 1]), engine, Manual()).run
    assert (resumed.status, resumed.plan, resumed.api_calls) == (run.status, run.plan, run.api_calls)
    assert [event.type for event in resumed.events] == [event.type for event in run.events]


@each_sample
def test_it_forks_at_its_last_readable_answer(path):
    run = load_run(path)
    tries = [run.answers[asked.question] for asked in run.questions]
    number = max((number for number, own in enumerate(tries, 1) if not own[-1].problem), default=0)
    if not number:  # a small model's run, in which no reply could be read
        ruled = run_task(run.header.task)
        by_rules = Answered(question="", by=RULES, reply=ruled.plan)
        number, tries = 1, [ruled.answers.get(run.questions[0].question) if run.header.settings.beam else [by_rules]]
    reply = tries[number - 1][-1].reply
    fork = replay.fork(run, engine, number, manual_answer("", reply, "a test"), RULES)
    earlier = {asked.question for asked in run.questions[: number - 1]}
    before = [answer.reply for answer in run.all(Answered) if answer.question in earlier]
    assert [answer.reply for answer in fork.all(Answered)] == [*before, reply]
    assert player_data([run, fork])["parting"]["text"].startswith(f"They part at question {number}.")


@each_sample
def test_it_says_who_answered_and_has_tokens_only_from_a_server(path):
    run = load_run(path)
    assert (run.answered_by == "Claude (manual route)") == path.name.startswith("claude-")
    assert (run.answered_by == "SmolLM3-3B") == (is_served := path.name.startswith("smollm3-"))
    assert (run.input_tokens is not None, run.output_tokens is not None) == (is_served, is_served)


@pytest.mark.parametrize("kind", ["plan", "play"])
def test_every_example_opens_and_the_first_is_model_written(kind):
    shown = [player_data([references.load(each) for each in example.runs]) for example in examples(kind)]
    assert {data["kind"] for data in shown} == {kind}
    assert {pane["who"] for pane in shown[0]["panes"]} == {"Claude (manual route)"}
    for example, data in zip(examples(kind), shown, strict=True):
        assert ("rule-based" in example.title) == ("rule-based" in data["panes"][0]["who"])


def test_the_samples_stay_small():
    assert sum(path.stat().st_size for path in SAMPLES.rglob("*") if path.is_file()) < 5_000_000
