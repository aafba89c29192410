"""Looking up the numbered rules and the house tables, as they stand in a scenario."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

from rules.base.errors import Refusal
from rules.base.package_data import packaged_toml
from rules.base.text import code, escape_markdown, listed, quote, shorten
from rules.core.options import options_of
from rules.core.scenario import Scenario, house_tables
from rules.orders.words import words_of
from rules.registry import GAMES, ruleset_named
from rules.rulebook.questions import FILLER, Question, asked, questions, stem, subject
from rules.rulebook.tables import grids, table_lines

LONGEST_ANSWER = 1_900
MOST_TOPICS = 25
COMMON = "Every game"
KEY = "**S** is from the source, **R** a ruling where that is unclear, and **H** a house rule."
_NUMBER = re.compile(r"[A-Z]\d+")


class Topic(NamedTuple):
    """A numbered rule, or a house table on its own."""

    game: str | None
    number: str  # "Y9", or "" for a table
    title: str
    marks: str
    text: str
    tables: tuple[str, ...]
    option: str = ""  # the option that switches it on
    earlier: tuple[tuple[int, str], ...] = ()  # its text up to and including each of these editions

    def text_in(self, scenario: Scenario | None) -> str:
        then = (text for edition, text in self.earlier if scenario and scenario.edition <= edition)
        return next(then, self.text)

    @property
    def value(self) -> str:
        """A query that finds this and nothing else."""
        return self.number or f"{self.game} table {self.title}"

    @property
    def label(self) -> str:
        return f"{self.number} {self.title}" if self.number else f"Table: {self.title} ({self.game})"


@cache
def rules_of(game: str | None) -> tuple[Topic, ...]:
    """A game's numbered rules, or for None those common to all."""
    return tuple(
        Topic(
            game,
            number,
            rule["title"],
            rule["marks"],
            rule["text"].strip(),
            tuple(rule.get("tables", ())),
            rule.get("option", ""),
            tuple(sorted((int(n), text.strip()) for n, text in rule.get("earlier", {}).items())),
        )
        for number, rule in packaged_toml(game or "rulebook", "rulebook.toml").items()
    )


@cache
def _topics(game: str | None) -> tuple[Topic, ...]:
    games = (game,) if game else GAMES
    tables = [Topic(one, "", key, "H", "", (key,)) for one in games for key in house_tables(one)]
    return (*(rule for one in games for rule in rules_of(one)), *rules_of(None), *tables)


def look_up(query: str, game: str | None = None, scenario: Scenario | None = None) -> str:
    """A rule by its number, title or keywords, a table, or the answer to a question; for no query, the contents."""
    game, words = _scope(query, game or (scenario.rules if scenario else None))
    if not words:
        return _contents(game, scenario)
    if _asks_for_options(words):
        return "\n".join(line for one in ((game,) if game else GAMES) for line in _options(one, scenario))
    found = _found(words, game)
    if not found:
        raise Refusal(f"No rule or table matches {quote(query)}. {_advice(words, game)}")
    best, *others = found
    if isinstance(best, Question):
        others = [*_rules_behind(best, game)]
    labels = [escape_markdown(other.label) for other in others[:4]]
    also = [f"-# See also {' · '.join(labels)}"] if labels else []
    lines = list(_answer(best, game) if isinstance(best, Question) else _told(best, scenario))
    while len("\n".join(lines + also)) > LONGEST_ANSWER:
        lines[-2:] = ["…"]
    return "\n".join(lines + also)


def _asks_for_options(words: tuple[str, ...]) -> bool:
    about = set(subject(words)) - set(
        words_of("all any available list show see use play set switched turned off")
    )
    return bool(about) and about <= {"options", "option", "optional", "variants"}


