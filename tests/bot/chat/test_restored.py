"""What players are sent when a backup of their game has been restored."""

from bot.umpire.service.restoring import take_up_restored
from tests.bot.chat.test_private_uploads import AMBUSH, SECRET
from tests.bot.club import labels, text_of


async def test_a_restored_lobby_starts_with_each_sides_secret_orders(club):
    await club.slash(club.alice, "game new", file=AMBUSH)
    await club.slash(club.alice, "game join", side="Red")
    await club.slash(club.bob, "game join", side="Blue")
    await take_up_restored(club.env.bot.umpire.db.path, 1000 << 22, "")
    await club.slash(club.alice, "game start")
    assert SECRET in text_of(club.dms(club.alice)[-1])
    await club.turn()
    assert SECRET not in text_of(club.dms(club.alice)[-1])


async def test_a_restored_game_can_still_be_opened_and_watched_in_a_browser(club):
    await club.spar()
    await take_up_restored(club.env.bot.umpire.db.path, 1000 << 22, "https://chart.example.org")
    await club.restart()
    (briefing,) = (one for one in club.dms(club.alice) if "restored a backup" in text_of(one))
    (board,) = club.posted("restored a backup")
    assert "Open chart" in labels(briefing)
    assert "https://chart.example.org/watch/" in text_of(board)
