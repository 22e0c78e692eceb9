from dataclasses import replace

import pytest

from gofish_tui.literature.coach import Hint, hint, memory, review
from gofish_tui.literature.engine import LITERATURE, SEATS, SETS, Ask, Claim, Fault, Pass, read_move
from gofish_tui.literature.words.coaching import explain_hint, tell_memory, tell_review
from gofish_tui.literature.words.move_log import headline, move_log
from gofish_tui.literature.words.phrases import Voice, card_label, card_name, set_label, set_name
from gofish_tui.literature.words.rulebook import rulebook
from gofish_tui.literature.words.tips import TIP_WIDTH, TIPS, tip_for_position, watching_tip
from tests.literature.support import NAMES, dealt, finished, play, turns

ANN = Voice(NAMES, 0)
TAKEN = ("3:7C", "4:QC", "1:KC", "0:2C", "0:7D")


def test_every_card_and_set_has_a_name_of_its_own():
    for name in (card_label, card_name):
        assert len(set(map(name, LITERATURE.deck))) == 54
    for name in (set_label, set_name):
        assert len(set(map(name, SETS))) == 9


def test_the_log_tells_asks_and_claims():
    game = dealt("1:7C", "claim:2C:000000", "claim:2D:002444", "1:*R", "0:JC")
    assert [line.text for line in move_log(game.view(0), ANN, [((0, "KS"), (5, "2D"))])] == [
        "Flo drew lowest, and so dealt.",
        "Flo dealt nine each; Ed cut.",
        "You asked Bo for 7♣ and got it.",
        "You claimed the low clubs: all six with you. Right! Your team has its first set.",
        "You claimed the low diamonds: 2♦ and 3♦ with you; 4♦ with Cy; 5♦, 6♦ and 7♦ with Ed."
        " Wrong: Bo had 3♦; Di had 5♦; Flo had 7♦. The other team has its first set.",
        "You asked Bo for the red joker. No. Over to Bo.",
        "Bo asked you for J♣. No. Over to you.",
    ]


def test_line_mode_speaks_the_cards_and_a_watcher_hears_names():
    view = dealt("1:7C", "claim:2C:000022").view(None)
    assert [line.text for line in move_log(view, Voice(NAMES, None, spoken=True))[1:]] == [
        "Ann asked Bo for the seven of clubs and got it.",
        "Ann claimed the low clubs: the two, three, four and five of clubs with Ann; the six and"
        " seven of clubs with Cy. Wrong: Ann had the six and seven of clubs. Bo's team has its"
        " first set.",
    ]


def test_the_log_only_grows_and_every_event_has_a_headline():
    for seed in range(6):
        view = finished(seed, "careless").view(seed)
        voice = Voice(NAMES, seed)
        lines = move_log(view, voice)
        assert move_log(view.at(30), voice) == lines[:30]
        assert [line.start for line in lines if line.mover is not None] == view.decisions
        assert all(NAMES[seed] not in line.text for line in lines)
        assert all(len(headline(event, voice)) <= 48 for event in view.history)
        assert (lines[-1].text == "Your team wins!") == (seed in view.winners)


def test_the_score_is_told_from_the_listeners_side():
    assert ANN.score((1, 3) * 3) == "The other team leads 3 to 1."
    assert Voice(NAMES, 3).score((1, 3) * 3) == "Your team leads 3 to 1."
    assert ANN.score((2, 2) * 3) == "The teams are level at 2 each."


@pytest.mark.parametrize(
    ("move", "refusal"),
    [
        ("1:3D", ""),
        ("2:3D", "Cy is on your team: ask an opponent"),
        ("1:2D", "You hold 2♦ yourself"),
        ("1:KS", "You hold none of the high spades, so you cannot ask for one"),
        ("1:7C", "The low clubs have been claimed"),
        ("claim:2D:000001", "A claim can name only your own team"),
        ("pass:2", "You can pass only when a claim leaves you with no cards"),
    ],
)
def test_a_refusal_says_why(move, refusal):
    view = dealt("1:7C", "claim:2C:000000").view(0)
    assert ANN.refusal(view, read_move(move)) == refusal


