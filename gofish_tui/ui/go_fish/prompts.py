"""What the prompt says on the player's turn."""

from gofish_tui.engine import DRAW, Ask
from gofish_tui.model.go_fish import GoFishModel

from ..table_kit.keys import SEAT_KEYS, rank_key
from ..table_kit.prompt_line import Prompt
from ..table_kit.prompts import YOUR_TURN


def prompt_for_keys(model: GoFishModel) -> Prompt:
    view = model.view
    move = model.picked_move
    if move is None:
        how = "Pick a card" if model.can_ask else "Press d to draw a card"
        return Prompt([[YOUR_TURN, (f"  {how}", "text")], [YOUR_TURN]])
    question = "Draw a card?"
    keys = "d"
    if isinstance(move, Ask):
        count = len(view.opponents)
        words = model.voice.move(move)
        question = f"{words[0].upper()}{words[1:]}?"
        keys = rank_key(move.rank) if count == 1 else " ".join(SEAT_KEYS[:count])
        keys += "; d draws" if view.rules.ask_or_draw and view.stock else ""
    asked = [YOUR_TURN, (f"  {question}", "text bold")]
    return Prompt([[*asked, (f"  Enter, or {keys}", "soft")], asked, [YOUR_TURN]], "confirm")


def prompt_for_touch(model: GoFishModel) -> Prompt:
    rank = model.picked_rank
    if not model.can_ask or model.picked_move == DRAW:
        how = "Tap Draw to draw a card"
    elif model.should_ask_on_card_pick(by_tap=True):
        how = "Tap a card to ask for it"
    elif rank is None:
        how = "Tap a card"
    else:
        how = f"Ask whom for {model.voice.plural(rank)}? Tap them"
    return Prompt([[YOUR_TURN, (f"  {how}", "text bold")], [YOUR_TURN]])
