"""The names of the sea creatures that stand for the ranks in the picture deck."""

from typing import NamedTuple

from gofish_tui.engine import JOKER, Rank


class Creature(NamedTuple):
    name: str
    plural: str


#: The creature for each rank. The short deck uses the first nine, so those are the most familiar.
#: No two names start with the same two letters.
CREATURES: dict[Rank, Creature] = {
    "2": Creature("crab", "crabs"),
    "3": Creature("whale", "whales"),
    "4": Creature("starfish", "starfish"),
    "5": Creature("octopus", "octopuses"),
    "6": Creature("seahorse", "seahorses"),
    "7": Creature("snail", "snails"),
    "8": Creature("shell", "shells"),
    "9": Creature("goldfish", "goldfish"),
    "T": Creature("eel", "eels"),
    "J": Creature("lobster", "lobsters"),
    "Q": Creature("gull", "gulls"),
    "K": Creature("walrus", "walruses"),
    "A": Creature("urchin", "urchins"),
    JOKER: Creature("mermaid", "mermaids"),
}
