"""Batteries in seats and menus, and the referee's corrections to a ship that is held fast."""

from tests.bot.club import components, menu, text_of

_GUNS = 'nation = "GB"\ntons = 900\ncrew = 200\nguns = "long"\nbroadside_lb = 10\n'
_RED = {
    "Alert": 'at = [0, 0]\nheading = "S"\nanchored = true',
    "Arrow": 'at = [0, 200]\nheading = "S"',
    "North Fort": 'at = [520, 200]\nheading = "W"\nshore = true',
    "South Fort": 'at = [520, -200]\nheading = "W"\nshore = true',
}
ROADS = "\n".join(
    [
        'rules = "yardarm"\ntitle = "Roads"\n[wind]\nfrom = "N"\n[sea]\nsize = [6000, 6000]',
        "[[land]]\noutline = [[500, 900], [1500, 900], [1500, -900], [500, -900]]",
        "[[shoals]]\ndepth = 3\noutline = [[-900, -30], [-500, -30], [-500, -400], [-900, -400]]",
        '[[sides]]\nname = "Red"',
        *(f'[[sides.ships]]\nname = "{name}"\n{_GUNS}{rest}' for name, rest in _RED.items()),
        f'[[sides]]\nname = "Blue"\n[[sides.ships]]\nname = "Badger"\n{_GUNS}at = [-700, -5]\nheading = "S"',
    ]
).encode()


async def anchorage(club, referee=None):
    await club.open(seats={"Red": club.alice, "Blue": club.bob}, referee=referee, file=("roads.toml", ROADS))


async def test_the_lobby_says_which_are_batteries(club):
    await club.slash(club.alice, "game new", file=("roads.toml", ROADS))
    offer = (await club.press(club.bob, club.posts()[0], "Join Red")).response
    ashore = [one.label for one in menu(offer, "Choose").options if "Shore battery" in one.description]
    assert ashore == ["North Fort", "South Fort"]


async def test_batteries_are_ordered_together_and_are_offered_no_helm(club):
    await anchorage(club)
    briefing = club.dms(club.alice)[-1]
    groups = {one.label: one.value for one in menu(briefing, "Ship").options}
    assert "All afloat" in groups
    await club.choose(club.alice, briefing, "Ship", groups["All ashore"])
    briefing = club.dms(club.alice)[-1]
    offered = [one.value for part in components(briefing)[1:] for one in getattr(part, "options", ())]
    assert offered and all("fire" in order for order in offered)
    await club.choose(club.alice, briefing, "Fleet orders", "fire at nearest")
    assert {ship for ship, _, _ in club.saved()} == {"North Fort", "South Fort"}


async def test_a_referee_floats_a_ship_and_lifts_an_anchor(club):
    async def adjust(what, ship, to):
        return await club.says(rita, "referee adjust", what=what, ship=ship, to=to, reason="A slip")

    async def holds():
        return {ship.name: ship.hold for ship in (await club.env.bot.umpire.load(1)).battle.state.ships}

    await anchorage(club, rita := club.member("rita"))
    assert "not aground" in await adjust("grounding", "Badger", "afloat")
    assert "aground" in text_of(await club.dm(club.bob, "port 1"))
    await club.turn()
    assert (await holds())["Badger"] in ("aground", "touched")
    assert "Done" in await adjust("grounding", "Badger", "afloat")
    assert "Done" in await adjust("anchor", "Alert", "up")
    assert (await holds())["Badger"] == (await holds())["Alert"] == "free"
