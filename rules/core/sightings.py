"""What the lookouts have to tell at night or in fog (C11), to a side, to the channel, and to a newcomer."""

from collections.abc import Callable, Iterator, Sequence

from rules.base.text import count, escape_markdown, listed
from rules.core.knowledge import Report
from rules.core.story import ALWAYS, ASIDE, FATE, FIRE, HARM, StoryLine, ships_do
from rules.core.view import AnyView
from rules.sea.compass import point_in_words, roughly
from rules.sea.geometry import bearing_to

Where = Callable[[str, str], str]  # how an enemy lies from one of the side's ships
_MOST_TOLD = 3  # contacts in a line of a briefing
_WARNING = 3  # turns before the range changes


def size_told(contact: Report) -> str:
    return "a large ship" if contact.large else "a small ship"


def _reach(view: AnyView, reach: float) -> str:
    return count(int(reach), view.scenario.unit)


def _murk(view: AnyView) -> str:
    return "the fog" if view.scenario.visibility.kind == "fog" else "the dark"


def _visibility(view: AnyView) -> str:
    """Write `Night: a ship is seen at 5,000 yards`."""
    visibility = view.scenario.visibility
    return f"{visibility.kind.title()}: a ship is seen at {_reach(view, visibility.range_in(view.turn))}"


def _weather(view: AnyView) -> Iterator[StoryLine]:
    """Tell how far one sees as the battle opens, and when that changes or soon will."""
    visibility = view.scenario.visibility
    now, before = visibility.range_in(view.turn), visibility.range_in(view.turn - 1)
    if view.turn <= 1:
        yield StoryLine(f"{_visibility(view)}.", FATE + 0.6)
    elif now != before:
        change = {
            "night": ("The dark deepens", "The light grows"),
            "fog": ("The fog thickens", "The fog thins"),
        }
        yield StoryLine(
            f"**{change[visibility.kind][now > before]}.** A ship is seen at {_reach(view, now)}.", ALWAYS
        )
    for coming in [one for one in visibility.changes if 0 < one.turn - view.turn <= _WARNING][:1]:
        yield StoryLine(f"From turn {coming.turn} a ship is seen at {_reach(view, coming.range)}.", FIRE)


def _just_lost(view: AnyView) -> list[Report]:
    return [mark for mark in view.marks.values() if mark.seen == view.turn - 1]


def _placed(view: AnyView, contact: Report, ships: Sequence[str], where: Where) -> str:
    """Write `Contact B, a large ship, 4 squares to port`, from the nearest of a captain's ships."""
    name = escape_markdown(contact.name)
    told = name if contact.identified else f"{name}, {size_told(contact)}"
    if not ships or contact.name not in view.enemies.places:
        return told
    lookout = view.index(ships).nearest(view.place(contact.name))[0]
    whose = f" (from {escape_markdown(lookout)})" if len(ships) > 1 else ""
    return f"{told}, {where(lookout, contact.name)}{whose}"


def _news(title: str, long: Sequence[str], short: Sequence[str]) -> Iterator[StoryLine]:
    if long:
        more = f"; and {len(long) - _MOST_TOLD} more" if long[_MOST_TOLD:] else ""
        brief = listed(map(escape_markdown, short), most=_MOST_TOLD)
        yield StoryLine(
            f"**{title}:** {'; '.join(long[:_MOST_TOLD])}{more}.", ALWAYS, f"**{title}:** {brief}."
        )


def _last_place(view: AnyView, mark: Report) -> str:
    if view.is_measured or not view.own:
        return f" at {view.spelled(mark.at)}" if view.is_measured else ""
    return f" to the {roughly(bearing_to(view.charted(next(iter(view.own))), mark.at))}"


def _gunfire(view: AnyView) -> Iterator[StoryLine]:
    heard = [
        f"to the {point_in_words(one.bearing)} of {escape_markdown(one.heard_by)}" for one in view.gunfire
    ]
    if heard:
        yield StoryLine(f"**Gunfire** {listed(heard, most=_MOST_TOLD)}.", ALWAYS, f"**Gunfire** {heard[0]}.")


def lookouts_news(view: AnyView, ships: Sequence[str], where: Where) -> Iterator[StoryLine]:
    """Open the briefing of the captain of these fighting ships: what was sighted, identified, lost or heard."""
    held = [contact for contact in view.sighted if contact.held]
    fresh = [contact for contact in held if contact.found == view.turn]
    named = [contact for contact in held if contact.found < view.turn == contact.named]
    lost = _just_lost(view)
    for title, contacts, told in (
        ("Sighted", fresh, lambda one: _placed(view, one, ships, where)),
        ("Identified", named, lambda one: f"{one.label} is {escape_markdown(one.name)}"),
        (
            "Lost from sight",
            lost,
            lambda one: f"{escape_markdown(one.name)}, last seen{_last_place(view, one)}",
        ),
    ):
        yield from _news(title, list(map(told, contacts)), [contact.name for contact in contacts])
    yield from _gunfire(view)
    if not (view.enemies.places or lost):
        latest = max(view.marks.values(), key=lambda mark: mark.seen, default=None)
        last = f" {_mark_told(view, latest)}" if latest else ""
        yield StoryLine(f"No enemy is in sight.{last}", FATE + 0.6, "No enemy is in sight.")
    yield from _weather(view)
    yield from _hiding(view)


