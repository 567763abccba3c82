"""Decides a palace level by searching each of its chambers over all inputs and all clock values.

A pipe carries only the hero's height and the rooms' marks, so a chamber is searched once for each plan, outlet,
height and marks. Inside it, a node is a state less its x and its clock, and holds the set of (clock, x) pairs
with which it is reached, as the bits of one integer. A frame moves sideways through the product's `free`, and
then calls the product's `step` once for each group of x that has the same tiles around it.

Three liberties, each of which only helps the hero, so that "cannot be won" is safe:
he may move any distance up to `RUN` in any frame; a shield may end on any frame or never;
and where no fire can touch him the clock may have any value. "Can be won" is confirmed by a replay.
"""

from collections import defaultdict
from functools import cache
from heapq import heappop, heappush
from typing import NamedTuple

from game.budget import Budget
from game.modes.palace.fire import BALL_RADIUS, FRAMES_A_STEP, PERIOD
from game.modes.palace.rooms import Marks
from game.modes.palace.rules import STAR_FRAMES
from game.modes.palace.search import find_way
from game.modes.platformer.body import AIR, CUT, HALF_WIDTH, RUN, SMALL, STAND, TALL, TILE, Body, columns, free
from game.play.mode import PLAYING, WON


class Node(NamedTuple):
    """In the order of a good sweep: floors first, then each jump from its take-off."""

    shielded: bool
    airborne: bool
    vy: int
    y: int
    grace: int
    height: int
    marks: Marks

    @classmethod
    def of(cls, state, shielded):
        body = state.body
        return cls(shielded, body.mode == AIR, body.vy, body.y, body.grace, state.height, state.scene.marks)


class Exit(NamedTuple):
    """`mouth` is the number of a pipe of the room, in reading order; None stands for the flag."""

    mouth: int | None
    height: int
    marks: Marks


def pipes(room):
    return sorted(room.mouths.items())


def run_of_bits(low, high):
    return (1 << max(high, 0)) - (1 << max(low, 0))


