"""Draws a game in play. It changes nothing."""

from collections.abc import Sequence

from textual.geometry import Region

from gofish_tui.engine import DRAW, Ask
from gofish_tui.model.board import NO_SEAT
from gofish_tui.model.table import TableModel
from gofish_tui.tables.values.link import ChatLine

from ..art.canvas import Canvas
from ..art.sea import sea
from ..art.spans import Spans, wrap
from . import prompts
from .motion.effects import paint_confetti
from .motion.playback import Playback
from .pieces.chat import paint_whole_chat
from .pieces.table_top import Marks, TableTop
from .pieces.watcher import paint_watcher
from .timers import Timers

#: Nothing grows or swims behind this many columns in the middle.
_CLEAR_WIDTH = 80


def marks_of(model: TableModel, timers: Timers, *, chat_open: bool) -> Marks:
    view = model.view
    selection = model.selection
    marks = Marks(
        clocks=timers.clocks,
        memory_open=model.memory_open,
        chat=model.update.chat or (),
        fresh_chat=() if chat_open else timers.chat.lines,
        finger=timers.tap_hint.step,
    )
    if model.phase == "pacing":
        return marks
    if model.phase != "turn":
        return marks._replace(rank=selection.rank(view))
    move = selection.move(view)
    return marks._replace(
        rank=selection.rank(view),
        target=move.target if isinstance(move, Ask) else None,
        may_ask=selection.can_ask(view),
        may_draw=view.fault(DRAW) is None,
        draws=move == DRAW,
    )


def paint_game(
    canvas: Canvas,
    model: TableModel,
    table: TableTop,
    playback: Playback,
    timers: Timers,
    complaint: str,
    advice: str,
    draft: str | None,
) -> tuple[list[str], int]:
    """All but the top line. Returns what goes at its right, and the row for a long notice.

    ``draft`` is the line of chat being written, while the chat is open.
    """
    update = model.update
    clocks = timers.clocks
    touch = canvas.look.touch
    rejoin = model.session.rejoin_code
    asides = [f"rejoin code {rejoin}"] if rejoin and update.mine else []
    if table.scene:
        layout = table.paint_table(canvas)
        space = layout.prompt
        notice_row = layout.middle.y
        asides += table.progress(canvas)
        if table.scene.home == NO_SEAT and canvas.look.pictures:
            paint_watcher(canvas, layout.hand, model.session.settings.portrait)
    else:
        space = _paint_between(canvas, model, playback, timers.confetti)
        notice_row = space.y - 2 if model.phase == "result" else 0
    trouble = complaint or prompts.own_clock(update, clocks, touch)
    if draft is None:
        note = _note(model, trouble, advice, touch)
        prompts.paint_prompt(canvas, space, prompts.prompt_for(model, clocks, touch), note)
    else:
        status = prompts.chat_status(model, clocks, trouble, draft, touch)
        _paint_open_chat(canvas, space, update.chat or (), status)
    waiting = sum(person.role == "waiting" for person in update.others)
    counts = {"waiting": waiting, "watching": update.watchers}
    return asides + [f"{count} {who}" for who, count in counts.items() if count], notice_row


def _note(model: TableModel, trouble: str, advice: str, touch: bool) -> Spans:
    if trouble:
        return [(trouble, "bad bold")]
    return [(advice, "aqua")] if advice else prompts.standing_note(model, touch)


def _paint_open_chat(
    canvas: Canvas, prompt: Region, chat: Sequence[ChatLine], status: Spans
) -> None:
    """The field covers the prompt's second line, and a phone's keyboard covers both."""
    if canvas.look.touch:
        paint_whole_chat(canvas, prompt.width, chat, status)
    else:
        paint_whole_chat(canvas, prompt.width, chat)
        lines = wrap(status, prompt.width)
        for y, line in enumerate(lines, prompt.y + 1 - len(lines)):
            canvas.centre(y, line, prompt)
    canvas.spot(canvas.region, "close_chat")


def _paint_between(
    canvas: Canvas, model: TableModel, playback: Playback, confetti: float | None
) -> Region:
    """The waiting room, the cover or the result. Returns the place for the prompt."""
    # A game starts sooner without these.
    from .between.cover import paint_cover
    from .between.result import paint_result
    from .between.waiting_room import paint_waiting_room

    space, prompt = canvas.region.shrink((1, 0, 0, 0)).split_horizontal(-2)
    middle = Region((canvas.width - _CLEAR_WIDTH) // 2, 0, _CLEAR_WIDTH, space.height - 2)
    canvas.put(sea(canvas.width, canvas.height, floor=2, look=canvas.look, clear=(middle,)), 0, 0)
    if model.phase == "waiting":
        session = model.session
        code = model.update.code or ""
        paint_waiting_room(
            canvas, space, model.update, session.join_command(code), session.join_link(code)
        )
    elif model.phase == "cover":
        paint_cover(canvas, space, playback.scene)
    else:
        if confetti is not None:
            paint_confetti(canvas, confetti)
        scene = playback.scene
        face = model.session.settings.portrait
        paint_result(canvas, space, scene, playback.cast, model.outcome, model.update.chat, face)
    return prompt
