"""What a student can click in a trip."""

from collections.abc import Sequence

from htp_core.domains.trip.answers import TripAnswers
from htp_core.domains.trip.outline import Reader, dates_label, is_group
from htp_core.methods.htp import Hyperchain, Menus, Proposal, Solution, Work
from htp_core.runs import Menu


class TripMenus(Menus):
    def __init__(self, reader: Reader) -> None:
        self._reader, self._answers = reader, TripAnswers(reader)

    def branches(self, chain: Hyperchain, leaf: int) -> Sequence[Proposal]:
        """The feasible stays, and those that touch a placed one or an end of the trip, with a flight or without."""
        proposals = self._answers.propose(chain, leaf)
        if is_group(chain, leaf):
            return proposals
        trip, city, stays = self._reader.trip, self._reader.city(chain.label(leaf)), self._reader.stays(chain)
        nights = trip.lengths[city] - 1
        firsts = [1, trip.days - nights, *(day for stay in stays for day in (stay.last, stay.first - nights))]
        touching = [trip.stay(city, first) for first in firsts if 1 <= first <= trip.days - nights]
        free = [new for new in touching if all(new.last <= stay.first or stay.last <= new.first for stay in stays)]
        labels = [proposal.children for proposal in proposals] + [(dates_label(stay),) for stay in free]
        return [Proposal(children) for children in dict.fromkeys(labels)]

    def solution(self, outline: Hyperchain, node: int, work: Work) -> Menu[Solution]:
        return Menu(
            hint="The dates were chosen in the outline. This step only adds the flights between them.",
            options=lambda picks: [] if picks else ["Keep the outline's dates"],
            reply=lambda picks: self._answers.solve(outline, node, work),
        )
