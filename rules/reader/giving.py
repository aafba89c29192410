"""Handing a plain order to the ships that it is for, with whatever it takes from orders before it."""

from collections.abc import Sequence

from rules.base.errors import Ambiguous, Forbidden
from rules.base.text import code, escape_markdown, quote
from rules.orders.clause import Clause, Cursor, clause_of
from rules.orders.names import spoken
from rules.orders.order import Order
from rules.orders.words import is_number, words_of
from rules.reader.commands import When
from rules.reader.context import Context, Told
from rules.reader.draft import Draft
from rules.reader.manoeuvres import enemies_in, figures_at_end, for_ship, made_definite, name_words
from rules.reader.vocabulary import vocabulary_of

_WE = frozenset({"we", "lets", "us", "courses", "headings"})  # these speak for the whole fleet


class Giving:
    def __init__(self, draft: Draft, ships: list[str], context: Context) -> None:
        self.draft, self.ships, self.context, self.doubts = draft, ships, context, draft.doubts
        self.amends = vocabulary_of(draft.ruleset.name).amends
        self.correction = ""  # a `no wait`, as typed, until the order that it brings in
        self.excepted = False  # whether the ships in hand came after a `but`
        self.one_by_one = False  # whether the ships in hand were each named
        self.enemies: list[str] = []  # all that the message names
        self._said: list[tuple[When, list[str], Clause]] = []

    def give(self, when: When, addressed: list[str] | None, clause: Clause) -> None:
        ships = addressed or self._addressees(clause)
        tail = figures_at_end(clause.words)
        if self.one_by_one and "and" in tail and 1 < len(ships) == sum(map(is_number, tail)):
            clause = Clause(clause.text, (*clause.words, "respectively"))
        if self.excepted:
            self._except(when, ships, clause)
        clause = self._with_verb(ships, clause)
        unmatched = self.correction and self.draft.has_orders and not self.draft.make_way(when, ships, clause)
        if unmatched and self.doubts.settle(self._what_stands(), [True, False]):
            self.draft.retract()
        self.correction = ""
        self._said.append((when, ships, clause))
        kind = self.amends.get("0" if is_number(clause.words[0]) else clause.words[0])
        if kind and not enemies_in(self.draft.view, clause.words):
            self._give_range(when, ships, clause, kind)
        else:
            self.draft.add(when, ships, clause)

    def _except(self, when: When, ships: list[str], clause: Clause) -> None:
        """`all fire but Ajax port 2` does not say whether Ajax fires, as an order in place of that one would."""
        self.excepted = False
        included = self._said and not set(ships).isdisjoint(self._said[-1][1])
        if included and not self.draft.make_way(when, ships, clause):
            error = Ambiguous(f"{quote(clause.text)}: as well as the order before, or in place of it?")
            self.doubts.settle(error, [None])

    def _with_verb(self, ships: list[str], clause: Clause) -> Clause:
        """Give a bare figure the words that other ships have just had, as in `Lion speed 27, Tiger 26`."""
        figure, *more = clause.words
        if more or not figure.isdigit() or len(figure) > 3 or not self._said:
            return clause
        others = self._said[-1][1]
        theirs = [said.words for _, to, said in self._said if to == others]
        numbers = [(words, word) for words in theirs for word in words if is_number(word)]
        if len(numbers) != 1 or not set(others).isdisjoint(ships):
            return clause
        words, number = numbers[0]
        steered = words[-2:] in (("steer", number), ("course", number))
        if len(number) > 3 or steered != (len(figure) == 3):
            return clause
        return Clause(clause.text, tuple(figure if word == number else word for word in words))

    def readdress(self, clause: Clause, ships: list[str], denied: list[str]) -> None:
        """Move the last ship's orders, of this message or else of the last, to the ship that he meant."""
        latest = [] if self._said else self.context.latest
        wrong = self._said[-1][1] if self._said else list(dict.fromkeys(one.ship for one in latest))
        orders = [(when, said) for when, to, said in self._said if to == wrong]
        orders += [(one.when, Clause(clause.text, words_of(one.spelled))) for one in latest]
        pending = self.draft.pending(wrong)
        # After `follow Ajax` it may be the leader that he corrects.
        unclear = any("follow" in said.words for _, said in orders) or (self._said and not pending)
        if unclear or len(wrong) != len(ships) or denied not in ([], wrong):
            raise self._what_stands()
        for clauses in pending:
            clauses.clear()
        self.draft.message.undo |= bool(latest)
        self._said, self.correction = [one for one in self._said if one[1] != wrong], ""
        for when, said in orders:
            self.give(when, ships, said)

    def _give_range(self, when: When, ships: list[str], clause: Clause, kind: str) -> None:
        """Give a range with no target. It is on the enemy that the message names, or else that of her saved order."""
        aimed = any(self.draft.has_clause(when, ship, kind) for ship in ships)
        if self.enemies and not aimed and clause.words[0] not in ("up", "down"):
            which = Ambiguous(f"{quote(clause.text)}: at which ship? Name her before the range.")
            enemy = self.doubts.settle(which, self.enemies) if self.enemies[1:] else self.enemies[0]
            self.draft.add(
                when, ships, Clause(clause.text, ("fire", "at", *name_words(enemy), *clause.words))
            )
            return
        saved = {told.ship: told.spelled for told in self.context.saved if told.kind == kind}
        if saved.keys().isdisjoint(ships):
            self.draft.add(when, ships, clause)
            return
        # `down 500` is put after the order that it corrects, for her game to read them together.
        for ship in ships:
            words = for_ship(self.draft.view, clause, ship, ships).words
            earlier = clause_of(made_definite(self.draft.view, ship, saved.get(ship, "")) or "").words
            if earlier[:2] == ("fire", "at") and not self.draft.has_clause(when, ship, kind):
                words = (*earlier, "correct", *words)
            self.draft.add(when, [ship], Clause(clause.text, words))

    def give_read(self, when: When, orders: Sequence[Order]) -> None:
        self.draft.add_read(when, orders, correcting=bool(self.correction))
        self.correction = ""

    def form_line(self, when: When, ships: list[str], leader: Clause) -> None:
        """Put the ships in line on the one that is named, or else on the first of them."""
        if leader.words:
            cursor = Cursor(leader)
            head = cursor.ship(
                [name for name in self.draft.view.scenario.side_of if name in self.draft.view.own]
            )
            cursor.finish("Put a comma before the next order.")
        elif len(ships) > 1:
            head = ships[0]
        else:
            raise Forbidden(
                f"{quote(leader.text)}: a line takes two ships. Address more, or name her leader."
            )
        self.draft.form_line(when, ships, head)

    def copy(self, when: When | None, addressed: list[str] | None, clause: Clause) -> None:
        """Give ships the orders of another: the one named, or the last to be given any. Failing her, their own."""
        ships, cursor = addressed or self.ships, Cursor(Clause(clause.text, clause.words[1:]))
        model = cursor.ship(self.ships) if cursor.rest else None
        cursor.finish("Put a comma before the next order.")
        others = [to for _, to, _ in self._said if set(to).isdisjoint(ships) and model in (None, *to)]
        if others:
            for period, to, said in list(self._said):
                if to == others[-1]:
                    self.give(when or period, ships, said)
            return
        told = [
            one for one in (self.context.saved if model else self.context.latest) if model in (None, one.ship)
        ]
        told = told if addressed and all(one.ship not in ships for one in told) else []
        if told and not model and len(self._alike(told)) != len({one.ship for one in told}):
            told = [one for one in told if one.ship == told[-1].ship]
            self.doubts.settle(
                Ambiguous(f"{quote(clause.text)}: the same as which ship? Write `same as NAME`."), [0]
            )
        if model and not told:
            raise Forbidden(f"{quote(clause.text)}: {escape_markdown(model)} has no orders to copy.")
        if told and not model and {"for", "likewise", "too"}.isdisjoint(words_of(clause.text)):
            error = Ambiguous(f"{quote(clause.text)}: as in your last message, or as in her last turn?")
            told = self.doubts.settle(error, [told, []])
        for one in told:
            if one.ship == told[0].ship:
                spelled = made_definite(self.draft.view, ships[0], one.spelled) or one.spelled
                self.draft.add(when or one.when, ships, Clause(clause.text, words_of(spelled)))
        if not told:
            self.draft.message.again |= {(when or "now", ship) for ship in ships}

    def take_back(self, clause: Clause) -> None:
        """Take back the last order of this message, or if it has none the whole of the last message."""
        self.correction = ""
        if not self.draft.has_orders and not self.draft.message.undo:
            self.draft.message.undo = True
        elif self.draft.retract():
            del self._said[-1:]
        else:
            raise Ambiguous(f"{quote(clause.text)} takes something back. Send only what is to stand.")

    def finish(self) -> None:
        """Refuse a correction that nothing has followed."""
        if self.correction and self.doubts.settle(self._what_stands(), [False, True]):
            self.draft.retract()

    def _what_stands(self) -> Ambiguous:
        return Ambiguous(f"{quote(self.correction)} takes something back. What is to stand?")

    def _alike(self, told: Sequence[Told]) -> list[str]:
        """Find the ships of these orders, if all were told the same."""
        hers: dict[str, list[str]] = {}
        for one in told:
            hers.setdefault(one.ship, []).append(one.spelled)
        return list(hers) if len(set(map(tuple, hers.values()))) == 1 else []

    def _addressees(self, clause: Clause) -> list[str]:
        ships, view = self.ships, self.draft.view
        if not ships:
            raise Forbidden(f"{quote(clause.text)}: you have no ship that is still fighting.")
        if len(ships) == 1 or not _WE.isdisjoint(words_of(clause.text)):
            return ships
        if (self.correction or clause.words[0] in ("up", "down")) and (
            last := self._alike(self.context.latest)
        ):
            return last
        # Words that are no order at all get that answer, not a question about whom they are for.
        self.draft.ruleset.read(view, ships[0], [for_ship(view, clause, ships[0], ships)])
        whom = Ambiguous(
            f"{quote(clause.text)}: for which ship? Put her name first, as in "
            f"{code(f'{spoken(ships[0])}: {clause.text[:60]}')}, or `all:` for all of them."
        )
        return self.doubts.settle(whom, [ships, *([ship] for ship in ships)], "whom")
