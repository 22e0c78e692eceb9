from gofish_tui.model.events import Advised, Announced, ClockRanLow, DealBegan


def test_events_of_different_types_differ():
    assert DealBegan() != ClockRanLow()
    assert Advised("Your turn") != Announced("Your turn")
    assert DealBegan() == DealBegan()
    assert DealBegan()
