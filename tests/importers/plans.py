"""Small files of plans, in each benchmark's form."""

import json
from itertools import pairwise

from htp_core.importers.importer import Given
from htp_core.importers.importing import read_log

STATEMENT = (
    "[STATEMENT]\nAs initial conditions I have that, the red block is clear, the orange block is clear, the hand is "
    "empty, the red block is on top of the blue block, the blue block is on the table and the orange block is on the "
    "table.\nMy goal is to have that the blue block is on top of the orange block.\n"
)
STEPS = ["Unstack red from blue", "Put down red", "Pick up blue", "Stack blue on orange"]
PDDL = ["(unstack a b)", "(put-down a)", "(pick-up b)", "(stack b c)"]

TRIP = (
    "You plan to visit 3 European cities for 7 days in total. You want to spend 3 days in Oslo. You want to spend 3 "
    "days in Rome. You want to spend 3 days in Bern.\n\nHere are the cities that have direct flights:\n"
    "Oslo and Rome, Rome and Bern.\n\nFind a trip plan."
)

REQUEST = {"idx": 1, "org": "Home", "dest": "Ash", "days": 3, "people_number": 1, "budget": 500, "local_constraint": {}}
QUERY = "Three days from Home to Ash."
WORKING = """I split the trip into its parts.
<Tab>**For the transportation part:**
<Tab><Tab>1. For the transportation from Home to Ash on 2022-03-01:
Flying is the only way.<EOS>
- For transportation from Ash to Home on 2022-03-03: fly back.
For the dining part:
For day 1, nothing is needed.
For the dining in Ash from 2022-03-01 to 2022-03-03:
I pick Table 1, Table 2 and Nowhere.
### Accommodation:
The Inn is cheap."""


def numbered(steps):
    return "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1))


def instance(id=1, plan=PDDL, reply=None, **more):
    reply = numbered(STEPS) if reply is None else reply
    return {"instance_id": id, "query": STATEMENT, "llm_raw_response": reply, "extracted_llm_plan": plan} | more


def results(*instances, **heading):
    return {"engine": "tiny_chat", "domain": "blocksworld", "instances": list(instances)} | heading


def trip_reply(*cities):
    lines = [f"Day 1-3: Visit {cities[0]}."]
    for day, (left, city) in zip((3, 5), pairwise(cities), strict=True):
        lines += [f"Day {day}: Fly from {left} to {city}.", f"**Day {day}-{day + 2}:** Visit {city}."]
    return "\n".join(lines)


def trips(*replies, field="pred_5shot_pro"):
    task = {"prompt_0shot": TRIP, "cities": "Oslo**Rome**Bern", "durations": "3**3**3"}
    return {f"trip_planning_example_{number}": task | {field: reply} for number, reply in enumerate(replies)}


def submitted(dinner="Table 3, Ash", **more):
    empty = dict.fromkeys(("transportation", "breakfast", "attraction", "lunch", "dinner"), "-")
    stay = {"accommodation": "Inn, Ash"}
    meals = {"breakfast": "Table 1, Ash", "lunch": "Table 2, Ash", "dinner": dinner, "attraction": "Park 1, Ash;"}
    days = [
        {"current_city": "from Home to Ash", "transportation": "Flight Number: F1, from Home to Ash"} | stay,
        {"current_city": "Ash"} | meals | stay,
        {"current_city": "from Ash to Home", "transportation": "Flight Number: F2, from Ash to Home"},
    ]
    plan = [{"day": number, "accommodation": "-"} | empty | day for number, day in enumerate(days, 1)]
    return {"idx": 1, "query": QUERY, "plan": plan} | more


def travel_given(folder):
    """A task, and a database with no flight table."""
    tables = {
        "background/citySet_with_states.txt": "Home\tEast\nAsh\tWest",
        "restaurants/clean_restaurant_2022.csv": "Name,City,Cuisines,Average Cost\n"
        + "".join(f"Table {n},Ash,Tea,10\n" for n in range(4)),
        "accommodations/clean_accommodations_2022.csv": "NAME,room type,price,minimum nights,house_rules,"
        "maximum occupancy,city\nInn,Private room,50,1,No pets,2,Ash",
        "attractions/attractions.csv": "Name,City\nPark 1,Ash",
        "googleDistanceMatrix/distance.csv": "origin,destination,cost,duration,distance\nHome,Ash,,1 hour,80 km",
    }
    for name, text in tables.items():
        (path := folder / "database" / name).parent.mkdir(parents=True)
        path.write_text(text, encoding="utf-8")
    return Given(written(folder / "tasks.jsonl", REQUEST | {"query": QUERY}), folder / "database")


def written(path, *rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def imported(folder, *rows, given=None, name="plans.json"):
    return read_log(written(folder / name, *rows), given or Given())