def _hiding(view: AnyView) -> Iterator[StoryLine]:
    """Warn a side that has long seen nothing, while there is still time to turn back."""
    scenario, last = view.scenario, max((contact.seen for contact in view.sighted), default=0)
    turns = scenario.sight_table.hiding_turns
    if not view.enemies.places and last + turns <= scenario.turn_limit + 1 <= view.turn + turns:
        yield StoryLine("Time is short, and a side that keeps away cannot win at the turn limit (C11).", HARM)


def _mark_told(view: AnyView, mark: Report) -> str:
    who = escape_markdown(mark.name) + ("" if mark.identified else f", {size_told(mark)},")
    return f"{who} was last seen in turn {mark.seen}{_last_place(view, mark)}."


def sight_in_words(view: AnyView) -> str:
    """Put the picture's circles of sight into words."""
    scenario = view.scenario
    reach, table = scenario.visibility.range_in(view.turn), scenario.sight_table
    fire = "seen" if scenario.visibility.kind == "night" else "heard"
    return (
        f"{_visibility(view)}, and identified at {_reach(view, reach * table.identifies)}. "
        f"Her fire is {fire} at {_reach(view, reach * table.gunfire)}."
    )


def contacts_in_words(view: AnyView, ships: Sequence[str], where: Where) -> Iterator[str]:
    """List every contact that is not identified, every mark, and the ships that have never been identified."""
    for name, contact in view.unidentified.items():
        if name in view.enemies.places:
            at = f", at {view.spelled(view.charted(name))}" if view.is_measured else ""
            yield f"Not identified: {_placed(view, contact, ships, where)}{at}."
    yield from (_mark_told(view, mark) for mark in view.marks.values())
    met = {contact.name for contact in view.sighted}
    if never := [name for name, ship in view.known.items() if ship.fate == "unseen" and name not in met]:
        yield f"Yet to be identified: {listed(map(escape_markdown, never))}."


def channel_headline(view: AnyView) -> str:
    """Head a turn of which the channel saw no fighting. It never says that there was none."""
    if met := [one.name for one in view.sighted if one.named == view.turn and one.name in view.fighting]:
        return f"{ships_do(met, 'loom')} out of {_murk(view)}"
    if lost := [mark.name for mark in _just_lost(view)]:
        return f"{ships_do(lost, 'fade')} into {_murk(view)}"
    if view.fighting:
        return f"Close quarters in {_murk(view)}"
    if view.in_touch:
        return f"Shapes in {_murk(view)}"
    return f"Into {_murk(view)}" if view.turn <= 1 else f"Somewhere in {_murk(view)}"


def channel_news(view: AnyView) -> Iterator[StoryLine]:
    """Tell the channel what every side knows of the search."""
    yield from _weather(view)
    if view.turn <= 1:
        yield StoryLine(
            "-# This channel sees only ships that both sides have made out. The replay shows all.", FIRE
        )
    if met := [one.name for one in view.sighted if one.held and one.named == view.turn]:
        yield StoryLine(f"**Now in plain sight:** {listed(map(escape_markdown, met), most=6)}.", FATE + 0.6)
    if lost := [mark.name for mark in _just_lost(view)]:
        yield StoryLine(f"**Gone from plain sight:** {listed(map(escape_markdown, lost), most=6)}.", FATE)
    if view.turn <= 1 or view.outcome:
        return
    if not view.fighting:
        yield StoryLine(_search_told(view), FATE)
    elif unseen := sum(ship.fate == "unseen" for ship in view.known.values()):
        yield StoryLine(f"-# {count(unseen, 'ship is', 'ships are')} out of this channel's sight.", ASIDE)


def _search_told(view: AnyView) -> str:
    left = f"{count(view.scenario.turn_limit - view.turn + 1, 'turn remains', 'turns remain')}."
    if view.in_touch:
        return f"The lookouts of both sides have a ship in sight, too dim to name. {left}"
    if last := max((contact.seen for contact in view.sighted), default=0):
        return f"No ship has been in plain sight since turn {last}. What each side knows, it keeps to itself. {left}"
    return f"No ship has yet been in plain sight. What each side knows, it keeps to itself. {left}"


def sight_lesson(view: AnyView) -> str:
    """Teach each rule of sight in the turn in which it first matters, or give "" in any other."""
    first, table = next(iter(view.sighted), None), view.scenario.sight_table
    if first and first.found == view.turn and not first.identified:
        return (
            f"**A contact.** You know only her place and size. Name her so: `close with {first.label}`. "
            "Guns do worse until she is near enough to be identified."
        )
    if first and first.named == view.turn:
        how = (
            "the flash shows you"
            if view.scenario.visibility.kind == "night"
            else "the sound gives your bearing"
        )
        return f"**Firing gives you away:** {how} {table.gunfire:g} times as far as you can see. `hold fire` hides you."
    if view.marks and len(_just_lost(view)) == len(view.marks):
        return (
            "**A lost contact** leaves a mark where she was last seen. She has moved since, so steer for where she "
            "was going. If you find her again, she will have a new label."
        )
    if view.turn == 1:
        return (
            f"**Find the enemy.** Your ships share what they see in {_murk(view)}, and the chart shows how far that "
            "is. `go to` a place sends a ship to search it. Keeping away until the turn limit cannot win."
        )
    return ""