def test_every_fault_has_words_without_seat_numbers():
    faults = set()
    for seed in range(8):
        for game in play(seed, ["careless"]):
            view = game.view(game.turn or 0)
            for seat in range(7):
                for move in (Ask(seat, "KS"), Pass(seat), Claim("9S", (seat,) * 6)):
                    words = Voice(NAMES, view.seat).refusal(view, move)
                    assert bool(words) == bool(view.fault(move))
                    assert not any(map(str.isdigit, words))
                    faults.add(view.fault(move))
    assert faults == {None, *Fault}


def test_a_hint_gives_the_move_and_the_reason():
    view = dealt("1:7C").view(0)
    assert (
        explain_hint(hint(view), view, ANN) == "Claim the low clubs: it must be all six with you."
    )
    view = dealt(*TAKEN, "1:2C").view(0)
    assert explain_hint(hint(view), view, ANN) == (
        "Ask Bo for 7♣: by the asks so far and the hand sizes, nobody else can have it."
    )
    view = dealt(*TAKEN, "1:7C").view(0)
    assert explain_hint(hint(view), view, ANN) == (
        "Ask Bo for 2♣: Bo took it three moves ago, and still has it."
    )


def test_a_hint_that_may_miss_gives_its_chance():
    view = dealt("3:7C", "0:QC").view(0)
    advice = Hint(Ask(1, "7C"), "last card", chance=0.26)
    assert explain_hint(advice, view, ANN) == (
        "Ask Bo for 7♣: your team has the other five low clubs. Chance: about 25%."
    )
    assert explain_hint(replace(advice, chance=0.999), view, ANN).endswith("about 95%.")


def test_the_review_in_words():
    view = dealt(*TAKEN, "3:7C", "0:QC", "1:2C", "1:7C", "1:4D").view(0)
    assert tell_review(review(view), view, ANN) == [
        "Ann: 2 of 5 asks hit. 2 sure cards missed, 1 ask that had to fail and 1 sure claim"
        " missed.",
        "Move 6. Asking Di for 7♣ had to fail: Di did not have it on move 1, and it had not moved.",
        "Move 6. Sure cards were there to take: Bo had to have 2♣ and 7♣.",
        "Move 10. The low clubs were there to claim: all six with you.",
    ]


def test_the_memory_in_words():
    sets = memory(dealt("1:3D", "1:4D", "0:AC").view(0))
    assert [tell_memory(each, ANN) for each in sets[1:3]] == [
        "High clubs: 9♣ with you; A♣ not with Bo; 10♣, J♣, Q♣ and K♣ with anyone else."
        " Bo has at least one of those not placed.",
        "Low diamonds: 2♦ and 3♦ with you; 4♦ not with Bo; 5♦, 6♦ and 7♦ with anyone else.",
    ]


def test_the_rulebook_names_the_match_and_the_variants_that_are_not_offered():
    text = " ".join(line for _, lines in rulebook(3) for line in lines)
    assert "win 3 deals" in text and "48 cards" in text and "out of turn" in text


def test_tips_fit_a_phone_and_give_away_nothing_without_the_coach():
    tips = {*TIPS, *(watching_tip(finished(1, "hard").view(0).at(n)) for n in range(20))}
    for view, _, _ in turns(range(12), "careless", "careful", "careful"):
        tips.add(tip_for_position(view, may_coach=True) or "")
        assert "Your team has" not in (tip_for_position(view, may_coach=False) or "")
    assert any("Your team has" in tip for tip in tips)
    assert max(map(len, tips)) <= TIP_WIDTH
    assert [tip_for_position(dealt("1:7C").view(seat), may_coach=False) for seat in SEATS[:2]] == [
        "You hold all the low clubs. Claim them!",
        None,
    ]
