"""A game's turn as its players would report it, had they played it with models."""

from rules.core.tabletop import TableAction

TOTALS = {"damage", "points", "speed_lost", "helm_lost", "high_damage", "grappled", "hull", "silenced"}


def totals(ships):
    return {
        ship.name: ship.model_dump(include=TOTALS) | {"lost": ship.fate in ("struck", "sunk")}
        for ship in ships
    }


def actions_in(state):
    """Only what is measured or chosen goes in, and nothing that was rolled."""
    melees = [event for event in state.events if event.kind == "melee"]
    actions = [action for event in state.events for action in _actions(event, state)]
    if melees:
        first = max(melees, key=lambda melee: melee.repelling)
        step = ("fight", "fight-repel", "fight-repel-both")[sum(melee.repelling for melee in melees)]
        actions.append(TableAction(ship=first.ship, target=first.target, boarding=step))
    return actions


def _marks(**said):
    return tuple(mark for mark, given in said.items() if given)


def _actions(event, state):
    both = "-both" if getattr(event, "die", 1) is None else ""
    if event.kind == "grapple":
        yield TableAction(ship=event.ship, target=event.target, boarding=f"grapple{both}")
    elif event.kind == "cut":
        (other,) = (ship.name for ship in state.ships if ship.name != event.ship)
        yield TableAction(ship=event.ship, target=other, boarding=f"cut{both}")
    elif event.kind == "broadside" and hasattr(event, "yards"):
        lee = (event.heel > 1) != event.high
        marks = _marks(
            half=event.half,
            rake=event.rake,
            high=event.high,
            easy_sail=event.high and event.exposure == 1,
            leeward=event.heel != 1 and lee,
            windward=event.heel != 1 and not lee,
        )
        yield TableAction(ship=event.ship, target=event.target, range=str(event.yards), marks=marks)
    elif event.kind == "broadside":
        marks = _marks(half=not event.full, rake=event.rake, in_line=event.in_line)
        yield TableAction(ship=event.ship, target=event.target, range=str(event.range), marks=marks)
    elif event.kind == "torpedo hit":
        yield TableAction(ship=event.by, target=event.ship, hits=1, marks=("torpedo",))
    elif event.kind == "shoot":
        for hit in event.hits:
            yield TableAction(
                ship=event.ship,
                target=hit.ship,
                range=str(hit.range),
                hits=hit.shells,
                marks=_marks(deck=hit.armour == "deck", secondary=event.battery == "secondary"),
                turrets=(hit.turret,) if hit.turret else (),
            )
