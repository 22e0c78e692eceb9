"""What takes the table's place: the waiting room, the cover, and the result."""

from textual.geometry import Region

from gofish_tui.tables.sessions.player_session import PlayerSession

from ..art.canvas import Canvas
from ..art.sea import sea
from ..scene import Aftermath
from . import prompts
from .cover import paint_cover
from .effects import paint_confetti
from .playback import Playback
from .result import paint_result
from .waiting_room import paint_waiting_room


def paint_overlay(
    canvas: Canvas,
    session: PlayerSession,
    playback: Playback,
    aftermath: Aftermath,
    confetti: float | None,
) -> tuple[prompts.Status, str, Region]:
    """``confetti`` is how far it has fallen. Returns the prompt, its action and its place."""
    update, touch = playback.update, canvas.look.touch
    space, prompt = canvas.region.shrink((1, 0, 0, 0)).split_horizontal(-2)
    middle = Region(canvas.width // 2 - 40, 0, 80, space.height - 2)
    canvas.put(sea(canvas.width, canvas.height, 2, canvas.look, (middle,)), 0, 0)
    if not update.views:
        code = update.code or ""
        paint_waiting_room(
            canvas, space, update, session.join_command(code), session.join_link(code)
        )
        return prompts.waiting(update, touch), "enter", prompt
    scene = playback.scene
    if scene.view.turn is not None:
        paint_cover(canvas, space, scene, scene.view.turn)
        return prompts.cover(scene.voice.names[scene.view.turn], touch), "enter", prompt
    if confetti is not None:
        paint_confetti(canvas, confetti)
    paint_result(canvas, space, scene, update, aftermath)
    return prompts.result(update, touch), "next_deal", prompt
