"""Arrange a `Message`'s menus and buttons in Discord's rows. Long menus are split, and many are paged."""

from itertools import accumulate

from bot.umpire.model.messages import Button, Menu, Message

MOST_OPTIONS = 25
_MENUS_A_PAGE = 4  # a plain message's fifth row is for buttons
_ROWS, _A_ROW = 5, 5  # in a plain message
_A_PHONE_ROW = 3  # more buttons than this wrap raggedly, and a layout has rows to spare
_IN_A_LAYOUT = 36  # of its 40 components, rows included; the rest are its picture, text and files

Row = Menu | list[Button]


def rows_of(message: Message, *, layout: bool) -> list[Row]:
    """Put each menu of the reader's page in a row of its own, and then the buttons."""
    menus, buttons = _page_of(message)
    if layout:
        rows: list[Row] = [*menus, *_in_rows(buttons, _A_PHONE_ROW)]
        sizes = accumulate(2 if isinstance(row, Menu) else 1 + len(row) for row in rows)
        return [row for row, size in zip(rows, sizes, strict=True) if size <= _IN_A_LAYOUT]
    room = (_ROWS - len(menus)) * _A_ROW
    if len(buttons) > room and (bookmark := message.bookmark):
        # A press brings the same page back as a layout, which has room for them all.
        buttons = [*buttons[: room - 1], Button("More buttons", bookmark.at(bookmark.page))]
    rows = [*menus, *_in_rows(buttons, _A_ROW)]
    return rows[:_ROWS]


def _in_rows(buttons: list[Button], across: int) -> list[list[Button]]:
    return [buttons[start : start + across] for start in range(0, len(buttons), across)]


def _page_of(message: Message) -> tuple[list[Menu], list[Button]]:
    pickers = [_around(menu, menu.current) for menu in message.menus if menu.current is not None]
    parts = [part for menu in message.menus if menu.current is None for part in _in_parts(menu)]
    room, buttons = _MENUS_A_PAGE - len(pickers), list(message.buttons)
    if message.bookmark and len(parts) > room:
        pages = [parts[start : start + room] for start in range(0, len(parts), room)]
        number = message.bookmark.page % len(pages)
        parts = pages[number]
        ready = (at for at, button in enumerate(buttons, 1) if button.action.verb in ("ready", "unready"))
        buttons.insert(next(ready, 0), Button("More orders", message.bookmark.at((number + 1) % len(pages))))
    return [*pickers, *parts], buttons


def _in_parts(menu: Menu) -> list[Menu]:
    starts = range(0, len(menu.options), MOST_OPTIONS)
    if len(starts) == 1:
        return [menu]
    return [
        menu._replace(
            label=f"{menu.label} ({number} of {len(starts)})",
            action=menu.action._replace(detail=f"{menu.action.detail}.{number}"),  # no two ids may be alike
            options=menu.options[start : start + MOST_OPTIONS],
        )
        for number, start in enumerate(starts, 1)
    ]


def _around(menu: Menu, current: int) -> Menu:
    """Show the part of a long list that is picked from, with the option before and after as ways to the rest."""
    size = MOST_OPTIONS - 2
    start = current // size * size
    options = [
        option if start <= at < start + size else option._replace(label=f"{option.label} and more…")
        for at, option in enumerate(menu.options)
        if start - 1 <= at <= start + size
    ]
    return menu._replace(options=options, most=min(menu.most, len(options)))
