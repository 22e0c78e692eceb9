from gofish_tui.model.events import Advised, Announced, DealBegan, Hurried


def test_events_of_different_types_differ():
    assert DealBegan() != Hurried()
    assert Advised("Your turn") != Announced("Your turn")
    assert DealBegan() == DealBegan()
    assert DealBegan()
