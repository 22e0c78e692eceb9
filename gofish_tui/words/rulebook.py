"""Describes the chosen rules in words that a child can follow."""

from typing import TypeAlias

from gofish_tui.cardplay.interface import GameRules
from gofish_tui.cardplay.phrases import listed, number_in_words
from gofish_tui.engine import Rules, plural, rank_label, rank_name
from gofish_tui.tables.values.presets import CHILDREN, Preset
from gofish_tui.tables.values.setup import Deck, is_for_children

from .creatures import CREATURES
from .phrases import book_name

RulebookSection: TypeAlias = tuple[str, list[str]]

HOUSE_RULE_NAMES = {
    "lucky_draw": "Lucky draw",
    "book_size": "Book size",
    "next_turn": "After a miss",
    "refill": "Empty hand",
    "ranks": "Ranks",
    "ending": "Game ends",
    "after_refill": "After refill",
}
#: For each value of each house rule: its label in the set-up form, its name in a game's summary,
#: and a sentence that explains it.
HOUSE_RULE_TEXTS: dict[str, dict[str | int, tuple[str, str, str]]] = {
    "lucky_draw": {
        "book": ("makes a book", "", "Draw the very card that finishes the book: go again."),
        "match": (
            "any match",
            "any lucky draw",
            "Draw any card of the rank you asked for: go again.",
        ),
        "never": ("never", "no lucky draw", "A miss ends the turn, whatever you draw."),
    },
    "book_size": {
        4: ("fours", "", "All four cards of a rank make a book."),
        2: ("pairs", "pairs", "Two cards make a book: the usual game for small children."),
    },
    "next_turn": {
        "left": ("next seat", "", "After a miss, the player on your left goes next."),
        "asked": ("who was asked", "asked goes next", "Whoever said “Go fish” goes next."),
    },
    "refill": {
        1: ("draws 1", "", "With no cards, you draw one when your turn comes."),
        5: ("draws 5", "refill 5", "With no cards, you draw five when your turn comes."),
    },
    "ranks": {
        13: ("all 13", "", "The whole deck of 52 cards."),
        9: ("short deck", "short deck", "Only the 36 cards from two to ten: a shorter game."),
    },
    "ending": {
        "books": ("at the last book", "", "Play goes on until every book is made."),
        "out": ("when one is out", "first out ends", "Lay your last cards, and the game ends."),
    },
    "after_refill": {
        "ask": ("ask", "", "An empty hand draws, and then asks."),
        "pass": ("turn passes", "refill ends turn", "An empty hand draws, and the turn passes."),
    },
}


def describe_preset(preset: Preset) -> str:
    """Describe a preset in one line, for the menu of games."""
    rules = preset.rules
    if not isinstance(rules, Rules):
        from gofish_tui.literature.words.rulebook import SHORT_DESCRIPTION

        return SHORT_DESCRIPTION
    if preset is CHILDREN:
        return "Pictures, a short deck, pairs and gentle bots. It needs no reading."
    if "ranks" in rules.house_rules:
        return "Classic with the twos to tens, for a shorter game."
    if rules.books_to_win:
        return f"Ask or draw, one a turn. First to {_describe_books_to_win(rules)} wins."
    if rules.joker_bonus:
        return "Pairs, with jokers and bonus points."
    return f"Collect {number_in_words(rules.book_size)} of a kind. Most books wins."


def game_summary(rules: GameRules, target: int | None = None, deck: Deck = "standard") -> str:
    """Return a short title for a set-up, such as "Classic · first to 20 · pairs"."""
    title = rules.title
    house = [HOUSE_RULE_TEXTS[key][value][1] for key, value in rules.house_rules.items()]
    if is_for_children(rules, deck):
        title = CHILDREN.title
        house = []
    return " · ".join([title, *([describe_target(rules, target)] if target else []), *house])


def describe_target(rules: GameRules, target: int) -> str:
    unit = "" if rules.match_score_unit == "points" else " deal" if target == 1 else " deals"
    return f"first to {target}{unit}"


def rulebook(
    rules: GameRules, target: int | None = None, deck: Deck = "standard"
) -> list[RulebookSection]:
    if not isinstance(rules, Rules):
        # Imported late, so that a game of Go Fish starts sooner.
        from gofish_tui.literature.words.rulebook import rulebook as literature_rulebook

        return literature_rulebook(target)
    creatures = listed([f"{rank_label(rank)} {CREATURES[rank].name}" for rank in rules.ranks])
    return [
        *(
            [("The picture deck", [f"Each rank is a creature: {creatures}."])]
            if deck == "pictures"
            else []
        ),
        ("The aim", _aim_section(rules, target)),
        ("On your turn", _turn_section(rules)),
        ("If you run out of cards", _empty_hand_section(rules)),
        ("The deal", _deal_section(rules)),
        ("Small print", _small_print_section(rules)),
    ]


def _describe_books_to_win(rules: Rules) -> str:
    return f"{number_in_words(rules.books_to_win or 0)} {book_name(rules)}s"


