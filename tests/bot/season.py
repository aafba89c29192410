"""What members do in challenges and leagues, on the simulated server."""

import re

from simcord.builders import ChannelHandle

from tests.bot.club import labels, text_of


def channel_of(club, channel_id):
    return ChannelHandle(club.env, club.guild, club.env.backend.get_channel(channel_id))


def offering(club, label, channel=None):
    """The newest post with this button."""
    return next(one for one in reversed(club.posts(channel)) if label in labels(one))


def open_games(club):
    """Each open game's channel, with the user on each side."""
    found = {}
    for channel, side, user in club.rows(
        "SELECT channel_id, side, user_id FROM games JOIN seats ON game = id WHERE status != 'ended' ORDER BY id"
    ):
        found.setdefault(channel, {})[side] = user
    return found


async def challenge(club, who=None, accepter=None, **options):
    """Have a challenge made and accepted, and give the channel of its game."""
    before = open_games(club)
    assert "is posted" in await club.says(who or club.alice, "club challenge", **options)
    assert "have accepted" in text_of(
        await club.press(accepter or club.bob, offering(club, "Accept"), "Accept")
    )
    (place,) = open_games(club).keys() - before.keys()
    return channel_of(club, place)


async def resign(club, who, channel=None):
    await club.press(who, (await club.slash(who, "game resign", channel)).response, "Resign")


async def forget(club, who):
    asked = await club.press(who, (await club.slash(who, "privacy")).response, "Forget me")
    assert "forgotten" in text_of(await club.press(who, asked.response, "Yes, forget me"))


async def league(club, entrants, organiser=None, **options):
    organiser = organiser or entrants[0]
    options = {"name": "Winter", "scenario": "enterprise-halcyon"} | options
    assert "is open" in await club.says(organiser, "league new", **options)
    for one in entrants:
        assert "You are in" in await club.says(one, "league join")
    assert "has begun" in await club.says(organiser, "league start")


async def play_turns(club, place, people, turns=1):
    """Have the players of the game in a place say `ready`, each through `/orders` there."""
    channel = channel_of(club, place)
    for _ in range(turns):
        for one in people:
            if one.id in open_games(club).get(place, {}).values():
                briefing = (await club.slash(one, "orders", channel)).response
                if "Ready" in labels(briefing):
                    await club.press(one, briefing, "Ready")


async def play_round(club, people, turns=1):
    """Play a little of every open game. Then whoever is later among `people` resigns."""
    for place, seats in open_games(club).items():
        await play_turns(club, place, people, turns)
        await resign(club, [one for one in people if one.id in seats.values()][-1], channel_of(club, place))


async def confirm(club, who, command, label="Go ahead", channel=None, **options):
    """Give a command that asks first, and go on. Return the question and the answer."""
    asked = await club.slash(who, command, channel, **options)
    question = text_of(asked)
    return question, text_of(await club.press(who, asked.response, label))


async def leave(club, who, channel=None):
    assert "have left" in (await confirm(club, who, "league leave", "Leave the league", channel))[1]


def members(club, number):
    return [club.alice, club.bob, *(club.member(f"member{n}") for n in range(2, number))]


async def ladder(club, who=None, **options):
    """Each user on the ladder, with his rating and record."""
    shown = await club.says(who or club.bob, "club ladder", **options)
    found = re.findall(r"<@(\d+)> \*\*(-?\d+)\*\* \((\S+)\)", shown)
    return {int(user): (int(points), record) for user, points, record in found}
