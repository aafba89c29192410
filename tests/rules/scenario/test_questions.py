import pytest

from rules.registry import GAMES
from rules.rulebook.lookup import LONGEST_ANSWER, look_up, rules_of, topics
from rules.rulebook.questions import questions

# Model-written questions, with how the answer begins: in every game, or in Yardarm, de Gre's and Pratt's.
ASKED = {
    "how do I win": "How to win",
    "How do you win the game?": "How to win",
    "who wins": "How to win",
    "what's the goal": "How to win",
    "when does the game end": "How to win",
    "winning": "How to win",
    "how to play": "How to play",
    "what do I do?": "How to play",
    "how do I start": "How to play",
    "I'm new": "How to play",
    "what makes a ship strike": "What makes a ship strike",
    "how do I sink the enemy": "What makes a ship strike",
    "how do I give orders": "How to give orders",
    "how do I end my turn": "How to give orders",
    "can I undo an order": "How to give orders",
    "how do I move": "How to move",
    "how do I turn left": "How to move",
    "how do I shoot": "How to fire",
    "why didn't my guns fire": "How to fire",
    "why did I miss": "How to fire",
    "what is SEbS": "Points of the compass",
    "what does starboard mean": "Sea words",
    "what is the weather gage": "Sea words",
    "how does the wind work": "How the wind works",
    "why can't I move": "How the wind works",
    "what is a quarter reach": "How the wind works",
    "no way": "How the wind works",
    "how do I resign": "How to give up",
    "who goes first": "C2",
    "what happens if I do nothing": "C3",
    "can I ram": "C6",
    "can I run away": "C7",
    "how do I go faster": ("Y6", "G4", "P3"),
    "how far can I shoot": ("Y9", "G8", "P4"),
    "how does damage work": ("Y14", "G8", "P2"),
}


@pytest.mark.parametrize("game", [*GAMES, None])
def test_a_newcomers_questions_are_answered(game):
    for question, answers in ASKED.items():
        by_game = game and not isinstance(answers, str)
        wanted = answers[("yardarm", "degre", "pratt").index(game)] if by_game else answers
        assert look_up(question, game).removeprefix("**").startswith(wanted), question
        assert topics(question, game)[0][0].startswith(wanted), question


def test_an_answer_is_for_the_game_in_hand_or_else_for_all():
    one, every = look_up("how do I win", "pratt"), look_up("how do I win")
    assert "Sink the enemy" in one and "Surrender Points" not in one
    assert "Sink the enemy" in every and "Surrender Points" in every


def test_every_question_names_real_rules_and_fits_a_message():
    numbers = {rule.number for game in (*GAMES, None) for rule in rules_of(game)}
    for question in questions():
        assert set(question.rules) <= numbers
        answer = look_up(question.title)
        assert len(answer) <= LONGEST_ANSWER and "\n…" not in answer


@pytest.mark.parametrize(
    ("game", "words", "answer"),
    [
        ("yardarm", "wheel smashed", "Y16"),
        (None, "Plover: bulwarks splintered", "Y16"),
        ("yardarm", "stops short", "C6"),
        ("pratt", "Lion stops short of Tiger", "C6"),
        ("yardarm", "she fails to cut free", "Y20"),
        ("yardarm", "dismasted", "Y19"),
        ("pratt", "Lion blew up", "P21"),
        ("degre", "she has withdrawn", "C7"),
        ("pratt", "what are the options", "Options"),
        (None, "which optional rules are there?", "Options"),
    ],
)
def test_the_words_of_a_report_find_their_rule(game, words, answer):
    assert look_up(words, game).removeprefix("**").startswith(answer)
