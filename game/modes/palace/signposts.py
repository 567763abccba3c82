"""The writing on the walls: where each pipe leads and, in a formula's palace, what each room stands for."""

from collections import defaultdict

from game.maps.level import Box
from game.modes.palace.rooms import Outlet, Room
from game.modes.palace.rules import Scene
from game.play.gadgets import Gadget
from game.play.puzzle import Puzzle
from game.ui.canvas import Canvas
from game.ui.text import letter_name
from game.ui.theme import MIST, NIGHT, PAPER, TEAL, YELLOW, mix, series_colour

_LEAST_SCALE = 22
_LISTED_CLAUSES = 4
_SIGN_LETTERS, _SIGN_COLOUR = 11, mix(TEAL, PAPER, 0.45)


class Signposts:
    def __init__(self, puzzle: Puzzle, rooms: list[Room], start: int) -> None:
        numbers = {room.box: room.number for room in rooms}
        self._formula = puzzle.formula.compact if puzzle.formula else None
        #: The gadget that each room is.
        self.roles = {numbers[gadget.box]: gadget for gadget in puzzle.gadgets if gadget.box in numbers}
        self.clause_rooms = {gadget.clause: room for room, gadget in self.roles.items() if gadget.role == "clause"}
        self._served: defaultdict[int, list[int]] = defaultdict(list)
        for gadget in puzzle.gadgets:
            if gadget.role == "literal" and gadget.clause in self.clause_rooms:
                self._served[gadget.literal].append(gadget.clause)
        from_start = sorted(rooms, key=lambda room: room.number != start)
        targets = dict.fromkeys(outlet for room in from_start for outlet in room.mouths.values() if not self.roles)
        self._letters = {outlet: letter_name(number) for number, outlet in enumerate(targets)}

    def draw(self, canvas: Canvas, room: Room, scene: Scene) -> None:
        gadget = self.roles.get(room.number)
        if gadget and gadget.role == "clause":
            self._draw_clause(canvas, gadget, bool(scene.marks_of(room.number).pressed))
        elif gadget and gadget.role == "variable":
            self._draw_variable(canvas, gadget, scene)
        if canvas.scale >= _LEAST_SCALE:
            for mouth, outlet in room.mouths.items():
                place = mouth._replace(left=room.box.left + mouth.left, top=room.box.top + mouth.top)
                self._draw_pipe(canvas, place, outlet)
            for box, outlet in room.outlets.items():
                if outlet in self._letters:
                    x, y = room.box.left + box.left + box.width / 2, room.box.top + box.bottom
                    canvas.label(self._letters[outlet], x, y - 0.45, 0.46, NIGHT)

    def _draw_pipe(self, canvas: Canvas, mouth: Box, outlet: Outlet) -> None:
        x, y = mouth.left + mouth.width / 2, mouth.top
        if outlet in self._letters:
            canvas.label(self._letters[outlet], x, y + 0.42, 0.46)
        else:
            canvas.sprite("palace/chevron", x - 0.25, y + 0.18, 0.5, 0.5)
            if target := self.roles.get(outlet.room):
                # A pit is no wider than its pipe, so a long sign takes two lines.
                sign = f"to {target.label}"
                lines = [sign] if len(sign) <= _SIGN_LETTERS else sign.rsplit(" ", 1)
                for above, line in enumerate(reversed(lines)):
                    canvas.label(line, x, y - 0.95 - 0.4 * above, 0.33, _SIGN_COLOUR, room=mouth.width - 0.1)

    def _draw_clause(self, canvas: Canvas, gadget: Gadget, lit: bool) -> None:
        left, top, _, _ = gadget.box
        canvas.sprite("palace/lit" if lit else "palace/dark", left + 14, top + 5.3, 2.4, 2.4)
        if self._formula and gadget.clause and canvas.scale >= _LEAST_SCALE:
            text = self._formula.clause_text(self._formula.clauses[gadget.clause - 1][:40])
            canvas.fill((left + 3, top + 10.3, 9, 0.62), NIGHT)
            canvas.label(text, left + 7.5, top + 10.61, 0.42, YELLOW if lit else PAPER, room=8.6)

    def _draw_variable(self, canvas: Canvas, gadget: Gadget, scene: Scene) -> None:
        """The pillar between the pits lists the dark clauses that each would light."""
        x, y = gadget.box.left + 5.5, gadget.box.top + 4.5
        canvas.fill((x - 2.3, y, 4.6, 3.9), NIGHT)
        if canvas.scale < _LEAST_SCALE:
            canvas.label(gadget.label, x, y + 2, 1.8, series_colour(gadget.variable), room=4.3)
            return
        canvas.label(gadget.label, x, y + 0.6, 0.8, series_colour(gadget.variable), room=4.3)
        for side, literal, heading in ((-1.13, gadget.variable, "← true"), (1.13, -gadget.variable, "false →")):
            canvas.label(heading, x + side, y + 1.4, 0.42)
            dark = [n for n in self._served[literal] if not scene.marks_of(self.clause_rooms[n]).pressed]
            lines = ["lights", *(f"clause {n}" for n in dark)] if dark else ["lights", "nothing new"]
            if len(dark) > _LISTED_CLAUSES:
                lines[_LISTED_CLAUSES:] = [f"and {len(dark) - _LISTED_CLAUSES + 1} more"]
            for number, line in enumerate(lines):
                colour = YELLOW if number and dark else MIST
                canvas.label(line, x + side, y + 1.95 + 0.4 * number, 0.33, colour, room=2.3)
