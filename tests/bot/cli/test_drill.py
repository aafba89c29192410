import re

from tests.bot.cli.terminal import weathergage


def test_a_drill_remembers_the_last_that_was_finished(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.chart.draw", lambda scene: repr(scene).encode())

    def drill(seed, typed):
        return weathergage("drill", "--out", tmp_path, "--seed", seed, typed=typed).out

    first = drill("1", "far\n" + "3000\n" * 10)
    assert "is not a range" in first and "last drill" not in first
    assert "style='splash'" in (tmp_path / "drill.png").read_text()
    assert "typically" not in drill("2", "9000\nquit\n")
    error = re.search(r"typically out by (\S+%)", first)[1]
    for _ in range(2):  # the same ranges again are the same drill
        assert f"last drill you were out by {error}" in drill("3", "9000\n" * 10)
