"""The benchmark's tour must keep up with the bot, so it is taken here in small battles, with no pictures."""

from rules.scenario.catalogue import built_in
from scripts.benchmark.answers import everything, stopwatch
from scripts.benchmark.lines import two_lines
from scripts.benchmark.stages import Stage
from scripts.benchmark.tour import Tour


async def test_the_tour_uses_every_command_and_button_and_none_is_refused(tmp_path):
    duel, squadrons = (Stage(name, built_in(name), name) for name in ("twin-frigates", "line-ahead"))
    async with stopwatch(tmp_path / "club.sqlite3", pictures=False) as watch:
        await Tour(watch, duel).whole()
        for stage, parts in (
            (squadrons, ("team", "table")),
            (Stage("cruisers", two_lines("pratt", 4, lasting=True)), ("battle", "table")),
        ):
            tour = Tour(watch, stage)
            for part in parts:
                await tour.take(getattr(tour, part))
        assert everything(watch) - {wait.what for wait in watch.waits} == set()
