"""What the prompt says on the player's turn."""

from gofish_tui.cardplay.cards import plural
from gofish_tui.literature.words.phrases import capitalise_first
from gofish_tui.model.literature import LiteratureModel

from ..table_kit.keys import SEAT_KEYS
from ..table_kit.prompt_line import Prompt
from ..table_kit.prompts import YOUR_TURN
from .hand import HandOfSets
from .tiles import suit_key


def turn_prompt(model: LiteratureModel, hand: HandOfSets, *, touch: bool) -> Prompt:
    question, how = _question_and_keys(model, hand, touch=touch)
    asked = [YOUR_TURN, (f"  {question}", "text bold")]
    is_whole = model.picked_move is not None and not (model.draft or touch)
    status = [[*asked, (f"  {how}", "soft")], asked, [YOUR_TURN]]
    return Prompt(status, "confirm" if is_whole else "")


def _question_and_keys(model: LiteratureModel, hand: HandOfSets, *, touch: bool) -> tuple[str, str]:
    """Return what the player has to decide next, and how to enter it."""
    voice = model.voice
    move = model.picked_move
    if draft := model.draft:
        if draft.card_set is None:
            return "Pick a set to claim", ""
        if draft.unplaced:
            teammates = zip(SEAT_KEYS, model.teammates_with_cards, strict=False)
            keys = "  ".join(f"{key} {voice.names[seat]}" for key, seat in teammates)
            return f"Who has {voice.card(draft.unplaced[0])}?", "" if touch else keys
        return "Are all six right?", ""
    if rank := hand.typed_rank:
        cards = [card for card in model.view.askable_cards if card[0] == rank]
        keys = "  ".join(f"{suit_key(card)} {voice.card(card)}" for card in cards)
        return (
            (f"Which of the {plural(rank)}?", keys)
            if cards
            else (f"No {plural(rank)} to ask for", "Esc")
        )
    if move and not touch:
        return f"{capitalise_first(voice.move(move))}?", "Enter"
    if model.must_pass:
        return "Pass to which teammate?", "Tap them" if touch else " ".join(SEAT_KEYS[:2])
    if not (model.targets and model.view.askable_cards):
        return "You can only claim", "Tap Claim" if touch else "Press d"
    if card := model.picked_card:
        return f"Ask whom for {voice.card(card)}?", "Tap them" if touch else " ".join(SEAT_KEYS[:3])
    if touch:
        return ("Tap a card that you lack" if hand.opened_set else "Tap a set"), ""
    return "Pick a card that you lack", "Its rank, then its suit"
