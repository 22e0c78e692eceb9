"""A new player's first tips."""

from typing import NamedTuple

from gofish_tui.model.table import TableModel
from gofish_tui.words.phrases import book_name, number

from .keys import rank_key


class Lesson(NamedTuple):
    tip: str
    #: The setting that counts it as given.
    counter: str


def next_lesson(model: TableModel, touch: bool) -> Lesson | None:
    """After how to ask comes what is special to this game, and then the rest."""
    view, settings = model.view, model.session.settings
    if model.update.deck == "pictures":  # a finger shows the way instead
        return None
    rules, rank = view.rules, model.selection.rank(view)
    key = rank_key(rank) if rank else "its key"
    first = f"Ask for a rank you hold: press {key} or click its card."
    if len(view.players) > 2:
        first = f"Pick a rank ({key}, or a click), then a player (z, or a click)."
    basics = [
        "You can ask for any rank that you hold." if touch else first,
        "Only a rank that you hold can be asked for."
        if rules.ask_or_draw
        else "A hit earns another ask. A miss draws a card from the pond.",
        f"{number(rules.book_size).capitalize()} of a kind make a {book_name(rules)}, and score.",
        "Whoever asks for a rank holds it. "
        + ("Press h for a hint." if model.may("coach") and not touch else "Remember!"),
    ]
    counter, special = "lessons", []
    if rules.ask_or_draw:
        counter = "split_lessons"
        special = [
            f"Each turn is one ask or one draw{'' if touch else ' (d)'}, and then it passes.",
            f"First to {rules.books_to_win} {book_name(rules)}s wins. A fourth card is dead.",
        ]
    elif rules.joker_bonus:
        counter = "deluxe_lessons"
        special = [
            f"The two jokers (*) score {1 + rules.joker_bonus}. Yellow tiles mark a bonus.",
            f"Your second pair of one rank scores {1 + rules.repeat_bonus}, not 1.",
        ]
    knows_how = settings.lessons > 0 or rules.ask_or_draw
    if knows_how and 0 <= (seen := getattr(settings, counter)) < len(special):
        return Lesson(special[seen], counter)
    if 0 <= settings.lessons < len(basics):
        return Lesson(basics[settings.lessons], "lessons")
    return None
