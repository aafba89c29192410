"""The end of a game: who won, a short account, the replay and the seed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import chain, pairwise
from math import inf
from typing import Literal

from bot.umpire.display.board import commanders, last_story, refresh_board, ship_list
from bot.umpire.display.debriefs import send_debriefs
from bot.umpire.display.offers import ending_buttons
from bot.umpire.model.game import Game, HistoryRequest
from bot.umpire.model.messages import joined, laid_out
from rules.base.text import count, escape_markdown, listed
from rules.core.par import winner_on_par
from rules.core.scenario import Scenario
from rules.core.victory import Outcome, Standing
from rules.play.battle import Battle
from rules.play.stakes import by_number, objectives_met, result_on_par
from rules.record.model import SHORT_HASH
from storage import outbox

_FATES = {"struck": "struck", "sunk": "went down", "withdrawn": "withdrew", "fighting": "arrived"}
_MOST_TOLD = 8


def mark_ended(game: Game) -> None:
    """Drop all that only an open game keeps. This reads neither its scenario nor its state."""
    row = game.row
    row.status, row.pause, row.deadline = "ended", "", None
    row.round, row.sides_seen, row.consent_requests = row.round + 1, {}, []
    row.paused_by, row.stopped_for, row.stopped_at, row.forfeit_at = "", "", None, None
    game.stored.orders = []
    game.seats[:] = [seat for seat in game.seats if not seat.kept_for]
    game.extra_writes.append(partial(outbox.drop_held_signals, game=row.id))


def close(game: Game, announce: Callable[[], None]) -> None:
    """End the game, and post its account. `announce` posts what ended it, which comes before the account."""
    mark_ended(game)
    refresh_board(game)
    announce()
    if game.row.position is not None:
        game.history_request = HistoryRequest(0, game.turn - 1, partial(_post_account, game))


def cut_short(game: Game, news: str, act: Literal["end", "draw"] = "end", *, lapsed: bool = False) -> None:
    """End a lobby, or a game that has not been fought out, with any `news` of why."""
    if game.under_way:
        details = {"lapsed": 1} if lapsed else {}
        game.record(act, details, game.battle.after_act(act, details))
    close(game, lambda: game.post(news) if news else None)


def forfeit(game: Game, losers: Sequence[str], news: str) -> None:
    """End a game of two sides that one of them forfeits, or both."""
    details = {"forfeit": next((side for side in game.scenario.side_names if side not in losers), "")}
    game.record("end", details, game.battle.after_act("end", details))
    close(game, lambda: game.post(news))


def _post_account(game: Game, past: Sequence[Battle]) -> None:
    outcome = game.battle.state.outcome
    assert outcome is not None
    course = ((battle.state.turn - 1, battle.standings()) for battle in chain(past, [game.battle]))
    if game.practice:  # before the account, so that its buttons come last
        send_debriefs(game, past)
    footer = _footer(game)
    on_par = result_on_par(game.scenario, outcome)
    lines = [_victors(game, outcome), *objectives_met(game.battle), on_par]
    if outcome.hid:
        lines.append(f"{escape_markdown(outcome.hid)} was ahead, but a side that hides cannot win (C11).")
    if game.scenario.visibility:
        lines.append(_sightings(game.scenario, chain(past, [game.battle])))
    lines += _account(course, game.battle, outcome)
    lines += _history(game.scenario, game.battle.standings())
    heading = "Practice ended" if game.practice and outcome.reason == "referee" else verdict(outcome)
    message = laid_out(f"## {heading}", lines, f"\n{footer}", file="account.txt", sheet=True)
    replay = game.chart().model_copy(update={"kind": "replay"})
    parts = {"picture": replay, "buttons": ending_buttons(game)}
    game.post(message.model_copy(update=parts))
    if game.practice:
        return
    news = (
        f"**{escape_markdown(game.scenario.title)}** is over. {verdict(outcome)}. {_victors(game, outcome)}"
    )
    fought = any(entry.act == "turn" for entry in game.entries)
    for user_id, side in {seat.user_id: seat.side for seat in game.seats}.items():
        story = last_story(game, side) if fought else ""
        game.tell(user_id, joined(news.strip(), on_par, story, f"The replay is in {game.place}."))
    send_debriefs(game, past)


def _footer(game: Game) -> str:
    seed = f"-# The seed was `{game.row.seed}` and the seal is `{game.row.seal[:SHORT_HASH]}`."
    if game.at_terminal:
        return seed
    if game.practice:
        return "-# `/help` offers the other games. To play a friend, use `/game new` in a channel."
    return f"{seed} `/game record` gives the file that `weathergage verify` checks."


def _victors(game: Game, outcome: Outcome) -> str:
    seats = [seat for seat in game.seats if seat.side == outcome.winner]
    if game.practice and any(seat.user_id for seat in seats):
        return "The victory is yours."
    told = [f"The victory goes to {commanders(seats)}."] if seats else []
    if (better := winner_on_par(game.scenario.par, outcome)) not in (None, outcome.winner):
        told.append(f"On par it goes to {commanders(seat for seat in game.seats if seat.side == better)}.")
    return " ".join(told)


def verdict(outcome: Outcome) -> str:
    how = {
        "last afloat": "",
        "all lost": ", with no ship left fighting",
        "turn limit": " at the turn limit",
        "objective": " on objectives",
        "morale": ", the enemy having lost his nerve",
        "resignation": " by resignation",
        "agreement": " by agreement",
        "forfeit": " by forfeit",
    }
    if outcome.reason == "forfeit" and not outcome.winner:
        return "Both sides forfeit"
    if outcome.reason == "lapse":
        return "Lapsed, with no winner"
    if outcome.reason == "referee":
        return "Ended by the referee, with no winner"
    if not (winner := outcome.winner):
        return f"A draw{how[outcome.reason]}"
    return f"{escape_markdown(winner)} {by_number(winner, 'wins', 'win')}{how[outcome.reason]}"


def _sightings(scenario: Scenario, course: Iterable[Battle]) -> str:
    """Tell when each side first had an enemy in sight, and which ships it never identified."""
    first: dict[str, int] = {}
    unknown = {side: scenario.side_of.keys() - scenario.ships_of(side) for side in scenario.side_names}
    for battle in course:
        for side in scenario.side_names:
            for contact in battle.state.logs[side].contacts:
                first.setdefault(side, contact.found)
                unknown[side] -= {contact.ship} if contact.identified else set()
    told = []
    for side in sorted(scenario.side_names, key=lambda side: first.get(side, inf)):
        did = f"first sighted the enemy on turn {first[side]}" if side in first else "never found the enemy"
        if side in first and unknown[side]:
            did += f", and never identified {listed(map(escape_markdown, sorted(unknown[side])), 'or', 4)}"
        told.append(f"{escape_markdown(side)} {did}.")
    return " ".join(told)


def _account(course: Iterable[tuple[int, list[Standing]]], last: Battle, outcome: Outcome) -> list[str]:
    hurt: dict[int, float] = {}
    endings: dict[tuple[int, str], list[str]] = {}
    for (_, before), (turn, after) in pairwise(course):
        earlier = {ship.name: ship for ship in before}
        if damage := sum(ship.strength * (ship.loss - earlier[ship.name].loss) for ship in after):
            hurt[turn] = damage
        for ship in after:
            if ship.fate != earlier[ship.name].fate:
                fate = "escaped" if ship.escaped else _FATES.get(ship.fate, ship.fate)
                # She arrives as the next turn opens.
                endings.setdefault((turn + 1 if fate == "arrived" else turn, fate), []).append(ship.name)
    turns, ships = last.state.turn - 1, last.standings()
    story = [f"The action lasted {count(max(turns, 0), 'turn')}."]
    if len(hurt) > 1:
        story.append(
            f"Fire first told on turn {min(hurt)}, and was heaviest on turn {max(hurt, key=hurt.__getitem__)}."
        )
    told = [f"{ship_list(names, 4)} {fate} on turn {turn}." for (turn, fate), names in endings.items()]
    story += told if len(told) <= _MOST_TOLD else [*told[: _MOST_TOLD - 1], "Others followed.", told[-1]]
    lines = [" ".join(story)]
    # A total loss has been told already.
    losses = {ship.name: ship.loss for ship in sorted(ships, key=_by_side) if 0.005 <= ship.loss < 1}
    if losses and len(ships) <= _MOST_TOLD:
        lines.append(f"{_losses(losses)}.")
    if outcome.lost and (outcome.reason == "turn limit" or len(ships) > _MOST_TOLD):
        # To a tenth, since the result may turn on it.
        lines.append(f"In all, {_losses(outcome.lost, 'its', places=1)}.")
    return lines


def _by_side(ship: Standing) -> tuple[str, str]:
    return ship.side, ship.name


def _losses(shares: Mapping[str, float], whose: str = "her", places: int = 0) -> str:
    """Write a clause such as `Shannon lost 12% of her strength and Chesapeake 34%`."""
    return listed(
        f"{escape_markdown(name)} "
        + (f"{share:.{places}%}" if at else f"lost {share:.{places}%} of {whose} strength")
        for at, (name, share) in enumerate(shares.items())
    )


def _history(scenario: Scenario, ships: list[Standing]) -> list[str]:
    if scenario.history is None:
        return []
    real = scenario.history.losses
    losses = _losses(
        {ship.name: real[ship.name] for ship in sorted(ships, key=_by_side) if ship.name in real}
    )
    return [
        f"**What really happened.** {escape_markdown(scenario.history.outcome)}",
        f"On the day, {losses}." if losses else "",
    ]