class Chamber:
    def __init__(self, rules, arrival):
        self.rules, self.arrival, self.room = rules, arrival, arrival.scene.room
        self.width = TILE * self.room.plan.width
        self.clocks = PERIOD if self.room.plan.bars else 1
        self.everything = (1 << self.width * self.clocks) - 1
        self.reached = defaultdict(int)
        self.exits = set()
        self._waiting, self._fresh = [], {}
        for name in ("scene", "room_for", "groups", "steps", "flames", "mask"):
            setattr(self, name, cache(getattr(self, name)))
        self.add(Node.of(arrival, arrival.shield > 0), 1 << self.bit_of(arrival))
        while self._waiting:
            node = heappop(self._waiting)
            self.expand(node, self._fresh.pop(node))

    def bit_of(self, state):
        return state.clock % self.clocks * self.width + state.body.x

    def holds(self, state):
        return bool(self.reached[Node.of(state, state.shield > 0)] >> self.bit_of(state) & 1)

    def add(self, node, pairs):
        if pairs := pairs ^ (pairs & self.reached[node]):
            self.reached[node] |= pairs
            if node not in self._fresh:
                heappush(self._waiting, node)
            self._fresh[node] = self._fresh.get(node, 0) | pairs

    def expand(self, node, pairs):
        room = self.room_for(node.marks, node.height, (node.y - node.height) // TILE, (node.y - 1) // TILE)
        for _ in range(RUN):
            pairs = (pairs | pairs << 1 | pairs >> 1) & room
        pairs = (pairs << self.width) & self.everything | pairs >> self.width * (self.clocks - 1)
        results = defaultdict(int)
        for result, where in self.steps(node):
            results[result] |= pairs & where
        for result, arriving in results.items():
            if arriving and isinstance(result, Exit):
                self.exits.add(result)
            elif arriving:
                self.face_fire(result, arriving)

    def face_fire(self, node, pairs):
        if node.shielded:
            pairs = self.at_any_time(self.places(pairs))
            self.add(node, pairs)
        burning, ever_burning = self.flames(node.y, node.height)
        burned = pairs & burning
        self.add(node._replace(shielded=False), pairs ^ burned | self.at_any_time(self.places(pairs) & ~ever_burning))
        if burned and node.height == TALL:
            self.add(node._replace(shielded=True, height=SMALL), self.at_any_time(self.places(burned)))

    def places(self, pairs):
        bits = self.width * self.clocks
        while bits > self.width:
            bits //= 2
            pairs = pairs >> bits | pairs & self.mask(bits)
        return pairs

    def mask(self, bits):
        return (1 << bits) - 1

    def at_any_time(self, places):
        bits = self.width
        while bits < self.width * self.clocks:
            places, bits = places | places << bits, 2 * bits
        return places

    def scene(self, marks):
        history = self.arrival.scene.history.changed({self.room.number: marks})
        return self.rules.arrival(self.arrival.scene.outlet, SMALL, history).scene

    def room_for(self, marks, height, top_row, bottom_row):
        terrain, y = self.scene(marks).terrain, min(TILE * (bottom_row + 1), TILE * top_row + TILE - 1 + height)
        return self.at_any_time(sum(1 << x for x in range(self.width) if free(terrain, x, y, height)))

    def flames(self, y, height):
        """The (clock, x) pairs that burn at this height, and the x that ever do."""
        pairs = 0
        for clock in range(0, self.clocks, FRAMES_A_STEP):
            places, reach = 0, HALF_WIDTH + BALL_RADIUS
            for ball_x, ball_y in balls(self.room.plan.bars, clock):
                if y - height - BALL_RADIUS < ball_y < y + BALL_RADIUS:
                    places |= run_of_bits(ball_x - reach + 1, min(ball_x + reach, self.width))
            pairs |= sum(places << frame * self.width for frame in range(FRAMES_A_STEP)) << clock * self.width
        return pairs, self.places(pairs)

    def groups(self, marks, height, top_row, bottom_row):
        """The free x, grouped by the tiles that a step could meet from there, as (one x, all)."""
        plan, groups = self.room.plan, defaultdict(list)
        room = self.room_for(marks, height, top_row, bottom_row)
        # Growing moves the feet down by less than a tile.
        rows = range(top_row - 1, bottom_row + 2)
        strips = ["".join(plan.at(column, row) for row in rows) for column in range(plan.width)]
        for x in (x for x in range(self.width) if room >> x & 1):
            tiles = frozenset(strips[column] for column in columns(x))
            bricks = columns(x) if any("X" in strip for strip in tiles) else None
            groups[tiles, bricks, self.room.pipe_at(x // TILE, bottom_row + 1)].append(x)
        return [(xs[0], self.at_any_time(sum(1 << x for x in xs))) for xs in groups.values()]

    def steps(self, node):
        """What the product's `step` makes of a node, and from which x. A short shield keeps fire out of it."""
        actions = (".", "J", "D") if not node.airborne else (".", "J") if node.grace or node.vy < -CUT else (".",)
        results, scene = [], self.scene(node.marks)
        for x, where in self.groups(node.marks, node.height, (node.y - node.height) // TILE, (node.y - 1) // TILE):
            body = Body(x, node.y, AIR if node.airborne else STAND, 0, node.vy, node.grace)
            before = self.arrival._replace(body=body, height=node.height, shield=2, scene=scene)
            for action in actions:
                after = self.rules.step(before, action)
                if after.status is WON or after.scene.trips != scene.trips:
                    results.append((exit_taken(self.room, after), where))
                elif after.status is PLAYING:
                    results.append((Node.of(after, node.shielded or after.shield == STAR_FRAMES), where))
        return results


@cache
def balls(bars, clock):
    return {centre for bar in bars for centre in bar.centres(clock)}


def exit_taken(room, state):
    """For a state that has just won, or left the room by a pipe."""
    targets = [outlet for _, outlet in pipes(room)]
    mouth = None if state.status is WON else targets.index(state.scene.outlet)
    return Exit(mouth, state.height, state.scene.marks_of(room.number))


def _identity(arrival):
    """All that a chamber's search depends on."""
    room = arrival.scene.room
    targets = [outlet for _, outlet in pipes(room)]
    mouths = tuple((mouth, targets.index(outlet)) for mouth, outlet in pipes(room))
    return room.plan.width, room.plan.cells, room.plan.bars, mouths, arrival[:4], arrival.scene.marks


_EXITS, _WAYS = {}, {}


def exits(rules, arrival):
    if (identity := _identity(arrival)) not in _EXITS:
        _EXITS[identity] = Chamber(rules, arrival).exits
    return _EXITS[identity]


def _way(rules, arrival, wanted):
    """Real inputs that take an exit."""
    room, trips = arrival.scene.room, arrival.scene.trips

    def is_goal(state):
        return (state.status is WON or state.scene.trips != trips) and exit_taken(room, state) == wanted

    if (key := (_identity(arrival), wanted)) not in _WAYS:
        _WAYS[key] = find_way(rules, arrival, Budget(120), is_goal, lambda state: state.scene.trips == trips).actions
    return _WAYS[key]


def winning_exits(rules, start=None):
    """A list of (arrival, exit) that ends at the flag, or None if no play can win."""
    paths, seen = [(start or rules.start(), [])], set()
    while paths:
        arrival, path = paths.pop()
        room = arrival.scene.room
        for taken in sorted(exits(rules, arrival), key=lambda taken: (taken.height, taken.mouth or 0, taken.marks)):
            if taken.mouth is None:
                return [*path, (arrival, taken)]
            history = arrival.scene.history.changed({room.number: taken.marks if any(taken.marks) else None})
            following = rules.arrival(pipes(room)[taken.mouth][1], taken.height, history)
            if (key := rules.key(following)) not in seen:
                seen.add(key)
                paths.append((following, [*path, (arrival, taken)]))
    return None


def winnable(puzzle, state):
    rules = puzzle.rules
    if (path := winning_exits(rules, state)) is None:
        return False
    for arrival, taken in path:
        for action in _way(rules, arrival, taken):
            state = rules.step(state, action)
    assert state.status is WON, "only the search's liberties win this level"
    return True
