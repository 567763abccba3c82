"""The ideas that the first levels teach. Each says whether a click, which moves `line`, makes use of it."""

from unittest.mock import patch

from game.budget import Budget
from game.maps.level import Box
from game.modes.squares.poses import line_of
from game.modes.squares.pruning import Pruning
from game.modes.squares.rules import cell_of


def turns(rules, pose, heading):
    return rules.arrow_at(pose.spot + heading) not in (None, pose.heading)


def leaves_the_tiles(rules, line):
    spots = [spot for spot, _ in rules.starts] + [home for home in rules.homes if home]
    tiles = Box.around([rules.arrows.box, *(Box(*cell_of(spot)) for spot in spots)])
    return not tiles.holds(*cell_of(line[-1].spot + line[0].heading))


IDEAS = {
    "a click": lambda rules, line: True,
    "a push": lambda rules, line: len(line) > 1,
    "a turn": lambda rules, line: any(turns(rules, pose, line[0].heading) for pose in line),
    "a line pushed": lambda rules, line: len(line) > 2,
    "a pushed square turned": lambda rules, line: any(turns(rules, pose, line[0].heading) for pose in line[1:]),
    "leaving home": lambda rules, line: any(pose.spot == rules.homes[pose.square] for pose in line),
    "a helper's click": lambda rules, line: rules.homes[line[0].square] is None,
    "leaving the tiles": leaves_the_tiles,
}


def verdict_without(puzzle, idea, seconds=30):
    """Search with those clicks forbidden. Its prunings only reorder clicks, so they stay sound."""
    clicks = Pruning.clicks

    def allowed(pruning, position, occupants):
        worthwhile = clicks(pruning, position, occupants)
        return [pose for pose in worthwhile if not IDEAS[idea](puzzle.rules, line_of(pose, occupants))]

    with patch.object(Pruning, "clicks", allowed):
        return puzzle.mode.search(puzzle.rules, puzzle.rules.start(), Budget(seconds)).verdict
