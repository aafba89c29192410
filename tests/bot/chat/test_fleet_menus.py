"""Ordering several ships from the menus, and a voyage that holds from turn to turn."""

import json

import pytest

from bot.umpire.display.menus import FORM, Page, menus_for, order_text, read_page
from tests.bot.club import labels, menu, sparring, text_of
from tests.rules.pratt.fleet import CRUISER

SHIPS = [f"Gunboat {number}" for number in range(1, 13)]


def latest(club):
    return club.dms(club.alice)[-1]


class Thumb:
    """Counts taps: one for a button, two for a menu, and one more to close a menu that takes several."""

    def __init__(self, club):
        self.club, self.taps = club, 0

    async def press(self, label):
        self.taps += 1
        await self.club.press(self.club.alice, latest(self.club), label)

    async def choose(self, words, *wanted):
        select = menu(latest(self.club), words)
        values = [next(o.value for o in select.options if o.label.startswith(label)) for label in wanted]
        self.taps += 1 + len(values) + (select.max_values > 1)
        result = await self.club.choose(self.club.alice, latest(self.club), words, *values)
        assert not result.followups, text_of(result)


def steamers():
    figures = "\n".join(f"{key} = {json.dumps(value)}".replace('":', '" =') for key, value in CRUISER.items())
    lines = ['format = 1\nrules = "pratt"\ntitle = "Steamers"']
    for side, kind, north in (("Red", "Gunboat", 0), ("Blue", "Raider", 14_000)):
        lines.append(f'[[sides]]\nname = "{side}"')
        lines += [
            f'[[sides.ships]]\nname = "{kind} {number}"\n{figures}\n'
            f"at = [{-1500 * number}, {north}]\nheading = 90\nspeed = 20"
            for number in range(1, 13)
        ]
    return "steamers.toml", "\n".join(lines).encode()


async def open_fleet(club, game):
    seats = {"Red": club.alice, "Blue": None}
    if game == "degre":
        await club.open("line-of-battle", seats)
        await club.press(club.alice, latest(club), "Ready")  # as they are placed
    else:
        await club.open(
            seats=seats, file=steamers() if game == "pratt" else sparring(Red=SHIPS, Blue=["Badger"])
        )


@pytest.mark.parametrize("game", ["yardarm", "degre", "pratt"])
async def test_twelve_ships_turn_and_engage_in_ten_taps(club, game):
    await open_fleet(club, game)
    thumb, reports = Thumb(club), len(club.reports())
    await thumb.choose("Ship:", "All")
    await thumb.choose("Turn in succession", "Starboard")
    await thumb.choose("Fleet orders", "Fire at the nearest")
    saved = club.saved()
    assert len({ship for ship, _, order in saved if order.startswith("fire")}) == 12
    assert sum(order.startswith("follow") for _, _, order in saved) == 11
    await thumb.press("Ready")
    assert len(club.reports()) == reports + 1 and thumb.taps <= 10


@pytest.mark.parametrize("game", ["yardarm", "degre", "pratt"])
async def test_every_fleet_order_is_taken(club, game):
    await open_fleet(club, game)
    thumb = Thumb(club)
    await thumb.choose("Ship:", "All")
    for option in menu(latest(club), "Fleet orders").options[:6]:
        await thumb.choose("Fleet orders", option.label)
    await thumb.choose("together", "Starboard" if game != "degre" else "")


async def test_a_division_and_a_ship_can_be_picked_together(club):
    await open_fleet(club, "degre")
    thumb = Thumb(club)
    await thumb.choose("Ship:", "scouts", "Orion")
    await club.restart()
    await thumb.choose("Fleet orders", "Concentrate on")
    assert {ship for ship, _, _ in club.saved()} == {"Orion", "Latona", "Phoebe", "Unicorn", "Kite"}
    await thumb.choose("Ship:", "van")
    await thumb.choose("Fleet orders", "Form line")
    assert {ship for ship, _, order in club.saved() if "follow" in order} == {
        "Agincourt",
        "Bellona",
        "Centurion",
    }


async def test_a_voyage_holds_until_she_is_there_and_then_she_says_so(club):
    await club.open(seats={"Red": club.alice, "Blue": club.bob}, file=sparring())
    await club.dm(club.alice, "go to 200 west 300 south")
    for _ in range(8):
        await club.turn(club.alice, club.bob)
        if not club.saved():
            break
        assert club.saved() == [("Alert", "queued", "go to 200 west 300 south")]
    assert len(club.reports()) > 1 and not club.saved()
    assert "**Arrived:** Alert is at 200 west 300 south." in text_of(latest(club))


async def test_a_voyage_from_the_menus_ends_at_another_helm_order(club):
    await club.open(seats={"Red": club.alice, "Blue": club.bob}, file=sparring())
    await Thumb(club).choose("Steer by", "Go to")
    assert "Fill in: Go to…" in labels(latest(club))
    await club.submit(club.alice, await club.press(club.alice, latest(club), "Fill in: Go to…"), "-2000, 0")
    await club.turn(club.alice, club.bob)
    assert club.saved() == [("Alert", "queued", "go to 2000 west 0 north")]
    await club.dm(club.alice, "steady")
    await club.turn(club.alice, club.bob)
    assert not club.saved()


@pytest.mark.parametrize(
    ("scenario", "side", "enemy"),
    [
        ("three-a-side", "Britain", "United States"),
        ("line-ahead", "Red", "Blue"),
        ("cruisers-by-eye", "Blue", "Red"),
    ],
)
async def test_no_choice_for_all_the_ships_is_refused(club, scenario, side, enemy):
    await club.open(scenario, {side: club.alice, enemy: None})
    for _ in range(3):
        game = await club.env.bot.umpire.load(club.rows("SELECT id FROM games")[0][0])
        (seat,) = game.seats_of(club.alice.id)
        page = read_page(menus_for(game, seat, [], Page()).menus[0].options[0].value)
        for one in menus_for(game, seat, [], page).menus[1:]:
            for option in one.options:
                if not option.value.startswith(FORM):
                    assert game.battle.orders_from(side, order_text(game, seat, page, option.value))
        await club.turn(club.alice)
