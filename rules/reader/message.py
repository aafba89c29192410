"""A whole message: who is addressed, which turn is meant, and the words that mean the same in every game."""

from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches

from rules.base.errors import Ambiguous, NotUnderstood, OrderError
from rules.base.text import quote
from rules.core.ruleset import AnyRuleset
from rules.core.view import AnyView
from rules.orders.clause import Clause
from rules.orders.names import COMMANDS
from rules.orders.words import words_of
from rules.reader.ambiguity import Doubts, guesses
from rules.reader.asides import Asides
from rules.reader.clauses import ClauseReader
from rules.reader.commands import CLEARING, WHENS, When, when_in
from rules.reader.context import Context
from rules.reader.divisions import read_division
from rules.reader.draft import Draft, ParsedMessage
from rules.reader.hedges import DOUBTING_SIGNS, QUESTION
from rules.reader.labels import with_labels_read
from rules.reader.layout import Layout
from rules.reader.manoeuvres import enemies_in
from rules.reader.places import with_places_marked
from rules.reader.spelling import spelled_message

__all__ = ["LONGEST_MESSAGE", "WHENS", "ParsedMessage", "When", "read_message"]

LONGEST_MESSAGE = 4000  # the most that Discord lets anyone type; a computer captain may need more
MOST_LIKELY = 4  # readings offered for a message that is in doubt
_GUESSWORK = 6000  # characters that may be read again in search of them, counting each for every ten ships
_MOST_TRIES = 30


