"""Talk among the orders: greetings, remarks and reasons. The reply quotes what was passed over."""

from collections.abc import Callable, Iterator

from rules.orders.clause import HANDS, Clause
from rules.orders.names import Names
from rules.orders.numbers import NUMBER_WORDS
from rules.orders.words import is_number
from rules.reader.patterns import Words
from rules.reader.vocabulary import Vocabulary
from rules.sea.compass import read_point

# What the guns do anyway, so that it is no condition.
_GUNNERY = frozenset(
    {
        "fire",
        "firing",
        "shoot",
        "engage",
        "blast",
        "broadside",
        "guns",
        "attack",
        "target",
        "fires",
        "shoots",
        "shooting",
        "broadsides",
        "give",
        "fly",
        "concentrate",
    }
)
_HOLDING = frozenset({"hold", "cease", "check", "don", "dont", "no", "not", "save"})
_HELM = frozenset({*HANDS, "steer", "course", "heading"})
_ADDRESSING = frozenset(
    {
        "to",
        "all",
        "and",
        "the",
        "whole",
        "fleet",
        "squadron",
        "ships",
        "will",
        "everyone",
        "i",
        "we",
        "want",
        "need",
        "mean",
    }
)
_SIGNALLING = frozenset({"from", "flag", "signal", "general", "message", "make", "hoist"})
_TO_ALL = [(word,) for word in ("all", "fleet", "squadron", "everyone", "force")]
_LONGEST_REMARK = 12  # words, in which an order is looked for
_GOES_ON = frozenset(
    {"as", "way", "where", "that", "what", "whatever", "whoever", "who", "like", "if", "when", "until"}
)
_FIGURES = NUMBER_WORDS - {"one", "oh", "o"}


class Asides:
    def __init__(
        self, vocabulary: Vocabulary, own: Names, names: Names, is_order: Callable[[Clause], bool]
    ) -> None:
        self._vocabulary, self._own, self._names, self._is_order = vocabulary, own, names, is_order

    def parted(self, pieces: list[Clause]) -> Iterator[tuple[Clause, Words]]:
        """Part each of a sentence's clauses into its orders and the talk around them."""
        for at, piece in enumerate(pieces):
            # `open the range, steer east` says what the helm order is for. Another ship's does not count.
            steered = any(
                _steers(one.words) and not self._names.has_word(one.words[0])
                for one in pieces[at + 1 : at + 2]
            )
            # `steer east, I mean to cross her bows`
            explains = piece.words[0] in ("i", "to") and at > 0 and _steers(pieces[at - 1].words)
            yield self._parted(piece, steered=steered or explains)

    def without_sender(self, heading: Clause) -> Clause:
        """Take off a heading what addresses nobody: `From the Commodore`, `Harwood to all`, `Turn 2`."""
        words = self._vocabulary.without_filler(heading.words)
        if len(words) == 2 and words[0] in ("turn", "round") and is_number(words[1]):
            return Clause(heading.text, ())
        at = words.index("to") if "to" in words else len(words)
        sender = [word for word in words[:at] if word not in _SIGNALLING]
        signalled = words[at + 1 :] or not _SIGNALLING.isdisjoint(words)
        if (
            not signalled
            or len(sender) > 2
            or not all(map(self._is_strange, sender))
            or (sender and words[0] != "from" and words[at + 1 : at + 2] not in _TO_ALL)
        ):
            return heading
        return Clause(heading.text, words[at + 1 :] or (("all",) if "general" in words else ()))

    def _measure(self, blank: str, words: Words, at: int) -> bool:
        return self._names.has_word(words[at]) if blank == "{ship}" else self._is_strange(words[at])

    def _is_strange(self, word: str) -> bool:
        known = word in self._vocabulary.known or word in NUMBER_WORDS or read_point(word) is not None
        return word.isalpha() and not known and not self._names.matching((word,))

    def _parted(self, clause: Clause, *, steered: bool) -> tuple[Clause, Words]:
        words, vocabulary, names = clause.words, self._vocabulary, self._names
        for at, word in enumerate(words):
            if word not in vocabulary.asides.first_words:
                continue
            found = vocabulary.asides.longest(words, at, self._measure)
            if not found or names.matching(words[at : found.end]):
                continue
            before, tail, after = words[:at], words[at:], words[found.end :]
            guns, held = not _GUNNERY.isdisjoint(before), not _HOLDING.isdisjoint(before)
            if found.meaning == "remark" and at == 0 and "so" in after:
                so = words.index("so", found.end)
                if not _has_figure(words[:so]) or _has_figure(words[so:]):
                    return Clause(clause.text, words[so + 1 :]), words[:so]
            if found.meaning == "greeting" or (found.meaning == "able" and guns and not held):
                return Clause(clause.text, before + after), ()
            if found.meaning == "denial" and not HANDS.keys().isdisjoint(before) and words[-1] not in before:
                return Clause(clause.text, before), tail
            if found.meaning == "purpose" and self._is_talk(after, "and"):
                if before[-1:] == ("to",) and _steers(before):
                    return Clause(clause.text, before[:-1]), tail
                if steered and all(names.has_word(word) or word in _ADDRESSING for word in before):
                    return Clause(clause.text, before), tail
            remark = found.meaning == "remark" and self._is_remark(clause, before, after)
            trailing = before and (found.meaning == "reason" or (found.meaning == "wait" and guns and held))
            if (remark or trailing) and self._is_talk(after):
                return Clause(clause.text, before[: -1 if before[-1:] == ("and",) else None]), tail
        return clause, ()

    def _is_remark(self, clause: Clause, before: Words, after: Words) -> bool:
        """Tell `she's nearly done for` from `she is to wear`, `as she is` and `that's all`."""
        bidden = after[:1] == ("to",) and clause.words[-len(after) - 1] in (
            "is",
            "are",
            "s",
            "re",
            "has",
            "have",
        )
        if not _GOES_ON.isdisjoint(before[-1:]) or bidden or any(map(self._own.has_word, after)):
            return False
        return not self._is_order(clause) and not any(
            self._is_order(Clause("", after[at:]))
            for at in range(min(len(after), _LONGEST_REMARK))
            if not after[at].endswith(("ing", "done"))
        )

    def _is_talk(self, words: Words, *allowed: str) -> bool:
        """Tell whether nothing in these words could be an order, or could qualify one."""
        return self._vocabulary.never_talk.difference(allowed).isdisjoint(words) and not _has_figure(words)


def _has_figure(words: Words) -> bool:
    return any(is_number(word) or word in _FIGURES for word in words)


def _steers(words: Words) -> bool:
    return _GUNNERY.isdisjoint(words) and any(
        word in _HELM or read_point(word) is not None for word in words if word != "s"
    )
