import discord
import pytest

from bot.club.display import standings
from storage import leagues
from tests.bot.club import text_of
from tests.bot.season import channel_of, forget, league, leave, members, offering, open_games, play_round


async def test_a_league_of_nine_runs_to_its_champion(club):
    people = members(club, 9)
    dropout, forgotten = people[7], people[4]
    await league(club, people, organiser=club.member("secretary"), deadline="7 days")
    for week in range(1, 10):
        assert f"Round {week} of 9" in await club.says(club.bob, "league table")
        if week == 3:
            await leave(club, dropout)
        if week == 5:
            await forget(club, forgotten)
        if week in (2, 6):
            await club.restart(hours=1)
        await club.wait(days=5)
        await play_round(club, people)
        await club.wait(days=2)

    assert not open_games(club) and len(club.posted(f"{club.alice.mention} is the champion")) == 1
    table = await club.says(club.bob, "league table")
    assert f"1. {club.alice.mention} **12** (6–0–0)\n2. {club.bob.mention} **10** (5–0–1)" in table
    assert table.count("withdrawn") == 2 and "a former member" in table and forgotten.mention not in table
    assert club.rows("SELECT how = 'bye', count(*) FROM fixtures WHERE state = 'done' GROUP BY 1") == [
        (0, 36),
        (1, 9),
    ]
    games = club.rows("SELECT count(*), count(DISTINCT fixture), count(DISTINCT channel_id) FROM games")[0]
    assert set(games) == {len(club.channel.threads)}
    assert not club.rows("SELECT 1 FROM members WHERE user_id = ?", forgotten.id)
    picture = club.posted("is the champion")[0].components[0].items[0]
    assert picture.description.startswith("The table of Winter. Champion: alice. alice 12; bob 10")


async def test_a_knockout_gives_byes_replays_a_draw_and_names_its_champion(club):
    people = members(club, 5)
    await league(club, people, format="knockout")
    assert (await club.says(club.bob, "league table")).count("has a bye") == 3
    ((place, seats),) = open_games(club).items()
    for one in people:
        if one.id in seats.values():
            await club.slash(one, "game draw", channel_of(club, place))
    assert open_games(club) == {place: dict(zip(seats, reversed(seats.values()), strict=True))}
    for _ in range(3):
        await play_round(club, people)
    assert club.posted(f"{club.alice.mention} is the champion") and not open_games(club)


@pytest.mark.parametrize("withdraws_in_time", [True, False])
async def test_the_bracket_marks_whoever_really_went_on_from_a_tie(club, withdraws_in_time):
    people = members(club, 4)
    await league(club, people, format="knockout")
    place, seats = next(iter(open_games(club).items()))
    draw = club.rows("SELECT user_id FROM entrants JOIN members ON id = member ORDER BY lot")
    earlier, later = (one for (user,) in draw for one in people if one.id == user and user in seats.values())
    for one in (earlier, later) * 2:
        await club.slash(one, "game draw", channel_of(club, place))
    if not withdraws_in_time:
        await play_round(club, people)
    await leave(club, earlier)
    if withdraws_in_time:
        await play_round(club, people)

    shown = await club.env.bot.umpire.db.read(lambda db: standings.standings(db, leagues.find(db, 1)))
    tones = {name: tone for tone, heading, name in shown.figure.rows if heading == "Semi-finals"}
    finalists = {name for _, heading, name in shown.figure.rows if heading == "Final"}
    assert {name for name, tone in tones.items() if tone == "won"} == finalists
    assert (later if withdraws_in_time else earlier).mention in finalists


async def test_one_who_has_left_the_server_is_withdrawn_and_gets_no_seat(club):
    await club.slash(club.alice, "league new", name="Winter", scenario="enterprise-halcyon")
    for one in (club.alice, club.bob):
        await club.press(one, offering(club, "Join"), "Join")
    club.guild.remove_member(club.bob)
    await club.slash(club.alice, "league start")
    assert club.posted("has left the server") and club.posted("no champion") and not club.dms(club.bob)


