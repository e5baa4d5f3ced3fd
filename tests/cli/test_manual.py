from pathlib import Path

from htp_core import load_run, plan
from htp_core.runs.events.common import Answered

LIBRARY = "[Plan] -> [Food][Games]\n[Food] -> [shop][cook]\n"


def replies(run):
    return [run.answers[asked.question][-1].reply for asked in run.questions]


def test_a_run_is_answered_by_following_the_printed_commands(htp):
    model = plan("blocksworld", out="model")
    ran = htp("plan blocksworld --model manual --answered-by 'Ann Lee'")
    for number, (asked, reply) in enumerate(zip(model.questions, replies(model), strict=True), 1):
        assert ran.code == 0
        assert f"Question {number} waits" in ran.out
        assert f"\n{asked.prompt}\n" in ran.out
        Path("reply.txt").write_text(f"<think>Let me see.</think>\r\n{reply}", encoding="utf-16")
        ran = htp(ran.next_command)
    assert "Result: solved" in ran.out
    assert "Answered by: Ann Lee (manual route);" in ran.out


def test_an_unreadable_reply_is_told_why_and_an_empty_one_costs_no_try(htp):
    waiting = htp("plan blocksworld --model manual --json").line
    assert (waiting["status"], waiting["success"], waiting["question"]) == ("waiting", None, 1)
    assert waiting["prompt"] == load_run(waiting["run"]).questions[0].prompt
    assert htp("resume --reply -", waiting["run"], stdin=" \n").code == 2
    ran = htp("resume --reply -", waiting["run"], stdin="no idea \x1b[2J")
    assert (ran.code, load_run(waiting["run"]).api_calls) == (0, 1)
    assert ran.out.startswith("The last reply could not be used.")
    assert "no idea \\x1b[2J" in ran.out


def test_of_several_waiting_runs_only_the_first_prompt_is_printed(htp):
    out = htp("plan blocksworld --count 3 --model manual").out
    assert ("3 runs wait" in out, out.count("end of prompt")) == (True, 1)


def test_an_unfinished_episode_tells_no_cause_from_the_hidden_map(htp):
    line = "play coin --count 1 --strategy aggressive-planner"
    ran = htp(f"{line} --max-calls 2 --json")
    assert ran.line["failed_attempts"] == 2
    assert "path_length" not in ran.line
    assert "Attempt 1 failed.\n" in htp("show", ran.line["run"]).out
    htp(line)
    assert "Attempt 1 failed (Assumed)" in htp("show", ran.line["run"]).out


def test_a_fork_changes_the_outcome_and_leaves_its_parent(htp):
    parent = plan("blocksworld")
    before, last = parent.path.read_bytes(), len(parent.questions)
    wrong = "[PLAN]\npick up the red block\n[PLAN END]"
    forked = htp(f"fork --at {last} --reply - --answered-by Ann --json", parent.path, stdin=wrong).line
    assert (parent.success, forked["success"], forked["answered_by"]) == (
        True,
        False,
        "rule-based + Ann (manual route)",
    )
    assert parent.path.read_bytes() == before
    assert f"{parent.path.name}, at question {last}" in htp("show", forked["run"]).out
    assert htp("resume --reply -", parent.path, stdin=wrong).code == 2


def test_a_fork_goes_on_with_the_chosen_answerer(htp):
    parent = plan("blocksworld")
    by_rules = htp("fork --at 1 --reply - --json", parent.path, stdin=replies(parent)[0]).line
    assert [answer.by.kind for answer in load_run(by_rules["run"]).all(Answered)][:2] == ["manual", "rules"]
    assert by_rules["plan"] == parent.plan
    by_hand = htp("fork --at 1 --reply - --model manual --json", parent.path, stdin=replies(parent)[0]).line
    assert (by_hand["status"], by_hand["question"]) == ("waiting", 2)


def test_knowledge_files_reach_the_prompt(htp):
    Path("parks.csv").write_text("Park;Tables\nSão Bento;4\n", encoding="cp1252")
    Path("notes.md").write_text("Bring a kite.")
    line = "plan custom --query 'Plan a picnic' --knowledge parks.csv --knowledge notes.md --method cot --json"
    prompt = htp(line).line["prompt"]
    assert ("São Bento" in prompt, "Bring a kite." in prompt) == (True, True)


def test_a_drafted_library_is_saved_for_editing_and_a_fork_without_rules_pauses(htp):
    path = Path(htp("plan custom --query 'Plan a picnic' --json").line["run"])
    ran = htp("resume --reply -", path, stdin=LIBRARY)
    draft = path.with_suffix(".rules.txt")
    assert str(draft) in ran.err
    assert "[Food] -> [shop][cook]" in draft.read_text()

    draft.write_text(f"{LIBRARY}[Music] -> [sing]\n")
    htp("resume", path)
    again = htp("plan custom --query 'Plan a picnic' --rules", draft)
    assert f"Warning: {draft.name}, line 3: This rule is never used" in again.err
    assert "Question 2 waits" in htp("fork --at 1 --reply -", path, stdin=LIBRARY).out
