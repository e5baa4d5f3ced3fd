"""Which plans count as the same in HiAR-ICL's vote."""

import gzip
import json
from itertools import combinations

import pytest

from htp_core.domains import DOMAINS
from htp_core.domains.trip.plans import stated_stays, write_plan
from htp_core.domains.trip.problem import Stay, read_trip
from htp_core.methods.hiar_icl.voting import normalised
from htp_core.runs import Task
from tests.methods.whole_plans import PARTY, solved
from tests.views.support import sample

TRIP = Task(
    domain="trip",
    id="1",
    query="You plan to visit 3 European cities for 7 days in total. You only take direct flights to commute between "
    "cities. You plan to stay in Lyon for 2 days. You plan to stay in Oslo for 4 days. You plan to stay in Porto for 3 "
    "days.\n\nHere are the cities that have direct flights:\nPorto and Lyon, Lyon and Oslo.\n\nFind a trip plan of "
    "visiting the cities for 7 days by taking direct flights to commute between them.",
)
STAYS = [Stay(1, 3, "Porto"), Stay(3, 4, "Lyon"), Stay(4, 7, "Oslo")]


def same(task, *replies):
    briefing = DOMAINS[task.domain].briefing(task.public(), False)
    return len({normalised(briefing, briefing.read_plan(reply)) for reply in replies}) == 1


@pytest.mark.parametrize(
    "reply",
    [
        "- Porto: Days 1–3\n- Lyon: Days 3–4\n- Oslo: Days 4–7",
        "Day 1 to Day 3: PORTO, then fly to Lyon\nDay 3 to Day 4: from Porto to Lyon\nDay 4 to Day 7: Oslo",
        '[{"days": "Day 1-3", "in": "Porto"}, {"days": "Day 3-4", "in": "Lyon"}, {"days": "Day 4-7", "in": "Oslo"}]',
        f"Here are 3 cities in 7 days:\n{write_plan(STAYS)}\nThe wedding in Oslo on days 5-6 is covered.",
    ],
)
def test_an_itinerary_is_the_same_in_any_wording(reply):
    assert same(TRIP, write_plan(STAYS), reply)


def test_other_days_another_order_and_a_second_visit_are_other_itineraries():
    porto, lyon, oslo = STAYS
    others = [
        [porto, lyon, Stay(4, 6, "Oslo")],
        [Stay(1, 3, "Lyon"), Stay(3, 4, "Porto"), oslo],
        [*STAYS, Stay(7, 8, "Lyon")],
        [porto, lyon],
    ]
    texts = [*map(write_plan, [STAYS, *others]), f"{write_plan([porto, lyon])}\n**Day 4:** Visit Oslo."]
    assert not any(same(TRIP, *pair) for pair in combinations(texts, 2))


@pytest.mark.parametrize("domain", ["blocksworld", "mystery", "travel"])
def test_plans_in_a_standard_wording_differ_by_any_line(domain):
    task, plan = solved(domain)
    lines = plan.splitlines()
    assert same(task, plan, f"Here it is:\n\n{plan}\n\nEnjoy!")
    assert not same(task, plan, "\n".join([*lines[:3], *lines[4:]]))


def test_free_text_is_the_same_only_word_for_word():
    assert same(PARTY, "## Food\n- Cook, 5-6.", "FOOD: cook 5-6") and not same(PARTY, "Cook, 5-6.", "Shop, 5-6.")


def test_three_methods_real_plans_for_one_trip_are_the_same():
    runs = [sample(f"plans/claude-trip-1{method}") for method in ("", "-cot", "-tot")]
    assert same(runs[0].header.task, *(run.plan for run in runs))


def test_real_replies_equal_the_answer_just_where_their_stays_do(shared_data):
    records = json.loads(gzip.decompress((shared_data / "natural_plan" / "trip_planning.json.gz").read_bytes()))
    outcomes = set()
    for record in list(records.values())[::25]:
        task, replies = TRIP.model_copy(update={"query": record["prompt_0shot"]}), [record["golden_plan"]]
        trip = read_trip(task.query, "The task")
        if stays := stated_stays(trip, record["pred_5shot_pro"]):
            outcomes.add((same(task, *replies, record["pred_5shot_pro"]), stays == stated_stays(trip, *replies)))
    assert outcomes == {(True, True), (False, False)}
