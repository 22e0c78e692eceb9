"""The rules of Literature, written for someone who knows only Go Fish."""

from typing import TypeAlias

Section: TypeAlias = tuple[str, list[str]]

SHORT_DESCRIPTION = "Two teams of three, exact cards and no pond. First to five sets wins."


def rulebook(target: int | None = None) -> list[Section]:
    aim = [
        "Two teams of three sit in alternate seats. The first team to win five sets wins.",
        "There are nine sets of six cards. Each suit has a low set, from 2 to 7, and a high set,"
        " from 9 to ace. The four eights and the two jokers make the ninth.",
        "All the cards are dealt, nine each. There is no pond, and you see only your own hand.",
    ]
    if target:
        aim.append(
            f"The first team to win {target} deal{'' if target == 1 else 's'} wins the match."
        )
    return [
        ("The aim", aim),
        (
            "Asking",
            [
                "Ask one opponent for one exact card. You must hold another card of its set, and"
                " not the card itself. You cannot ask a teammate.",
                "If they have it, they hand it over and you go again. If not, it is their turn.",
            ],
        ),
        (
            "Claiming",
            [
                "A set is won only by a claim, even if you hold all six. On your turn, name the set"
                " and say who on your team holds each card. You need hold none of them yourself.",
                "If all six are right, your team wins the set. If even one is wrong, the other team"
                " does. Either way the cards leave play, and you go again.",
            ],
        ),
        (
            "If you run out of cards",
            [
                "Nobody can ask you, and your team plays on without you.",
                "If your own claim empties your hand, you pass the turn to a teammate who has"
                " cards. If neither has any, it goes to the next opponent who has.",
                "When one team has no cards, the other must claim the sets that are left.",
            ],
        ),
        (
            "Playing well",
            [
                "Every ask tells the table two things: the asker holds a card of that set, and"
                " lacks the card named. That is how you learn what your teammates hold.",
                "A set that is all in your team's hands is safe, since no opponent can ask for it."
                " Wait until you know where each card is.",
            ],
        ),
        (
            "Small print",
            [
                "The lowest card deals, and the player on the dealer's left starts.",
                "Some people play with 48 cards, or allow claims out of turn. Neither is offered"
                " here.",
            ],
        ),
    ]
