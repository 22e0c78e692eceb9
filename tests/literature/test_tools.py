import pytest

from gofish_tui.literature.bots.expert import WEIGHTS
from gofish_tui.literature.bots.features import Features
from tools.literature import measure
from tools.literature.deals import win_rate


def test_the_interval_is_wilsons():
    assert win_rate(65, 100) == "65.0% (55.3–73.6)"


def test_the_same_seed_measures_the_same_figures(capsys):
    measure.main(["strength", "--deals", "1"])
    first = capsys.readouterr().out
    measure.main(["strength", "--deals", "1"])
    assert capsys.readouterr().out == first
    assert "| expert, counter, counter | counter |" in first


def test_mixed_deals_are_counted_and_timed(capsys):
    measure.main(["mixed", "--deals", "2"])
    lines = capsys.readouterr().out.splitlines()
    assert lines[2].startswith("| 2 |") and lines[2].endswith("| 0 |")
    assert lines[-1].startswith("| expert |")


def test_the_tuner_prints_new_weights_as_the_source_has_them(capsys):
    pytest.importorskip("numpy")
    from tools.literature import tune

    tune.main(["--rounds", "1", "--deals", "3"])
    names = {"Features": Features}
    exec(capsys.readouterr().out.splitlines()[-1], names)
    assert isinstance(names["WEIGHTS"], Features) and names["WEIGHTS"] != WEIGHTS
