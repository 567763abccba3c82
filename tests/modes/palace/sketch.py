"""Small palaces for tests, from pictures."""

import re

from game.maps.grid import picture
from game.modes.palace.plot import Plot
from game.play.puzzle import make_puzzle


def sketch(*rooms, pipes=(), bars=()):
    """Rooms side by side, one column apart. The first `OO` is the start. Cells are the map's."""
    pictures = [picture(room.replace("?", ".")) for room in rooms]
    plot, left = Plot(sum(len(rows[0]) + 1 for rows in pictures), max(map(len, pictures))), 0
    for rows in pictures:
        plot.room((left, 0), rows)
        left += len(rows[0]) + 1
    plot.start(next((found.start(), y) for y, row in enumerate(pictures[0]) if (found := re.search("OO", row))))
    for mouth, outlet in pipes:
        plot.pipe(mouth, outlet)
    for bar in bars:
        plot.bar(*bar)
    return plot.level().having(mode="palace")


def sketched(*rooms, **fittings):
    return make_puzzle(sketch(*rooms, **fittings))
