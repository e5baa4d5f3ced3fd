"""Rooms as cells of a grid. x grows to the east and y to the south."""

from collections.abc import Sequence

from htp_core.commitment import Exits
from htp_core.runs.events.episodes import Direction, Room

Cell = tuple[int, int]

OFFSETS: dict[Direction, Cell] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


def beside(cell: Cell, direction: Direction) -> Cell:
    return cell[0] + OFFSETS[direction][0], cell[1] + OFFSETS[direction][1]


def cells_from(start: str, exits: Exits) -> dict[str, Cell]:
    """Where the directions put each room in reach. Raises ValueError if they fit no grid."""
    cells, queue = {start: (0, 0)}, [start]
    for room in queue:
        for other, direction in exits.get(room, {}).items():
            assert direction
            cell = beside(cells[room], direction)
            if other not in cells and cell not in cells.values():
                cells[other] = cell
                queue.append(other)
            elif cells.get(other) != cell:
                raise ValueError(f"the map fits no grid: '{other}' cannot be {direction} of '{room}'")
    return cells


def placed(rooms: Sequence[str], cells: dict[str, Cell]) -> tuple[Room, ...]:
    left, top = min(x for x, _ in cells.values()), min(y for _, y in cells.values())
    return tuple(Room(name=room, x=cells[room][0] - left, y=cells[room][1] - top) for room in rooms)
