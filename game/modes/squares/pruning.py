"""Which clicks search may leave out. Each rule keeps a shortest win if there is one, and sees only the board."""

from collections.abc import Container, Sequence

from game.modes.squares.poses import Occupants, Pose, Poses, Position, line_of
from game.modes.squares.rules import DOWN, HEADINGS, RIGHT, cell_of, progress
from game.play.search import flood

#: By the number of squares: with this many among the arrows, none is stranded. More squares seldom repay the test.
_ENOUGH_INSIDE = {1: 1, 2: 2, 3: 3, 4: 2}


class Pruning:
    def __init__(self, poses: Poses) -> None:
        self._poses = poses
        rules = poses.rules
        self._homes = rules.homes
        self._arrows = {way for code, way in zip(b">v<^", HEADINGS, strict=True) if code in rules.arrows.cells}
        possible = self._arrows | {heading for _, heading in rules.starts}
        #: The bits of a `need` that nothing on this board can ever meet.
        self._impossible = sum(1 << place for place, way in enumerate(HEADINGS) if way not in possible)
        self._one_way = None not in self._homes and not any({way, -way} <= possible for way in (RIGHT, DOWN))

    def clicks(self, position: Position, occupants: Occupants) -> Sequence[Pose]:
        """The squares worth clicking."""
        inside = 0
        for pose in position:
            if pose.need & self._impossible:
                return ()
            if not pose.beyond:
                inside += 1
        if self._one_way:
            return self._closed_group(position, occupants)
        if inside < _ENOUGH_INSIDE.get(len(position), 0) and self.is_stranded(position):
            return ()
        return self._unable_to_wait(position, occupants)

    def _unable_to_wait(self, position: Position, occupants: Occupants) -> Sequence[Pose]:
        """All but the squares on straight paths that no other square's click touches.

        Their clicks commute with the first other click of a win, so that one can be moved to the front.
        This keeps search from following squares off across the endless board.
        """
        awake: list[Pose] = []
        waiting: list[Pose] = []
        for pose in position:
            can_wait = pose.ray != 0
            if can_wait:
                for other in waiting:
                    if other.ray & pose.ray and other.heading != pose.heading:
                        can_wait = False
            (waiting if can_wait else awake).append(pose)
        needy = False
        for pose in awake:
            if not waiting:
                return position
            needy = needy or pose.need != 0
            touched = pose.reach
            if pose.ahead in occupants:
                for pushed in line_of(pose, occupants):
                    touched |= self._poses.move(pushed, pose.heading).cell
            for other in waiting.copy():
                if other.ray & touched:
                    waiting.remove(other)
                    awake.append(other)
        # If the waiting squares could win by themselves, no other click need come at all.
        return awake if needy or not all(pose.aimed for pose in waiting) else position

    def is_stranded(self, position: Position) -> bool:
        """Whether a square is past its dot and past every arrow, with too few others left to fetch it back."""
        stuck = {pose: ways for pose in position if (ways := [w for w in pose.beyond if _is_last(pose, w, position)])}
        while freed := [pose for pose in stuck if all(self._can_fetch(pose, w, position, stuck) for w in stuck[pose])]:
            for pose in freed:
                del stuck[pose]
        return any(
            pose.need >> HEADINGS.index(-way) & 1 and not self._can_fetch(pose, way, position, stuck)
            for pose, ways in stuck.items()
            for way in ways
        )

    def _can_fetch(self, pose: Pose, way: int, position: Position, stuck: Container[Pose]) -> bool:
        """Fetching takes a square that faces back, and another that pushes that one out past `pose`.

        If `pose` faces outwards it takes a third, to bring the two into one line. Stuck squares cannot turn.
        """
        others = [other for other in position if other is not pose]
        pushers, fetchers = (
            {other for other in others if other.heading == heading or (heading in self._arrows and other not in stuck)}
            for heading in (way, -way)
        )
        return bool(pushers and fetchers) and len(pushers | fetchers) > 1 and len(others) > 1 + (pose.heading == way)

    def _closed_group(self, position: Position, occupants: Occupants) -> Sequence[Pose]:
        """A group of squares that no other can disturb. Any win can be reordered to begin with one of them.

        With one way along each axis, a square stays in the rectangle between itself and its dot.
        """
        strays = [pose for pose in position if pose.need]
        boxes = [(pose, *_span(pose.spot, self._homes[pose.square] or 0)) for pose in strays]
        playable, meddlers = set(), {}
        for pose in strays:
            line = line_of(pose, occupants)
            ruined = [each for each in line if self._poses.move(each, pose.heading).need & self._impossible]
            if not ruined:
                playable.add(pose)
            left, right, top, bottom = _span(pose.spot, ruined[0].spot if ruined else line[-1].spot + pose.heading)
            meddlers[pose] = [
                other
                for other, its_left, its_right, its_top, its_bottom in boxes
                if its_top <= bottom and top <= its_bottom and its_left <= right and left <= its_right
            ]
        best = [pose for pose in strays if pose in playable]
        # Starting from the highest dot finishes one part of the board at a time.
        for seed in sorted(strays, key=lambda pose: self._homes[pose.square] or 0):
            group = flood(seed, meddlers.__getitem__)
            best = min(best, [pose for pose in group if pose in playable], key=len)
        return best


def _is_last(pose: Pose, way: int, position: Position) -> bool:
    """Whether nothing that faces back is as far out as it would have to be to move `pose` back."""
    if pose.heading == -way:
        return False
    return all(other.heading != -way or progress(other.spot, way) <= progress(pose.spot, way) for other in position)


def _span(spot: int, other: int) -> tuple[int, int, int, int]:
    """The first and last column, and the first and last row, of the rectangle between two spots."""
    (column, row), (other_column, other_row) = cell_of(spot), cell_of(other)
    return min(column, other_column), max(column, other_column), min(row, other_row), max(row, other_row)
