"""Small invented sandboxes. Each is built around a plan that meets its constraints, and has cheaper traps."""

import random
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import pairwise, product

from htp_core.domains.travel.offers import journeys, wanted
from htp_core.domains.travel.request import Request, Restriction, RoomType, dollars
from htp_core.domains.travel.sandbox import ROOM_TYPES, Flight, Place, Problem, Restaurant, Road, Sandbox, Stay
from htp_core.errors import InputError
from htp_core.runs import Task

SIZES = range(3, 8, 2)

_CITIES = ("Aldermoor", "Brightwick", "Cinder Falls", "Dunhollow", "Elmstrand", "Fernmouth", "Glass Harbor", "Heronby")
_STATES = ("Westmarch", "North Calder", "Lowmere")
_WORDS = ("Amber", "Birch", "Copper", "Juniper", "Lantern", "Maple", "Otter", "Pebble", "Quince", "Saffron", "Willow")
_EATERIES = ("Kitchen", "Table", "Bistro", "Canteen", "Grill")
_LODGINGS = ("House", "Loft", "Lodge", "Cottage")
_SIGHTS = ("Gardens", "Museum", "Tower", "Market", "Falls")
_CUISINES = ("American", "Chinese", "French", "Indian", "Italian", "Mediterranean", "Mexican")
_HOUSE_RULES = ("pets", "parties", "visitors", "smoking", "children under 10")
_ROOMS: tuple[RoomType, ...] = ("entire room", "private room")
_RESTRICTIONS: tuple[Restriction | None, ...] = (None, "no flight", "no self-driving")
_NIGHTS = 2
_SLACK = 1.08


