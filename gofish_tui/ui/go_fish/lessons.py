"""A new player's first tips."""

from typing import NamedTuple

from gofish_tui.cardplay.phrases import number_in_words
from gofish_tui.model.go_fish import GoFishModel
from gofish_tui.words.phrases import book_name

from ..table_kit.keys import rank_key


class Lesson(NamedTuple):
    tip: str
    #: The name of the setting that counts how many tips of this kind have been shown.
    counter_setting: str


def next_lesson(model: GoFishModel, touch: bool) -> Lesson | None:
    """Return the next tip: first how to ask, then this variant's rules, then the other basics."""
    view = model.view
    settings = model.session.settings
    if model.update.deck == "pictures":  # the picture deck has a pointing finger instead of tips
        return None
    rules = view.rules
    rank = model.picked_rank
    # Each tip must fit on one line of the narrowest screen.
    first = f"Ask for a card: press {rank_key(rank) if rank else 'its key'}, or click it."
    if len(view.players) > 2:
        first = "Pick a card, then a player: by keys, or clicks."
    book = book_name(rules)
    may_hint = model.is_allowed("coach") and not touch
    basics = [
        "You can ask for any rank that you hold." if touch else first,
        "You can ask only for a rank that you hold."
        if rules.ask_or_draw
        else "A hit earns another ask. A miss draws a card.",
        f"{number_in_words(rules.book_size).capitalize()} of a kind make a {book}, and score.",
        f"Whoever asks for a rank holds it. {'h gives hints.' if may_hint else 'Remember!'}",
    ]
    counter = "lessons"
    special = []
    if rules.ask_or_draw:
        counter = "split_lessons"
        special = [
            f"A turn is one ask or one draw{'' if touch else ' (d)'}, and no more.",
            f"{rules.books_to_win} {book}s win. A rank's fourth card is dead.",
        ]
    elif rules.joker_bonus:
        counter = "deluxe_lessons"
        special = [
            f"The pair of jokers (*) scores {1 + rules.joker_bonus}.",
            f"Your second pair of one rank scores {1 + rules.repeat_bonus}, not 1.",
        ]
    knows_how = settings.lessons > 0 or rules.ask_or_draw
    if knows_how and 0 <= (seen := getattr(settings, counter)) < len(special):
        return Lesson(special[seen], counter)
    if 0 <= settings.lessons < len(basics):
        return Lesson(basics[settings.lessons], "lessons")
    return None
