"""The channel's account of a turn, and its working: every salvo, and the sum of each hit."""

from collections.abc import Iterator

from rules.base.text import count, escape_markdown, listed
from rules.core.mooring import HoldChanged
from rules.core.ruleset import Report
from rules.pratt.display import story
from rules.pratt.display.damage_text import condition
from rules.pratt.display.fall_of_shot import fall_of_shot
from rules.pratt.display.night import in_the_dark, named
from rules.pratt.mechanics.damage import Plate, penetration, shell_damage, thickness
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.events import (
    Damaged,
    Event,
    FlewOff,
    Hindered,
    Hit,
    Launch,
    MadeSmoke,
    Magazine,
    NoShot,
    RunEnded,
    Shoot,
    TorpedoHit,
    Withdrew,
)
from rules.pratt.model.scenario import PrattScenario
from rules.pratt.model.vocabulary import degrees, figure, points
from rules.pratt.model.warship import Battery
from rules.sea.edge import TURNS_TO_WITHDRAW

_WITHHELD = {
    "no guns": "none is left",
    "cannot bear": "no turret bears",
    "target gone": "the target is out of the fight",
    "out of range": "the range is more than they carry",
    "no torpedoes": "none is left",
    "smoke": "smoke hides the target",
    "unseen": "the target is not in sight",
    "land": "land is in the way",
    "star shell": "they fired star shell",
}


def report(view: PrattView) -> Report:
    log = [line for event in view.events for line in _told(view, event)]
    working = [*_opening(view), *log] if view.turn == 1 else [*_losses(view), *log]
    return Report(story.headline(view), story.story(view), working)


def caption(view: PrattView) -> str:
    """Give the turn's score, in bare text for the chart's subtitle."""
    if sunk := story.destroyed(view, "sunk"):
        return f"{listed(sunk, most=3)} sunk"
    if silenced := story.destroyed(view, "struck"):
        return f"{listed(silenced, most=3)} silenced"
    shells, torpedoes = story.shells_taken(view).total(), len(view.happened(TorpedoHit))
    hits = [count(number, what) for number, what in ((shells, "hit"), (torpedoes, "torpedo hit")) if number]
    return listed(hits) or ("No hits" if story.guns_fired(view) else "No gunfire")


def _opening(view: PrattView) -> Iterator[str]:
    scenario = view.scenario
    for side in scenario.side_names:
        ships = [
            f"{escape_markdown(name)} ({scenario.warships[name].points:,})"
            for name in scenario.ships_of(side)
        ]
        yield f"**{escape_markdown(side)}**: {listed(ships)}."


def _losses(view: PrattView) -> Iterator[str]:
    """Tell what became of the ships, the worst first."""
    damaged = view.happened(Damaged)
    for event in sorted(damaged, key=lambda event: (not event.sunk, -event.damage)):
        name, taken = escape_markdown(event.ship), points(event.damage)
        if event.sunk and view.known[event.ship].fate == "struck":
            yield f"**{name} is silenced.**"
        elif event.sunk:
            yield f"**{name} sinks**, after {taken} more damage." if event.damage else f"**{name} sinks.**"
        else:
            ship, whole = view.known[event.ship], view.scenario.warships[event.ship].points
            yield (
                f"**{name}** takes **{taken}**: {points(ship.damage)} of {whole:,} points lost, "
                f"{condition(view.scenario, ship)}."
            )
    for gone in view.happened(Withdrew):
        how = "leaves the sea" if gone.how != "ran" else f"has run for {TURNS_TO_WITHDRAW} turns"
        yield f"**{escape_markdown(gone.ship)} {'escapes' if gone.how == 'escape' else 'withdraws'}**: she {how}."
    if not damaged:
        yield "No damage is seen." if view.scenario.visibility else "No ship is hit."


def _told(view: PrattView, event: Event) -> list[str]:
    name = escape_markdown(event.ship)
    match event:
        case Shoot():
            return [_shoot(view, event), *_workings(view.scenario, event)]
        case NoShot():
            return [f"{name} cannot fire her {withheld(event)}."]
        case Launch():
            fan = f", spread {event.spread:g}°" if event.spread else ""
            short = (
                f" She had no more of the {event.ordered} ordered." if event.ordered > event.torpedoes else ""
            )
            launched = count(event.torpedoes, "torpedo", "torpedoes")
            return [f"**{name} launches {launched}** on {degrees(event.bearing)}{fan}.{short}"]
        case TorpedoHit():
            return [_torpedo_hit(view.scenario, event)]
        case RunEnded():
            return [f"{name}'s torpedoes of turn {event.launched} have ended their run, set {event.setting}."]
        case HoldChanged():
            return [event.told()]
        case MadeSmoke():
            return [f"{name} makes smoke."]
        case FlewOff():
            return [f"{name} launches an aircraft, to circle {named(event.target)}."]
        case Magazine():
            result = "**she blows up**" if event.explodes else "it holds"
            return [f"{name}'s {event.turret} magazine: the d6 shows **{event.roll}**, and {result}."]
        case Hindered():
            late = f"In turn {event.turn}'s move: " if event.turn < view.turn - 1 else ""
            return [late + hindrance(event)]
    return [line.text] if (line := in_the_dark(event)) else []


