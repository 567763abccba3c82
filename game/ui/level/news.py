"""What the strip above a level says about its play."""

from game.errors import InputError, MapError
from game.play.advice import Advice
from game.play.mode import PLAYING, WON, Verdict
from game.play.session import Session
from game.ui.bindings import Command
from game.ui.level.banner import Banner
from game.ui.level.coach import Coach
from game.ui.theme import GREEN, GREY, MIST, ORANGE, RED, YELLOW


def news(session: Session, coach: Coach, advice: Advice | None, reload_error: InputError | None) -> Banner | None:
    """The most pressing, if there is any."""
    status, hint = session.status, coach.hint
    rescue = ("Go back", Command.RESCUE) if session.cursor > session.attempt_start else None
    if reload_error:
        cause = reload_error.problems[0] if isinstance(reload_error, MapError) else reload_error
        return Banner(f"The saved map has a problem, so this is the last good one: {cause}", "broken", ORANGE)
    if coach.doing:
        return Banner(coach.doing, "spinner", MIST)
    if status is WON:
        return Banner("Solved.", "satisfied", GREEN)
    if status is not PLAYING:
        return Banner(status.reason, "broken", RED, ("Undo", Command.UNDO))
    if advice and advice.verdict is Verdict.UNWINNABLE:
        return Banner(_loss_text(advice), "broken", RED, rescue)
    if coach.remark:
        return Banner(coach.remark, "bulb", YELLOW)
    if advice and advice.verdict is Verdict.UNKNOWN:
        return Banner("Unknown: no win was found from here in time, and none is ruled out.", "open", GREY, rescue)
    if hint and hint.text:
        offer = "Play it" if hint.actions else "More"
        return Banner(f"This can be won. {hint.text}", "bulb", YELLOW, (offer, Command.HINT))
    if session.puzzle.formula and not session.puzzle.guide:
        return Banner("This map has been edited, so its formula says nothing certain about it.", "open", GREY)
    return None


def _loss_text(advice: Advice) -> str:
    core = advice.core.clauses if advice.core else ()
    if len(core) == 1:
        return f"Lost. {advice.reason} Clause {core[0]} cannot be served."
    named = f"Clauses {', '.join(map(str, core))}" if len(core) <= 10 else f"The {len(core)} marked clauses"
    return f"Lost. {advice.reason} {named} cannot all be served." if core else f"Lost. {advice.reason}"