async def test_a_neutral_organiser_enters_a_result_which_ends_the_game_unrated(club):
    carol = club.member("carol")
    await league(club, [club.alice, club.bob], organiser=carol)
    assert "Only its organiser" in await club.says(
        club.bob, "league result", winner=club.bob, loser=club.alice
    )
    assert "have no game" in await club.says(carol, "league result", winner=carol, loser=club.alice)
    await club.slash(carol, "league result", winner=club.bob, loser=club.alice)
    assert club.posted(f"enter that in round 1 {club.bob.mention} beats") and not open_games(club)
    assert club.posted(f"{club.bob.mention} is the champion") and "Nobody" in await club.says(
        carol, "club ladder"
    )


async def test_an_organiser_who_plays_gains_nothing_by_it(club):
    manager = club.guild.create_role("Commodore", permissions=discord.Permissions(manage_guild=True))
    chief, carol = club.member("chief", roles=[manager]), club.member("carol")
    await league(club, [chief, club.alice, club.bob, carol])
    rivals = next(place for place, seats in open_games(club).items() if chief.id not in seats.values())
    assert "Only the referee" in await club.says(chief, "referee pause", channel_of(club, rivals))
    for winner, loser in ((chief, club.alice), (club.bob, carol)):
        assert "needs the consent" in await club.says(chief, "league result", winner=winner, loser=loser)
        asked = offering(club, "Agree")
        assert "were asked" in text_of(await club.press(winner, asked, "Agree"))
        await club.press(loser, asked, "Agree" if loser is carol else "Decline")
        assert "settled" in text_of(await club.press(loser, asked, "Agree"))
    assert club.rows("SELECT count(*) FROM fixtures WHERE how = 'entered'") == [(1,)]
    assert "is done" in await club.says(chief, "league result", winner=club.bob, loser=chief)
    assert "only a moderator who is not" in await club.says(chief, "league cancel")


@pytest.mark.faults
async def test_one_leagues_trouble_stays_there(club):
    await club.slash(club.alice, "league new", name="Spoilt", scenario="enterprise-halcyon", deadline="1h")
    club.rows("UPDATE scenarios SET document = '{'")
    for one in (club.alice, club.bob):
        await club.slash(one, "league join")
    await club.slash(club.alice, "league start")
    assert not open_games(club)
    assert "is open" in await club.says(club.bob, "league new", name="Sound", scenario="shannon-chesapeake")
    assert "more than one" in await club.says(club.bob, "league join")
    for one in (club.alice, club.bob):
        await club.slash(one, "league join", name="sound")
    await club.slash(club.bob, "league start", name="Sound")
    await club.wait(minutes=2)
    assert len(open_games(club)) == 1


async def test_a_league_has_limits_and_can_be_cancelled_or_lapse(club):
    new = {"scenario": "enterprise-halcyon"}
    assert "needs a deadline" in await club.says(club.alice, "league new", name="A", deadline="none", **new)
    assert "at most 50" in await club.says(club.alice, "league new", name="A" * 51, **new)
    for name in ("@everyone", "B", "C"):
        await club.slash(club.alice, "league new", name=name, **new)
    assert not club.posted("@everyone") and "already has" in await club.says(
        club.bob, "league new", name="b", **new
    )
    assert "may organise 3" in await club.says(club.alice, "league new", name="D", **new)
    assert "needs two" in await club.says(club.alice, "league start", name="B")
    await club.press(
        club.alice, (await club.slash(club.alice, "league cancel", name="B")).response, "Cancel the league"
    )
    await club.wait(days=30)
    assert len(club.posted("has lapsed")) == 2 and not club.rows("SELECT * FROM members")


async def test_a_servers_club_is_deleted_with_its_games(club):
    await league(club, [club.alice, club.bob])
    club.rows("INSERT INTO departures VALUES (?, 0)", club.guild.id)
    await club.wait(minutes=1)
    assert not any(
        club.rows(f"SELECT * FROM {one}") for one in ("members", "parts", "leagues", "fixtures", "scenarios")
    )


async def test_a_league_whose_channel_is_deleted_can_still_be_left_and_cancelled(club):
    carol, deck = club.member("carol"), club.guild.create_text_channel("deck")
    await league(club, members(club, 4), organiser=carol)
    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    assert "no league" in await club.says(club.member("dan"), "league table", deck)
    await leave(club, club.bob, deck)
    await club.press(carol, (await club.slash(carol, "league cancel", deck)).response, "Cancel the league")
    assert not club.rows("SELECT * FROM leagues")