def generate_task(seed: int, number: int, size: int | None) -> Task:
    days = SIZES[0] if size is None else size
    if days not in SIZES:
        raise InputError(f"A generated trip lasts 3, 5 or 7 days, not {days}.")
    rng = random.Random(f"travel {seed} {number} {days}")
    home, *cities = rng.sample(_CITIES, days // _NIGHTS + 1)
    state, first_day = rng.choice(_STATES), date(2031, rng.randint(4, 9), rng.randint(1, 20))
    request = Request(
        org=home,
        dest=state if days > 3 else cities[0],
        days=days,
        visiting_city_number=len(cities),
        date=tuple(str(first_day + timedelta(day)) for day in range(days)),
        people_number=rng.randint(2, 5),
        budget=0,
        house_rule=rng.choice(_HOUSE_RULES),
        cuisine=tuple(rng.sample(_CUISINES, max(2, len(cities)))),
        room_type=rng.choice(_ROOMS),
        transportation=rng.choice(_RESTRICTIONS),
    )
    legs = [(start, end, 1 + _NIGHTS * leg) for leg, (start, end) in enumerate(pairwise([home, *cities, home]))]
    roads = [_road(rng, start, end, far=home in (start, end)) for start, end, _ in legs]
    stays = [_stays(rng, request, city) for city in cities]
    restaurants = [_restaurants(rng, request, city, request.cuisine[i :: len(cities)]) for i, city in enumerate(cities)]
    sandbox = Sandbox(
        states={home: ""} | dict.fromkeys(cities, state),
        restaurants=tuple(row for rows in restaurants for row in rng.sample(rows, len(rows))),
        stays=tuple(row for rows in stays for row in rng.sample(rows, len(rows))),
        attractions=tuple(Place(name=name, city=city) for city in cities for name in _names(rng, _SIGHTS, 4)),
        roads=tuple(roads),
        flights=tuple(
            f for road, leg in zip(roads, legs, strict=True) for f in _flights(rng, road, request.date[leg[2] - 1])
        ),
    )
    people = request.people_number
    cost = (
        _fares(Problem(request=request, sandbox=sandbox), legs)
        + sum(rows[0].nightly(people) * _NIGHTS for rows in stays)
        + sum(row.price * people for rows in restaurants for row in rows[:3])
    )
    request = request.model_copy(update={"budget": (cost * _SLACK // 50 + 1) * 50.0})
    return Problem(request=request, sandbox=sandbox).as_task(str(number), _query(request), f"seed {seed}")


def _names(rng: random.Random, kinds: tuple[str, ...], count: int) -> list[str]:
    return [f"{word} {rng.choice(kinds)}" for word in rng.sample(_WORDS, count)]


def _road(rng: random.Random, start: str, end: str, far: bool) -> Road:
    km = rng.randint(450, 1100) if far else rng.randint(90, 260)
    return Road(start=start, end=end, duration=f"{km // 90} h {km % 90 * 2 // 3} min", km=km)


def _flights(rng: random.Random, road: Road, day: str) -> Iterator[Flight]:
    for hour in sorted(rng.sample(range(7, 20), 2 if road.km > 300 else 0)):
        yield Flight(
            number=f"F{rng.randint(10, 99)}{hour:02}",
            start=road.start,
            end=road.end,
            date=day,
            price=rng.randint(60, 190),
            leaves=f"{hour:02}:10",
            lands=f"{hour + 1:02}:45",
        )


def _stays(rng: random.Random, request: Request, city: str) -> list[Stay]:
    """The first one suits the party. The next three are cheaper and each breaks a constraint, and the last is dear."""
    other_rule = rng.choice([rule for rule in _HOUSE_RULES if rule != request.house_rule])
    good = Stay(
        name="",
        city=city,
        price=rng.randint(110, 190),
        room_type=ROOM_TYPES[request.room_type or "entire room"],
        house_rules=f"No {other_rule}",
        minimum_nights=rng.randint(1, _NIGHTS),
        occupancy=rng.randint(2, 5),
    )
    changes: list[dict[str, object]] = [
        {},
        {"price": good.price - rng.randint(20, 60), "minimum_nights": float(request.days + rng.randint(0, 3))},
        {"price": good.price - rng.randint(20, 60), "house_rules": f"No {other_rule} & No {request.house_rule}"},
        {"price": good.price - rng.randint(20, 60), "room_type": "Shared room"},
        {"price": good.price * 3},
    ]
    names = _names(rng, _LODGINGS, len(changes))
    return [good.model_copy(update=change | {"name": name}) for change, name in zip(changes, names, strict=True)]


def _restaurants(rng: random.Random, request: Request, city: str, asked: tuple[str, ...]) -> list[Restaurant]:
    """The first three make a day's meals with the asked cuisines, which the cheapest places do not serve."""
    others = [cuisine for cuisine in _CUISINES if cuisine not in request.cuisine]
    menus = [(cuisine, rng.randint(24, 40)) for cuisine in asked]
    menus += [(rng.choice(others), rng.randint(10, 22)) for _ in range(4)]
    menus += [(cuisine, rng.randint(70, 95)) for cuisine in rng.sample(request.cuisine, 2)]
    names = _names(rng, _EATERIES, len(menus))
    return [
        Restaurant(name=name, city=city, price=price, cuisines=cuisine)
        for name, (cuisine, price) in zip(names, menus, strict=True)
    ]


def _fares(problem: Problem, legs: list[tuple[str, str, int]]) -> float:
    """The least that the journeys can cost."""
    offers = [[j for j in journeys(problem, *leg) if wanted(problem.request, j.mode)] for leg in legs]
    unmixed = (trip for trip in product(*offers) if len({journey.mode == "Self-driving" for journey in trip}) == 1)
    return min(sum(journey.cost for journey in trip) for trip in unmixed)


def _query(request: Request) -> str:
    where = f"{request.visiting_city_number} cities in {request.dest}" if request.tours_a_state else request.dest
    room = "an entire home" if request.room_type == "entire room" else "a private room"
    refusal = {None: "", "no flight": " We do not want to fly.", "no self-driving": " We do not want to drive."}
    cuisines = f"{', '.join(request.cuisine[:-1])} and {request.cuisine[-1]}"
    return (
        f"Plan a {request.days}-day trip for {request.people_number} people from {request.org} to {where}, "
        f"from {request.date[0]} to {request.date[-1]}, with a budget of {dollars(request.budget)}. "
        f"Every stay must be {room} that allows {request.house_rule}. We want to eat "
        f"{cuisines} food at least once each.{refusal[request.transportation]}"
    )