def topics(query: str, game: str | None = None) -> list[tuple[str, str]]:
    """Labels and values for autocomplete, the best first."""
    game, words = _scope(query, game)
    if words:
        found = _found(words, game, typing=True)
        return [(shorten(topic.label, 100), topic.value) for topic in found[:MOST_TOPICS]]
    games = [] if game else [(f"Contents: {ruleset_named(one).title}", one) for one in GAMES]
    rules = _topics(game) if game else rules_of(None)
    first = [(question.label, question.value) for question in questions()[:2]]
    return [*first, *games, *((topic.label, topic.value) for topic in rules)][:MOST_TOPICS]


def _found(words: tuple[str, ...], game: str | None, *, typing: bool = False) -> list[Topic | Question]:
    """What the words could ask for, best first.

    A rule's own name comes first, then a question that accounts for all the words, then rules that hold them all.
    """
    matching = _matching(words, game, typing=typing)
    about = subject(words) or words
    names = {about, tuple(word for word in words if word not in FILLER) or words}
    named = [topic for topic in _topics(game) if names & {_words_in(topic)[0], words_of(topic.option)}]
    titled = [question for question in questions() if question.answers and words == words_of(question.title)]
    found: list[Topic | Question] = [*titled, *named, *_answers(asked(words, wholly=True), game), *matching]
    return list(
        dict.fromkeys(found)
        or _matching(about, game, typing=typing)
        or _answers(asked(words, wholly=False), game)
        or _matching(words, None, typing=typing)
        or _matching(about, None, typing=typing)
        or _quoted(about, game)
    )


def _quoted(words: tuple[str, ...], game: str | None) -> list[Topic]:
    """The rules for a line copied from a report, whose names and figures are in no rule."""
    known = {word for topic in _topics(game) for part in _words_in(topic) for word in part}
    kept = tuple(word for word in words if word in known and word.isalpha())
    return _matching(kept, game) if len(kept) > 1 else []


def _answers(found: list[Question], game: str | None) -> list[Topic | Question]:
    """Each question that has an answer of its own, and for any other the rules that answer it."""
    return [
        one
        for question in found
        for one in ([question] if question.answers else _rules_behind(question, game))
    ]


def _rules_behind(question: Question, game: str | None) -> list[Topic]:
    numbered = {topic.number: topic for topic in _topics(game)}
    return [numbered[number] for number in question.rules if number in numbered]


def _answer(question: Question, game: str | None) -> Iterator[str]:
    answers = dict(question.answers)
    yield f"**{question.label}** · {escape_markdown(ruleset_named(game).title) if game else COMMON}"
    if "all" in answers:
        yield answers["all"]
    for one in (game,) if game else GAMES:
        if one in answers:
            yield answers[one] if game else f"**{escape_markdown(ruleset_named(one).title)}.** {answers[one]}"


def _scope(query: str, game: str | None) -> tuple[str | None, tuple[str, ...]]:
    """The game to search, which the query itself may name, and the words to look for."""
    words = words_of(query[:200])
    for one in GAMES:
        names = ("".join(words_of(ruleset_named(one).title)), one)
        for length in range(len(words), 0, -1):
            if "".join(words[:length]) in names:
                return one, words[length:]
    return game, words


def _matching(words: tuple[str, ...], game: str | None, *, typing: bool = False) -> list[Topic]:
    words = tuple(word for word in words if word not in FILLER) or words
    if _NUMBER.fullmatch(number := "".join(words[:2]).upper()):  # a number is one rule, whatever the game
        begun = [topic for topic in _topics(None) if topic.number.startswith(number)]
        return [topic for topic in begun if typing or topic.number == number]
    scores = {topic: _score(topic, words) for topic in _topics(game)}
    return sorted(filter(scores.__getitem__, scores), key=lambda topic: -scores[topic])