def read_message(
    ruleset: AnyRuleset, view: AnyView, ships: Sequence[str], text: str, context: Context
) -> ParsedMessage:
    """Read the words of the captain of `ships`. Whether the rules allow them is for `Ruleset.check`.

    A refusal's `likely` has what he may have meant.
    """
    if text.strip() == "?":
        return ParsedMessage(asks={"help"})

    def read(words: str, doubts: Doubts, *, loosely: bool = True) -> ParsedMessage:
        return _Reader(Draft(ruleset, view, doubts), list(ships), context, loosely=loosely).read(words)

    with suppress(NotUnderstood, Ambiguous):
        return read(text, Doubts(), loosely=False)
    try:
        return read(text, Doubts())
    except (NotUnderstood, Ambiguous) as error:
        tries = min(_MOST_TRIES, _GUESSWORK // (len(text) + 1) // (1 + len(ships) // 10))
        for guess in guesses(lambda doubts: read(text, doubts), tries):
            spelled = spelled_message(guess, ships)
            if _is_safe(guess, text) and spelled not in error.likely and len(error.likely) < MOST_LIKELY:
                with suppress(OrderError):
                    read(spelled, Doubts(), loosely=False)
                    error.likely += (spelled,)
        raise


def _is_safe(guess: ParsedMessage, text: str) -> bool:
    """Tell whether a guess may be offered: it takes away no orders, unless he all but wrote the word for that."""
    wanted = [*(CLEARING if guess.cleared else ()), *(("undo",) if guess.undo else ())]
    return not wanted or any(get_close_matches(word, wanted, 1, 0.75) for word in words_of(text))


class _Reader:
    def __init__(self, draft: Draft, ships: list[str], context: Context, *, loosely: bool) -> None:
        self.draft, self.clauses = draft, ClauseReader(draft, ships, context, loosely=loosely)
        self.own, self.everyone, self.fleet = self.clauses.own, self.clauses.everyone, self.clauses.fleet
        self.headings, self.openers = self.clauses.headings, self.clauses.openers
        self.layout = Layout(self.own, self.everyone, draft.ruleset.verbs, self.clauses.vocabulary)
        self.asides = Asides(self.clauses.vocabulary, self.own, self.everyone, self._is_order)

    def _is_order(self, typed: Clause) -> bool:
        words = self.clauses.without_lead_in(self.clauses.wording.tidied(typed).words)
        return bool(words) and self.clauses.is_order(Clause(typed.text, words))

    def read(self, text: str) -> ParsedMessage:
        signs = 0
        if self.clauses.vocabulary.amends:
            self.clauses.giving.enemies = enemies_in(self.draft.view, words_of(text))
        for line in self.layout.lines(text):
            signs += len(DOUBTING_SIGNS.findall(line))
            for sentence in line.split(";"):
                self.clauses.untimed = False
                if not read_division(self.clauses, sentence):
                    self._sentence(sentence)
            self.headings.end_line()
            self.clauses.open_address = self.clauses.all_told = False
        self.clauses.finish()
        message = self.draft.finished()
        if self.clauses.gist:
            self.clauses.gist.check()
        if message.changes_orders or message.ready is not None:
            if signs > self.clauses.signs_answered:
                self.draft.doubts.settle(Ambiguous(f"{quote(text)} {QUESTION}"), [None])
        elif not message.asks:
            raise NotUnderstood(f"I found no order in {quote(text)}. Send `help` for the list.")
        return message

    def _pieces(self, part: str, *, heading: bool) -> list[Clause]:
        """Cut up what stands between colons, and drop its filler. Before a colon, `now` is not filler."""
        typed = []
        known = self.clauses.vocabulary.known
        marked = [with_places_marked(self.draft.view, piece, known) for piece in self.layout.pieces(part)]
        last = (
            next(
                (at for at in reversed(range(len(marked))) if self.clauses.wording.tidied(marked[at]).words),
                None,
            )
            if heading
            else None
        )
        if last is not None and not self.fleet.is_named(marked[last].words):
            marked[last] = self.asides.without_sender(marked[last])
        for piece, talk in self.asides.parted([piece for piece in marked if piece.words]):
            typed.append(with_labels_read(self.draft.view, piece))
            if talk:
                self.draft.message.talk.append(" ".join(talk) if piece.words else piece.text.rstrip("."))
        pieces = list(map(self.clauses.wording.tidied, typed))
        if heading and typed and pieces[-1] is not typed[-1]:
            text, words = typed[-1]
            if words and self.own.matching(words):
                pieces[-1] = typed[-1]
            elif "now" in words and "now" not in pieces[-1].words:
                rest = self.clauses.without_lead_in(pieces[-1].words)
                if not when_in(rest)[0] and not self._is_label(pieces[-1], []):
                    pieces[-1] = Clause(text, (*rest, "now") if words[-1] == "now" else ("now", *rest))
        return [piece for piece in pieces if piece.words]

    def _sentence(self, sentence: str) -> None:
        typed = sentence.split(":")
        parts = [self._pieces(part, heading=at < len(typed)) for at, part in enumerate(typed, 1)]
        for position, pieces in enumerate(parts[:-1]):
            if pieces and self._is_label(pieces[-1], following := parts[position + 1]):
                label = pieces.pop()
                if following:
                    following[0] = Clause(
                        f"{label.text}: {following[0].text}", label.words + following[0].words
                    )
                else:
                    following.append(label)
                self._clauses(pieces)
            elif pieces:
                self._before_colon(pieces, after_colon=position > 0)
        self._clauses(self._address_first(parts[-1]))

    def _address_first(self, pieces: list[Clause]) -> list[Clause]:
        """Put the only address in front, as in `port 2, Linnet`."""
        if self.headings.ships or not pieces[1:]:
            return pieces
        named = [self.fleet.leading(self.clauses.without_lead_in(piece.words)) for piece in pieces]
        if any(named[:-1]) or named[-1] < len(pieces[-1].words):
            return pieces
        return pieces if self.clauses.is_order(pieces[-1]) else [pieces[-1], *pieces[:-1]]

    def _is_label(self, piece: Clause, following: list[Clause]) -> bool:
        """A colon that addresses nobody, as in `course: 120` or `port 3 :)`."""
        words = piece.words
        if (
            not words
            or words[0] not in self.openers
            or words[0] in COMMANDS
            or when_in(words)[0]
            or self.everyone.exact(words)
        ):
            return False
        if self.own.matching(words) and words[0] not in self.draft.ruleset.verbs:
            return False
        if following and any(word[-1].isdigit() for word in words):
            return False
        return not self.fleet.is_named(words) and not self._name_at_end(words)

    def _before_colon(self, pieces: list[Clause], *, after_colon: bool) -> None:
        """Find the address before a colon: the names that run up to it, since commas also part orders."""
        last = pieces.pop()
        if last.words == ("orders",) and not self.own.exact(last.words):
            self._clauses(pieces)
            return
        if not self.own.matching(last.words[:2]):
            last = Clause(last.text, self.clauses.without_lead_in(last.words) or last.words)
        when, words = (None, last.words) if self.own.exact(last.words) else when_in(last.words)
        if when and len(last.words) > 1 and self.own.matching(last.words):
            when, words = None, last.words
        period_first = last.words[0] in (*WHENS, "this")
        names = [Clause(last.text, words)] if words else []
        if words and not self.fleet.is_named(words) and (length := self._name_at_end(words)):
            # The comma is missing: `Ajax: speed 20 Exeter: speed 25`.
            pieces.append(Clause(last.text, words[:-length]))
            names = [Clause(last.text, words[-length:])]
        elif when and not period_first and words[0] in self.openers and not self.fleet.is_named(words):
            pieces.append(names.pop())
        elif words:
            while pieces and self._is_name(pieces[-1], first=len(pieces) == 1, after_colon=after_colon):
                names.append(pieces.pop())
        self._clauses(pieces)
        if when and period_first:
            self.headings.open_period(when)
        if names:
            self.clauses.address([*map(self._led_in, names[:0:-1]), names[0]])
        if when and not period_first:
            self.headings.open_period(when)
        self.clauses.open_address = False

    def _led_in(self, piece: Clause) -> Clause:
        named = self.fleet.is_named(piece.words)
        return (
            piece if named else Clause(piece.text, self.clauses.without_lead_in(piece.words) or piece.words)
        )

    def _name_at_end(self, words: tuple[str, ...]) -> int:
        """How many words at the end of an order are a name."""
        if words[0] in self.openers:
            for length in range(min(len(words) - 1, self.own.most_words), 0, -1):
                if self.own.matching(words[-length:]) and self.fleet.is_clearly_named(words[-length:]):
                    return length + (words[-length - 1] == "and" and length + 1 < len(words))
        return 0

    def _is_name(self, piece: Clause, *, first: bool, after_colon: bool) -> bool:
        """Whether this belongs to the address that follows it, and not to the orders before it."""
        if (first and after_colon and self.headings.unanswered) or not self.fleet.is_named(
            self._led_in(piece).words
        ):
            return False
        if not self.clauses.is_order(piece):
            return True
        if not self.own.exact(piece.words):
            return False
        if self.headings.ships is None or (first and not after_colon):
            return True
        raise Ambiguous(f"{quote(piece.text)} could be an order or a ship. Begin each address on a new line.")

    def _clauses(self, clauses: list[Clause]) -> None:
        for clause in clauses:
            self.clauses.read(clause)
