"""A doubtful message is answered with buttons, which do nothing until pressed."""

from tests.bot.club import labels, text_of


async def test_a_slip_is_offered_on_a_button_that_outlives_a_restart(club):
    await club.spar()
    question = await club.dm(club.alice, "starbrad 2, ready")
    assert labels(question) == ["starboard 2; ready"]
    assert club.saved() == [] and not club.rows("SELECT * FROM seats WHERE ready AND user_id")
    await club.restart()
    assert "You are ready" in text_of(await club.press(club.alice, question, "starboard 2; ready"))
    assert club.saved() == [("Alert", "now", "starboard 2")]


async def test_a_likely_order_is_never_taken_for_a_later_turn(club):
    await club.spar()
    question = await club.dm(club.alice, "port 1 or starboard 1")
    assert labels(question) == ["port 1", "starboard 1"]
    await club.turn(club.alice, club.bob)
    assert "earlier turn" in text_of(await club.press(club.alice, question, "port 1"))
    assert club.saved() == []


async def test_asking_whether_he_is_ready_changes_nothing(club):
    await club.spar()
    assert "No, you are not ready" in text_of(await club.dm(club.alice, "ready?"))
    await club.dm(club.alice, "I'm done")
    assert "Yes, you are ready" in text_of(await club.dm(club.alice, "ready?"))


async def test_surrender_asks_first(club):
    await club.spar()
    question = await club.dm(club.alice, "surrender")
    assert club.rows("SELECT status FROM games") == [("running",)]
    await club.press(club.alice, question, "Resign")
    assert club.rows("SELECT status FROM games") == [("ended",)]


async def test_an_order_that_is_only_out_of_range_in_one_game_is_not_played_in_the_other(club):
    await club.spar()
    other = club.guild.create_text_channel("other")
    await club.open("cruiser-duel", {"Blue": club.alice, "Red": None}, other)
    assert "Which game" in text_of(await club.dm(club.alice, "turn left 45, ready"))
    assert club.saved() == [] and not club.reports(other)
    assert labels(await club.dm(club.alice, "spead 25")) == ["speed 25"]
    await club.dm(club.alice, "turn left 45, fire at Corsair")
    assert ("Vigilant", "now", "port 45") in club.saved()


async def test_a_slip_in_a_form_is_offered_too(club):
    await club.spar()
    form = await club.press(club.alice, club.dms(club.alice)[0], "Type orders")
    await club.submit(club.alice, form, "porrrt 1")
    assert labels(club.dms(club.alice)[0]) == ["port 1", "Menus"] and club.saved() == []
