"""Describes hands, teams and scores in sentences."""

from gofish_tui.cardplay.match import Match
from gofish_tui.cardplay.phrases import counted, listed
from gofish_tui.literature.engine import View, cards_of, opponents_of, team_of

from .phrases import Voice, capitalise_first, set_name


def tell_hand(view: View, voice: Voice) -> str:
    """Describe the player's hand, with a line for each set."""
    if view.seat is None:
        return "You are watching, and see no hands."
    lines = [f"You hold {counted(len(view.hand), 'card') if view.hand else 'no cards'}."]
    for card_set in view.held_sets:
        held = [card for card in cards_of(card_set) if card in view.hand]
        cards = "all six" if len(held) == len(cards_of(card_set)) else voice.cards(held)
        lines.append(f"{capitalise_first(set_name(card_set))}: {cards}.")
    return "\n".join(lines)


def tell_table(view: View, voice: Voice) -> str:
    """Give the sizes of the other hands, team by team, and then the score."""
    lines = []
    for team in _teams(view):
        sizes = [
            f"{voice.names[seat]} has {view.hand_sizes[seat] or 'none'}"
            for seat in team_of(team)
            if seat != view.seat
        ]
        lines.append(f"{voice.team(team, capital=True)}: {listed(sizes)}.")
    return " ".join([*lines, voice.score(view.scores) if view.claims else ""]).strip()


def tell_scores(view: View, match: Match, voice: Voice) -> list[str]:
    lines = []
    for team in _teams(view):
        won = [set_name(claim.card_set) for claim in view.claims if team in claim.won_by]
        which = f", the {listed(won)}" if won else ""
        lines.append(f"{voice.team(team, capital=True)}: {counted(len(won), 'set')}{which}.")
    if match.target:
        totals = ", ".join(f"{voice.team(team)} {match.totals[team]}" for team in _teams(view))
        played = counted(len(match.deals), "deal")
        lines.append(f"Match to {match.target}, after {played}: {totals}.")
    return lines


def _teams(view: View) -> tuple[int, int]:
    """Return one seat from each team, with the viewer's team first."""
    return view.seat or 0, opponents_of(view.seat or 0)[0]
