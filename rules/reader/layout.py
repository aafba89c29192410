"""Cutting a message into lines, and a line into clauses and the headings that stand before colons."""

import re
from collections.abc import Iterator

from rules.base.text import tidy
from rules.orders.clause import HANDS, Clause
from rules.orders.names import KEYWORDS, SEPARATORS, Names, spoken
from rules.orders.words import is_number, join_thousands, words_of
from rules.reader.hedges import DOUBTING_SIGNS
from rules.reader.vocabulary import Vocabulary

_FENCE = re.compile(r"```(?:(?:text|txt|plaintext|md|markdown|orders|ya?ml|ini|fix|diff|css|ansi)[ \r]*\n)?")
_LIST_NUMBER = re.compile(r"\d{1,2}[.)](?!\d)")
_JOINT = re.compile(
    r"[.!?…](?<![.!?…].)[.!?…]* |。| (?:and then|and|then|[&+/|]|(?P<dash>--?|[–—])) "
    r"| but (?=(?:stay|keep|hold|don.?t|do not|still|fire|steer|turn)\b)",
    re.IGNORECASE,
)
_STOP = re.compile(r"(?<=\w{3})[.!?] ")
_EITHER_WAY = re.compile(r"(?<=[\dks]) ?(?:±|\+ ?/? ?[-−]) ?(?=\d)", re.IGNORECASE)
_HALF_A_PLACE = re.compile(
    r"\b(?:go|sail|steam|move|proceed) to -?\d+(?: east| west| north| south| [nesw])?$"
)
_AMOUNT = re.compile(r"(?:say |about |by )?\w+ (?:deg|degrees|points?|pts?)")
_HALF_A_TURN = re.compile(r"\D*\b(?:port|starboard|left|right)(?: a bit| a little| slightly)?")
_STRUCK_OUT = re.compile(r"~~[^~]+~~")
# Two of a kind around `and` share one order, as in `main and secondary at Spee`.
_PAIRS = (
    frozenset(HANDS),
    frozenset({"course", "heading", "speed"}),
    frozenset({"main", "primary", "secondary", "secondaries", "sec"}),
)
# These begin phrases, but after `and` they go on with the same order.
_PARTS = frozenset({"at", "on", "upon", "to", "a", "by", "all", "range", "distance", "yards", "about"})
_NEAR = 45  # characters enough to hold any one word of a name


class Layout:
    def __init__(self, own: Names, everyone: Names, verbs: frozenset[str], vocabulary: Vocabulary) -> None:
        self._own, self._everyone, self._verbs, self._vocabulary = own, everyone, verbs, vocabulary

    def lines(self, text: str) -> Iterator[str]:
        """Split a message into lines, without fences, struck-out words, list numbers or idle punctuation."""
        if "~~" in text and not any("~~" in name for name in self._everyone.names):
            text = _STRUCK_OUT.sub(" ", text)
        for typed in _FENCE.sub("\n", text).splitlines():
            line = _EITHER_WAY.sub(" give or take ", tidy(join_thousands(typed)))
            if DOUBTING_SIGNS.search(line):
                for name in filter(DOUBTING_SIGNS.search, self._everyone.names):
                    for written in (name, spoken(name)):
                        line = line.replace(written, DOUBTING_SIGNS.sub(" ", written))
            if punctuated := self._everyone.punctuated:
                line = punctuated.sub(lambda name: spoken(name[0]), line)
            line = join_thousands(line.translate(SEPARATORS))
            number = _LIST_NUMBER.match(line)
            if number and not self._own.matching(words_of(line[:_NEAR].partition(":")[0])[:2]):
                line = line[number.end() :]
            yield line

    def pieces(self, text: str) -> list[Clause]:
        """Split at commas, and at a full stop, `and` or `then` that an order follows."""
        parts = []
        for part in text.split(","):
            start = 0
            for joint in _JOINT.finditer(part):
                if self._parts_orders(part, joint):
                    # A full stop is kept, since no more names go with those before it.
                    stop = "?" * joint[0].count("?") or ("." if joint[0][0] in ".!" else "")
                    parts.append(part[start : joint.start()] + stop)
                    start = joint.end()
            parts.append(part[start:])
        pieces = [Clause(part.strip(), words) for part in parts if (words := words_of(part))]
        # The figures of `fire at Ajax, 9000, 9500 and 9800 respectively` belong together, as do a place's.
        for at in range(len(pieces) - 1, 0, -1):
            (typed, words), earlier = pieces[at], pieces[at - 1]
            placed = _HALF_A_PLACE.search(" ".join(earlier.words))
            # So do those of `come left a bit, say 15 degrees`.
            turned = _AMOUNT.fullmatch(" ".join(words)) and _HALF_A_TURN.fullmatch(" ".join(earlier.words))
            if turned or (is_number(words[0]) and (placed or words[-1] == "respectively")):
                pieces[at - 1 : at + 1] = [Clause(f"{earlier.text}, {typed}", earlier.words + words)]
        return pieces

    def _parts_orders(self, text: str, joint: re.Match[str]) -> bool:
        before = words_of(text[max(joint.start() - _NEAR, 0) : joint.start()])[-1:]
        after = words_of(text[joint.end() : joint.end() + _NEAR])[:1]
        if before in ((), ("at",)) or not after or (joint["dash"] and self._opens(before[0])):
            return False
        if joint[0].lower() in (" and ", " & ", " + ", " / ") and any(
            {*before, *after} <= pair for pair in _PAIRS
        ):
            return False
        if before == ("ahead",) and text[: joint.end()].lower().endswith("go ahead and "):
            return False
        # A ship's name begins something new too: after a full stop, or if an order follows it.
        stop = not joint[0].startswith(" ")
        named = len(after[0]) > 2 and self._own.matching(after) and (stop or self._changes_ship(text, joint))
        chatter = stop and after[0] in self._vocabulary.preambles and not self._everyone.has_word(before[0])
        # Any other full stop ends a sentence, unless it may end a shortened word, as in `20 deg. to port`.
        shortened = self._everyone.begins(before[0]) and not self._everyone.has_word(before[0])
        shortened = shortened or before[0] in self._vocabulary.words or after[0] in _PARTS - {"all"}
        fresh = (stop and not shortened) or (joint["dash"] and after[0] in self._vocabulary.preambles)
        if not (named or fresh or self._opens(after[0]) or (chatter and after[0] not in _PARTS)):
            return False
        # Not within Rough and Ready, or St. Helm.
        return not self._everyone.matching((*before, *words_of(joint[0]), *after))

    def _opens(self, word: str) -> bool:
        if word in self._verbs or (
            word in KEYWORDS and word not in ("all", "and", "none", "will", "bearing")
        ):
            return True
        return word in self._vocabulary.openers and word not in _PARTS and not self._everyone.begins(word)

    def _changes_ship(self, text: str, joint: re.Match[str]) -> bool:
        """Tell `Ajax port 2 and Exeter port 3` from `Ajax and Exeter port 3`."""
        before, after = text[max(joint.start() - _NEAR, 0) : joint.start()], text[joint.end() :][:_NEAR]
        sides = _STOP.split(before)[-1], _STOP.split(after)[0]
        spared = words_of(before)[-3:-1]
        if "except" in spared or "but" in spared:
            return False
        ordered = (
            any(self._opens(w) and not self._own.has_word(w) for w in words_of(side)) for side in sides
        )
        return all(ordered)