def _aim_section(rules: Rules, target: int | None) -> list[str]:
    book = book_name(rules)
    size = number_in_words(rules.book_size)
    lines = [
        f"{size.capitalize()} cards of one rank, like {size} nines, make a {book}."
        " It goes on the table at once."
    ]
    if rules.books_to_win:
        lines.append(f"The first player with {_describe_books_to_win(rules)} wins.")
    elif rules.joker_bonus:
        lines.append(
            f"A {book} scores 1. The two jokers score {1 + rules.joker_bonus}. Your second {book}"
            f" of the same rank scores {1 + rules.repeat_bonus}."
        )
        lines.append("When every card is paired, the most points wins.")
    elif rules.ending == "out":
        lines.append(
            f"The game ends as soon as anyone lays a {book} that leaves them with no cards, and the"
            f" most {book}s wins. Giving away your last card does not end it."
        )
    else:
        lines.append(f"When all {rules.total_books} {book}s are made, the most {book}s wins.")
    if target:
        counts = "Points add up" if rules.match_score_unit == "points" else "Deals won add up"
        lines.append(
            f"This is a match. {counts}, and it ends after the deal in which someone reaches"
            f" {target}. The highest total wins; a tie at the top plays another deal."
        )
    return lines


def _turn_section(rules: Rules) -> list[str]:
    ask = "Ask one player for a rank that you hold. They must give you all they have of it."
    if rules.ask_or_draw:
        return [
            "Do one thing: ask, or draw a card from the pond.",
            ask,
            "Then the turn passes left, whatever happened. A miss draws nothing.",
            "When the pond is empty, you can only ask.",
            "The fourth card of a triple is dead. You keep it, and nobody can ask for it.",
        ]
    luck = {
        "book": f"If you draw the last card of the {book_name(rules)} you asked for, show it and"
        " go again. Any other card ends your turn, even one that makes a different book.",
        "match": "If you draw the rank you asked for, show it and go again. Any other card ends"
        f" your turn, even one that makes a {book_name(rules)}.",
        "never": "That ends your turn, whatever you draw.",
    }
    return [
        ask,
        "If you get any, ask again: anyone, for anything you hold.",
        "If not, they say “Go fish!” and you draw a card from the pond, if it has any.",
        luck[rules.lucky_draw],
        HOUSE_RULE_TEXTS["next_turn"][rules.next_turn][2],
    ]


def _empty_hand_section(rules: Rules) -> list[str]:
    if not rules.refill:
        return ["You get no free cards. All you can do is draw."]
    cards = (
        "one card"
        if rules.refill == 1
        else f"{number_in_words(rules.refill)} cards, or what is left,"
    )
    if rules.refill_at_once:
        lines = [
            f"Draw {cards} at once, even when it is not your turn. The asker's turn goes on.",
            "If one ask empties both hands, the player who was asked draws first.",
        ]
    else:
        # If an empty hand ends the game, nobody ever needs to refill one in the middle of a turn.
        mid_turn = ", even in the middle of it" if rules.ending == "books" else ""
        lines = [
            f"Draw {cards} when it is your turn{mid_turn}. Nobody draws out of turn.",
            "Then your turn passes left with no ask, even if you had earned another."
            if rules.after_refill == "pass"
            else "If nobody else has cards after that, your turn passes with no ask.",
        ]
    if rules.refill >= rules.book_size and rules.ending == "books":
        lines.append(f"If those cards all go into {book_name(rules)}s, draw again.")
    return [*lines, "With no cards and no pond, you are out until the game ends."]


def _deal_section(rules: Rules) -> list[str]:
    most = max(rules.hand_sizes)
    fewest = min(rules.hand_sizes)
    each = f"Everyone gets {number_in_words(most)} cards"
    if fewest != most:
        players = rules.hand_sizes.index(fewest) + 2
        each += f", or {number_in_words(fewest)} with {number_in_words(players)} or more players"
    jokers = " Jokers sit this out." if rules.jokers else ""
    highest = plural(rules.ranks[rules.rank_count - 1])
    return [
        f"{rules.title} is for 2 to {rules.max_players} players.{_deck_note(rules)}",
        f"Everyone turns up a card and the lowest deals; {highest} are high. Those tied for lowest"
        f" draw again.{jokers} After that the deal moves left each time.",
        f"The player on the dealer's right cuts. {each}. The rest are the pond.",
        "The player on the dealer's left goes first.",
    ]


def _deck_note(rules: Rules) -> str:
    if rules.jokers:
        return " The deck has two jokers, and you can ask for them."
    if "ranks" in rules.house_rules:
        return f" The deck is the {len(rules.deck)} cards from two to {rank_name(rules.ranks[-1])}."
    return ""


def _small_print_section(rules: Rules) -> list[str]:
    book = book_name(rules)
    return [
        f"A {book} in the cards you are dealt is laid at once, with no new cards in its place.",
        f"A card you draw is secret, unless it goes into a {book} or earns another ask.",
        "A player with no cards cannot be asked. A player who cannot move is passed over.",
        "Players tied for the top score share the win.",
    ]
