"""Playing one turn of a battle: movement, fire, boarding, damage, withdrawal and the wind."""

from collections.abc import Sequence

from rules.core.mooring import Grounding, after_moves, cut_cables
from rules.core.state import strike as strike_side
from rules.core.victory import Standing, escapes, judge
from rules.core.view import still_fighting
from rules.dice.rolls import Dice
from rules.sea.compass import POINT, nearest_point
from rules.sea.edge import TURNS_TO_WITHDRAW, runs_away
from rules.sea.wind import shift_wind
from rules.yardarm.mechanics import boarding, weather
from rules.yardarm.mechanics.damage import company_of
from rules.yardarm.mechanics.manoeuvres import Manoeuvres
from rules.yardarm.mechanics.movement import attitude_of, side_of_wind
from rules.yardarm.mechanics.opening import floated_off, with_arrivals
from rules.yardarm.mechanics.reckoning import Reckoning
from rules.yardarm.mechanics.view import enemies_by_side, waters_of
from rules.yardarm.model.events import Broadside, Leaving, NoShot
from rules.yardarm.model.orders import NO_ORDERS, YardarmOrder, by_ship
from rules.yardarm.model.scenario import YardarmScenario
from rules.yardarm.model.state import YardarmState


def standings(scenario: YardarmScenario, state: YardarmState, /) -> list[Standing]:
    found, sea = [], scenario.sea
    for ship in state.ships:
        rating = scenario.ratings[ship.name]
        loss = company_of(rating).share_lost(ship.damage)
        escaped = (
            ship.fate == "withdrawn" and sea is not None and escapes(scenario, ship.name, sea.box, ship.at)
        )
        found.append(Standing(ship.name, rating.side, ship.fate, rating.defense.factor, loss, escaped))
    return found


def resolve(
    scenario: YardarmScenario, state: YardarmState, orders: Sequence[YardarmOrder], dice: Dice, /
) -> YardarmState:
    turn = _Turn(scenario, state, orders, dice)
    turn.grapple()
    turn.sail()
    turn.fire()
    turn.board([name for name in turn.ships if turn.manoeuvres.repels(name)])
    turn.withdraw()
    turn.moor(orders)
    turn.take_damage()
    ships = boarding.cast_off(turn.ships.get(ship.name, ship) for ship in state.ships)
    after = YardarmState(
        turn=state.turn + 1, wind=state.wind, strength=state.strength, ships=ships, events=tuple(turn.events)
    )
    outcome = judge(scenario, standings(scenario, after), state.turn)
    if outcome:
        return after.model_copy(update={"outcome": outcome})
    after = with_arrivals(scenario, after)
    if scenario.weather:
        change = weather.change_strength(scenario.weather, state.strength, dice)
        after = after.model_copy(update={"strength": change.new, "events": (*after.events, change)})
    if not scenario.wind.shifts:
        return after
    faces = [points * POINT for points in scenario.tables.shifts.points]
    shift = shift_wind(state.wind * POINT, dice, faces=faces)
    return in_new_wind(scenario, after, nearest_point(shift.new)).model_copy(
        update={"events": (*after.events, shift)}
    )


def strike(scenario: YardarmScenario, state: YardarmState, side: str, /) -> YardarmState:
    return state.model_copy(update={"ships": boarding.cast_off(strike_side(scenario, state, side).ships)})


def in_new_wind(scenario: YardarmScenario, state: YardarmState, wind: int) -> YardarmState:
    """Change the wind. A ship with way on will fall off to the side on which it finds her (Y4)."""
    ships = []
    for ship in state.ships:
        had_way = attitude_of(scenario.ratings[ship.name].entry.rig, ship.heading, state.wind) != "no way"
        side = side_of_wind(ship.heading, wind, ship.falls_to) if had_way else ship.falls_to
        ships.append(ship.model_copy(update={"falls_to": side}))
    return state.model_copy(update={"wind": wind, "ships": tuple(ships)})


