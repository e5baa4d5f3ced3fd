"""Trip plans as text: written in the standard wording, and read from whatever a model or a person wrote."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from htp_core.domains.trip.mentions import Mention, passages
from htp_core.domains.trip.official import official_stays
from htp_core.domains.trip.problem import Stay, Trip

TITLE = "Trip Plan:"


@dataclass
class Itinerary:
    stays: list[Stay] = field(default_factory=list)
    flights: list[Mention] = field(default_factory=list)
    dated: bool = False
    """Whether any stay is written out, and not only implied by the flights."""


def write_plan(stays: Sequence[Stay]) -> str:
    lines = [TITLE]
    for before, stay in zip([None, *stays], stays, strict=False):
        visit = f"Visit {stay.city}"
        if before is None:
            visit = f"Arriving in {stay.city} and visit {stay.city}"
        else:
            lines.append(f"**Day {before.last}:** Fly from {before.city} to {stay.city}.")
        lines.append(f"**Day {stay.first}-{stay.last}:** {visit} for {stay.length} day{'s' * (stay.length != 1)}.")
    return "\n".join(lines)


def stated_stays(trip: Trip, text: str) -> list[Stay]:
    """The stays of a text that gives a city its days, if only in passing."""
    itinerary = read_itinerary(trip, text, in_passing=True)
    return itinerary.stays if itinerary.dated else []


def flown_stays(trip: Trip, text: str) -> list[Stay]:
    """The stays that the flights imply, as the official scorer reads them or else as we do."""
    itinerary = read_itinerary(trip, text)
    official = [stay for stay in official_stays(text) if trip.cities_in(stay.city)]
    return official or (itinerary.stays if itinerary.flights else [])


def read_itinerary(trip: Trip, text: str, in_passing: bool = False) -> Itinerary:
    """Of several drafts, it is the last of those with the most cities. Whether it is right plays no part."""
    best, best_rank = Itinerary(), (0, False, False)
    for passage in passages(trip, text):
        listed = [mention for mention in passage.mentions if mention.listed]
        for mentions in (passage.mentions, listed):
            for draft in _drafts(mentions):
                itinerary = _itinerary(trip, draft)
                cities = {stay.city for stay in itinerary.stays} & trip.lengths.keys()
                rank = (len(cities), not passage.is_review, mentions is listed)
                if cities and rank >= best_rank and (in_passing or _is_plan(draft, cities)):
                    best, best_rank = itinerary, rank
    return best


def _is_plan(draft: Sequence[Mention], cities: set[str]) -> bool:
    """Prose that only speaks of the appointments is none."""
    return any(each.listed and each.city for each in draft) or (len(cities) > 1 and draft[0].first == 1)


def _drafts(mentions: Sequence[Mention]) -> Iterator[Sequence[Mention]]:
    """A draft starts on day 1. Stays that name each city once may also stand in any order."""
    cities = [mention.city for mention in mentions if not mention.origin]
    if len(set(cities)) == len(cities):
        yield sorted(mentions, key=lambda mention: (mention.first, mention.last, not mention.origin))
        return
    draft: list[Mention] = []
    for mention in mentions:
        if draft and mention.first == 1 and mention.city and not mention.origin and not _continues(draft, mention):
            yield draft
            draft = []
        draft.append(mention)
    yield draft


def _continues(draft: Sequence[Mention], mention: Mention) -> bool:
    """Whether it says more about the first stay, such as its appointment."""
    above = draft[-1]
    return above.first == 1 and above.city in ("", mention.city) and (above.listed or not mention.listed)


def _itinerary(trip: Trip, draft: Sequence[Mention]) -> Itinerary:
    """Each of `visits` is a stay so far. One that still has an origin is known only from the flight to it."""
    visits: list[Mention] = []
    flights, seen = [], set[str]()
    for mention in draft:
        now = visits[-1] if visits else None
        if mention.origin:
            if mention.flown:
                flights.append(mention)
            elif now and mention.city == now.city and mention.origin not in seen:
                mention = mention._replace(city=mention.origin, origin=mention.city)
            if now is None and mention.origin != "?":
                visits.append(Mention(1, mention.first, mention.origin, "?"))
            elif now and (mention.first < now.last or mention.city == now.city):
                if mention.city == now.city and mention.first == now.first - 1 and not now.exact:
                    visits[-1] = now._replace(first=mention.first)
                continue
            elif now and not now.exact and mention.origin in ("?", now.city):
                visits[-1] = now._replace(last=mention.first)
            visits.append(mention)
        elif now and mention.city in ("", now.city):
            visits[-1] = _joined(now, mention)
        elif mention.city and not (now and mention.city in seen and mention.first < now.last):  # or it is a remark
            visits.append(mention)
        seen.update(visit.city for visit in visits[-2:])
    if visits and visits[-1].origin:
        if visits[-1].first < trip.days:
            visits[-1] = visits[-1]._replace(last=trip.days)
        elif visits[-1].city not in trip.lengths.keys() - {visit.city for visit in visits[:-1]}:
            del visits[-1]  # the flight home
    stays = [Stay(visit.first, visit.last, visit.city) for visit in visits]
    return Itinerary(stays, flights, any(mention.city and not mention.flown for mention in draft))


def _joined(stay: Mention, more: Mention) -> Mention:
    if stay.origin and more.exact:
        return more
    if not more.city and (stay.exact or more.first > stay.last + 1):
        return stay
    if stay.exact and more.first < stay.last:
        return stay
    return stay._replace(first=min(stay.first, more.first), last=max(stay.last, more.last), origin="")