@cache
def _words_in(topic: Topic) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The words that name a topic, and those of its text."""
    name = topic.title if topic.number else f"table {topic.title}"
    return tuple(word for word in words_of(name) if word not in FILLER), words_of(
        " ".join((topic.option, topic.text, *_names_in_tables(topic)))
    )


def _names_in_tables(topic: Topic) -> Iterator[str]:
    """What the rows of its tables are called in reports, such as “Wheel smashed”."""
    for key in topic.tables if topic.game else ():
        for grid in grids(topic.game or "", key):
            yield from (row["name"] for row in grid.rows.values() if "name" in row)


def _score(topic: Topic, words: tuple[str, ...]) -> float:
    """Nothing unless every word is found. A word in the title counts for more than any in the text."""
    name, text = _words_in(topic)
    if words == words_of(topic.number)[:1]:  # the letter of a game's rules
        return 1_000
    if words in (name, words_of(topic.option)):
        return 500
    score = 0.0
    for root in map(stem, words):
        in_text = min(5, sum(word.startswith(root) for word in text))
        in_name = any(word.startswith(root) for word in name)
        if not (in_name or in_text):
            return 0
        score += (10 if topic.number else 8) * in_name + in_text
    return score


def _advice(words: tuple[str, ...], game: str | None) -> str:
    for rules in map(rules_of, (*GAMES, None)):
        if _NUMBER.fullmatch("".join(words).upper()) and words[0] == words_of(rules[0].number)[0]:
            return f"Those rules run from {rules[0].number} to {rules[-1].number}."
    known = sorted({word for topic in _topics(game) for part in _words_in(topic) for word in part})
    mended = [near for word in words for near in get_close_matches(word, known, n=1, cutoff=0.75)]
    near = _matching(tuple(mended), game) if mended else []
    near = near or [topic for word in mended if len(word) > 3 for topic in _matching((word,), game)[:1]]
    if near:
        return (
            f"Try {listed((escape_markdown(topic.label) for topic in list(dict.fromkeys(near))[:4]), 'or')}."
        )
    return "Try a number such as C5 or a word such as “victory”, or ask for nothing to see the contents."


def _options(game: str, scenario: Scenario | None) -> Iterator[str]:
    """A game's options, each with its rules, and whether the scenario has it."""
    yield f"**Options** · {escape_markdown(ruleset_named(game).title)}"
    for option in options_of(game):
        rules = listed(escape_markdown(rule.label) for rule in _topics(game) if rule.option == option)
        yield f"- {code(option)}{_switch(option, game, scenario)}: {rules}"
    if not options_of(game):
        yield "This game has none."


def _switch(option: str, game: str | None, scenario: Scenario | None) -> str:
    if scenario is None or game not in (None, scenario.rules):
        return ""
    return ", **on** in this game" if scenario.has_option(option) else ", off in this game"


def _contents(game: str | None, scenario: Scenario | None) -> str:
    lines = []
    for one in (game, None) if game else (*GAMES, None):
        lines.append(f"**{escape_markdown(ruleset_named(one).title) if one else COMMON}**")
        # All the games together fit one message only without their optional rules, which `options` lists.
        lines.append(" · ".join(escape_markdown(r.label) for r in rules_of(one) if game or not r.option))
    if game:
        lines += ["**Tables**", " · ".join(map(code, house_tables(game)))]
    if scenario and scenario.options:
        lines += ["**Options in this game**", " · ".join(map(code, scenario.options))]
    return "\n".join(
        [*lines, f"-# Ask a question, such as “how do I win”, or for a number, a title or `options`. {KEY}"]
    )


def _told(topic: Topic, scenario: Scenario | None) -> Iterator[str]:
    book = escape_markdown(ruleset_named(topic.game).title) if topic.game else COMMON
    title = f"**{escape_markdown(topic.label)}**" if topic.number else f"**House table** {code(topic.title)}"
    yield f"{title} · {book}"
    in_force = scenario if scenario and topic.game in (None, scenario.rules) else None
    if topic.option:
        yield f"Option {code(topic.option)}{_switch(topic.option, topic.game, in_force)}."
    if topic.text:
        yield topic.text_in(in_force)
    if topic.game:
        for key in topic.tables:
            yield from table_lines(topic.game, key, in_force)
    if topic.text:
        yield f"-# {KEY}"
