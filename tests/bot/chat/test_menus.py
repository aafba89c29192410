from tests.bot.club import components, labels, menu, sparring, text_of


def latest(club, who):
    return club.dms(who)[-1]


def selects(message):
    return [part for part in components(message) if hasattr(part, "options")]


async def test_help_leads_to_a_first_turn_in_three_presses(club):
    guide = (await club.slash(club.alice, "help")).response
    briefing = (await club.press(club.alice, guide, "Play the computer")).response
    assert briefing.ephemeral and briefing.attachments
    helm = selects(briefing)[0]
    await club.choose(club.alice, briefing, helm.placeholder, helm.options[1].value)
    assert "**Turn 2**" in text_of(await club.press(club.alice, briefing, "Ready"))
    assert "Continue practice" in labels((await club.alice.user.slash("help")).response)
    await club.open()
    assert "Orders in Yardarm" in await club.says(club.alice, "help")


async def test_a_menu_updates_the_briefing_in_place_and_survives_a_restart(club):
    await club.open()
    before = latest(club, club.alice)
    await club.restart()
    await club.choose(club.alice, before, "Helm", "port 2")
    (after,) = club.dms(club.alice)
    assert "`port 2`" in text_of(after) and club.saved() == [("Enterprise", "now", "port 2")]
    assert len(after.attachments) == 1 and after.attachments[0].id != before.attachments[0].id
    assert "tack" not in [option.value for option in menu(after, "Helm").options]  # she is running

    await club.press(club.alice, after, "Ready")
    await club.press(club.alice, latest(club, club.alice), "Not ready")
    await club.press(club.alice, latest(club, club.alice), "Clear")
    assert club.saved() == [] and "Ready" in labels(latest(club, club.alice))


async def test_orders_can_be_typed_into_a_form_and_a_mistake_leaves_the_menus(club):
    await club.open()
    briefing = latest(club, club.alice)
    refused = await club.submit(club.alice, await club.press(club.alice, briefing, "Type orders"), "dive 2")
    assert "Not understood" in text_of(refused) and selects(club.dms(club.alice)[0])
    await club.submit(club.alice, await club.press(club.alice, briefing, "Type orders"), "port 2\nhold fire")
    assert len(club.saved()) == 2


async def test_every_ship_of_a_large_command_can_be_reached(club):
    ships = [f"Gunboat {number}" for number in range(1, 31)]
    await club.open(seats={"Red": club.alice, "Blue": None}, file=sparring(Red=ships, Blue=["Badger"]))
    for label in ("Gunboat 23 and more…", "Gunboat 30"):
        options = {option.label: option.value for option in menu(latest(club, club.alice), "Ship:").options}
        await club.choose(club.alice, latest(club, club.alice), "Ship:", options[label])
    await club.choose(club.alice, latest(club, club.alice), "Helm", "port 1")
    await club.press(club.alice, latest(club, club.alice), "Next ship")
    await club.choose(club.alice, latest(club, club.alice), "Helm", "port 2")
    assert club.saved() == [("Gunboat 1", "now", "port 2"), ("Gunboat 30", "now", "port 1")]


async def test_de_gre_is_placed_and_sailed_without_typing(club):
    await club.open("squadrons", {"Red": club.alice, "Blue": None})
    for turn in range(2):
        for row in range(1, len(selects(latest(club, club.alice)))):
            select = selects(latest(club, club.alice))[row]
            result = await club.choose(
                club.alice, latest(club, club.alice), select.placeholder, select.options[-1].value
            )
            assert not result.followups  # no refusal
        assert club.saved()
        await club.press(club.alice, latest(club, club.alice), "Ready")
        assert len(club.reports()) == turn + 1


async def test_pratts_figures_go_into_a_form_that_survives_a_cancel_a_typo_and_a_restart(club):
    await club.open("cruiser-duel", {"Blue": club.alice, "Red": None})
    briefing = latest(club, club.alice)
    guns, option = next(
        (select, option)
        for select in selects(briefing)
        for option in select.options
        if option.value.startswith("?") and "Corsair" in option.label
    )
    assert not (await club.choose(club.alice, briefing, guns.placeholder, option.value)).modal
    briefing, button = latest(club, club.alice), f"Fill in: {option.label}"
    assert (await club.press(club.alice, briefing, button)).modal  # and cancelled
    typo = await club.submit(club.alice, await club.press(club.alice, briefing, button), "14,5oo")
    assert typo.followups and not club.saved()
    shown = await club.press(club.alice, briefing, button)
    await club.restart()
    await club.submit(club.alice, shown, "14,500, 15000")
    ((_, _, order),) = club.saved()
    assert order.startswith("fire at Corsair 14500 15000")