def withheld(event: NoShot) -> str:
    """Name the weapon that did not fire, and say why."""
    weapon = event.weapon if event.weapon == "torpedoes" else f"{event.turrets or event.weapon} guns"
    return f"{weapon}: {_WITHHELD[event.why]}"


def hindrance(event: Hindered) -> str:
    other = named(event.by)
    what = {
        "stopped": f"stopped short, so as not to ram {other}",
        "eased": f"was eased clear of {other}",
        "edge": "turned to keep off the edge of the sea",
        "land": "kept clear of the ground",
        "speed": "could not make the speed ordered, for damage or want of time",
        "helm": "could not turn as far as ordered, and turned all she could",
    }
    return f"{escape_markdown(event.ship)} {what[event.how]}."


def _shoot(view: PrattView, shoot: Shoot) -> str:
    gun = view.scenario.warships[shoot.ship].batteries[shoot.battery]
    aim = {"ship": "at", "at will": "at will on", "bearing": f"on {degrees(shoot.bearing)}, near"}[shoot.laid]
    masked = f" {shoot.turrets}" if shoot.turrets else ""
    masked += f" ({shoot.masked} masked)" if shoot.masked else ""
    true_range = "" if shoot.fell else f", range {shoot.range:,}, step {shoot.step}"
    return (
        f"**{escape_markdown(shoot.ship)}**, {shoot.guns} × {gun.calibre:g}″{masked} {aim} "
        f"{escape_markdown(shoot.target)}{true_range}: "
        f"{fall_of_shot(view.scenario, shoot)}."
    )


def _workings(scenario: PrattScenario, shoot: Shoot) -> Iterator[str]:
    """Write one line for each kind of hit, worked for the first of them, and one for each turret that is hit."""
    gun = scenario.warships[shoot.ship].batteries[shoot.battery]
    alike: dict[tuple[str, bool], list[Hit]] = {}
    for hit in (hit for hit in shoot.hits if hit.damage):  # what a hit did to a contact is not seen
        alike.setdefault((hit.ship, hit.pierced), []).append(hit)
    for hits in alike.values():
        yield _damage(scenario, shoot, gun, hits)
    told: set[tuple[str, str]] = set()
    for hit in sorted(shoot.hits, key=lambda hit: not hit.silences):
        if hit.turret and (hit.ship, hit.turret) not in told:
            told.add((hit.ship, hit.turret))
            armour = scenario.warships[hit.ship].figures.turret
            result = "**is knocked out**" if hit.silences else "holds"
            pierces = _pierces(scenario, gun, hit.range, "belt")
            yield f"{escape_markdown(hit.ship)}'s {hit.turret} turret {result}: {pierces} against {armour:g}″."


def _damage(scenario: PrattScenario, shoot: Shoot, gun: Battery, hits: list[Hit]) -> str:
    first, tables = hits[0], scenario.tables
    victim, shells = scenario.warships[first.ship], sum(hit.shells for hit in hits)
    armour = thickness(victim, first.armour)
    plate = f"No {first.armour} armour"
    if armour:
        pierces = _pierces(scenario, gun, first.range, first.armour)
        plate = f"{armour:g}″ {first.armour} {'pierced' if first.pierced else 'holds'} ({pierces})"
    factors = [str(shells), f"{figure(gun.pounds)} lb", f"{tables.shell.points_a_pound:g}"]
    factors += [] if first.pierced else [f"{tables.armour.unpierced:g}"]
    factors += ["2 (commercial)"] if victim.figures.commercial else []
    if first.damage != (plain := shell_damage(gun, victim, first.pierced, tables)):
        factors.append(f"{first.damage / plain:.3g} ({'a battery' if first.damage < plain else 'at anchor'})")
    line = f"{plate}: {' × '.join(factors)} = {points(shells * first.damage)}"
    if first.ship == shoot.target:
        return f"-# {line}"
    whose = "her own side's " if scenario.side_of[first.ship] == scenario.side_of[shoot.ship] else ""
    return f"**{count(shells, 'hit')} on {whose}{escape_markdown(first.ship)}.** {line}"


def _pierces(scenario: PrattScenario, gun: Battery, yards: int, plate: Plate) -> str:
    if scenario.withholds_ranges:
        return f"{gun.calibre:g}″ shell"  # what it pierces goes by the range
    armour = scenario.tables.armour
    near, far = armour.belt if plate == "belt" else armour.deck
    slope = f"{'+' if far >= near else '−'} {figure(abs(far - near), 4)} × {min(1, yards / gun.reach):.2f}"
    return f"{gun.calibre:g} × ({near:g} {slope}) = {penetration(gun, yards, plate, scenario.tables):.2f}″"


def _torpedo_hit(scenario: PrattScenario, hit: TorpedoHit) -> str:
    told = f"**A torpedo hits {named(hit.ship)}**"
    if hit.by:
        told += f": {escape_markdown(hit.by)}'s, of turn {hit.launched}, on {degrees(hit.bearing)}"
    if not hit.damage:
        return f"{told}."
    torpedo, victim = scenario.tables.torpedo, scenario.warships[hit.ship]
    working = f"{torpedo.points:,} + {torpedo.share:g} × {victim.points:,}"
    if victim.figures.commercial:
        working = f"({working}) × 2 (commercial)"
    return f"{told}. {working} = {points(hit.damage)}."