class _Turn(Reckoning):
    """The ships that began the turn fighting, as each step leaves them."""

    def __init__(
        self, scenario: YardarmScenario, state: YardarmState, orders: Sequence[YardarmOrder], dice: Dice
    ) -> None:
        super().__init__(scenario, still_fighting(state.ships), dice)
        self.state = state
        if loose := self._cut_free(orders):
            self.ships = still_fighting(boarding.cast_off(state.ships, loose))
        self.ships, cut = cut_cables(self.ships, orders)
        self.events += cut
        held = {
            side: {name: contact.identified for name, contact in log.held(state.turn).items()}
            for side, log in state.logs.items()
        }
        self.manoeuvres = Manoeuvres(
            scenario, self.ships, waters_of(scenario, state), state.turn, orders, held
        )

    def _cut_free(self, orders: Sequence[YardarmOrder]) -> list[str]:
        if not (table := self.scenario.boarding):
            return []
        told = by_ship(orders)
        cutting = {s.name: s for s in self.state.ships if told.get(s.name, NO_ORDERS).on_deck == "cut"}
        cuts = [
            boarding.cut_free(table, name, self.dice, sure=cutting.keys() >= set(ship.grappled))
            for name, ship in cutting.items()
            if ship.grappled
        ]
        self.events += cuts
        return [cut.ship for cut in cuts if cut.parts]

    def grapple(self) -> None:
        """Throw grapnels, the earliest first. Ships that have just been cut apart cannot close again yet."""
        table, manoeuvres = self.scenario.boarding, self.manoeuvres
        tried = {(ship.name, foe) for ship in self.state.ships for foe in ship.grappled}
        while table and (throw := manoeuvres.next_throw(tried)):
            step, ship, target = throw
            tried.add((ship, target))
            thrown = boarding.throw_grapnels(
                table, ship, target, self.dice, sure=manoeuvres.sure_of(ship, target)
            )
            self.events.append(thrown)
            if thrown.holds:
                manoeuvres.grapple(ship, target, step)

    def sail(self) -> None:
        for name in self.manoeuvres.moves:
            sailed = self.manoeuvres.sailed(name)
            self.events.append(sailed)
            x, y = sailed.track[-1]
            # Head to wind, the way that she was turning shows which side she came from.
            came_from = side_of_wind(sailed.heading, self.state.wind, -1 if sailed.turned > 0 else 1)
            grappled = tuple(sorted(self.manoeuvres.grappled[name]))
            tacking = sailed.manoeuvre == "tack" and not grappled
            falls_to = -came_from if tacking else came_from
            if sailed.manoeuvre == "lie" and not sailed.turned:
                falls_to = self.ships[name].falls_to
            self._set(
                name,
                x=x,
                y=y,
                heading=sailed.heading,
                easy=sailed.easy,
                tacking=tacking,
                falls_to=falls_to,
                grappled=grappled,
            )

    def fire(self) -> None:
        """Fire every ship's broadside. No damage applies until all have fired (C2)."""
        shots: list[Broadside | NoShot] = []
        for name in self.ships:
            aim, excuse = self.manoeuvres.shot(name)
            if excuse:
                shots.append(excuse)
            if aim:
                shots.append(broadside := self.manoeuvres.engagement.fire(name, aim, self.dice))
                self.suffer(broadside)
            charge = self.manoeuvres.charges[name]
            if self.scenario.first_broadside and aim and broadside.dice:
                self._set(name, high=charge.high, fired=True, saved_for=None)
            else:
                self._set(name, high=charge.high, saved_for=charge.saved_for)
        self.events += shots

    def moor(self, orders: Sequence[YardarmOrder]) -> None:
        """Ground, float off, anchor and weigh (C12, C13). A ship under easy sail, or adrift, strikes slowly."""
        groundings = {
            name: Grounding(ground, slowly=self.ships[name].easy or self.manoeuvres.handling[name].adrift)
            for name, ground in self.manoeuvres.struck.items()
        }
        ships, changes = after_moves(
            self.scenario, still_fighting(self.ships.values()), orders, groundings, self.dice
        )
        self.ships |= ships
        self.events += changes
        for change in changes:
            self._set(change.ship, tacking=False)
            if change.change == "floated":
                self.ships[change.ship] = floated_off(
                    self.scenario, self.ships[change.ship], self.state.wind, self.ships
                )

    def withdraw(self) -> None:
        if self.scenario.sea:
            for name in self.ships:
                if self.manoeuvres.leaves_sea(name):
                    self._set(name, fate="withdrawn")
                    self.events.append(Leaving(ship=name, turns=0, withdrawn=True))
            return
        running = set() if self.scenario.visibility else self._running_away()  # a search is no flight (C11)
        for name, ship in self.ships.items():
            if name in running:
                turns = ship.turns_away + 1
                gone = turns >= TURNS_TO_WITHDRAW
                self._set(name, turns_away=turns, fate="withdrawn" if gone else "fighting")
                self.events.append(Leaving(ship=name, turns=turns, withdrawn=gone))
            else:
                self._set(name, turns_away=0)

    def _running_away(self) -> set[str]:
        """Find those that end the turn out of range, having sailed away from the nearest enemy (C7)."""
        side_of, engagement = self.scenario.side_of, self.manoeuvres.engagement
        under_way = (name for name in self.ships if self.manoeuvres.handling[name].under_sail)
        apart = [name for name in under_way if not engagement.ends_in_range(name)]
        before = {name: self.manoeuvres.handling[name].ship.at for name in self.ships}
        enemies = enemies_by_side(self.scenario, before)
        return {
            name
            for name in apart
            if runs_away(
                before[name],
                self.ships[name].at,
                (before[enemy] for enemy in enemies[side_of[name]].nearest(before[name])),
            )
        }
