from gofish_tui.model.events import ClockRanLow, DealBegan, PrivateNoticeGiven, TableNoticeGiven


def test_events_of_different_types_differ():
    assert DealBegan() != ClockRanLow()
    assert PrivateNoticeGiven("Your turn") != TableNoticeGiven("Your turn")
    assert DealBegan() == DealBegan()
    assert DealBegan()
