"""A word that no phrase has, put as the one that it is a form of or a slip for."""

from collections.abc import Iterator

_NO_SUBSTITUTE = 7  # in a shorter word, one wrong letter too often makes another word: `spend`, `fellow`


def stems(word: str) -> Iterator[str]:
    """Yield what the word may be with its `-s` or `-ing` off. A past tense gives no order."""
    if word.endswith("ing") and len(word) > 4:
        yield from (word[:-3], word[:-3] + "e", word[:-4] if word[-4] == word[-5] else "")
    elif word.endswith("s") and len(word) > 3:
        yield from (
            word[:-1],
            word[:-2] if word.endswith(("oes", "hes", "ses")) else "",
            word.removesuffix("ies") + "y",
        )


def is_slip(typed: str, word: str) -> bool:
    """Tell whether two letters are changed about, or one is doubled, left out or mistaken. The first is right."""
    if typed[0] != word[0] or abs(len(typed) - len(word)) > 1:
        return False
    at = next((at for at, (one, other) in enumerate(zip(typed, word, strict=False)) if one != other), None)
    at = min(len(typed), len(word)) if at is None else at
    said, meant = typed[at:], word[at:]
    if len(said) > len(meant):
        return said[1:] == meant and (
            said[0] == typed[at - 1] or (len(word) >= _NO_SUBSTITUTE and said not in ("d", "r"))
        )
    if len(said) < len(meant):
        return said == meant[1:] and len(word) > 4
    return said == meant[1::-1] + meant[2:] or (said[1:] == meant[1:] and len(word) >= _NO_SUBSTITUTE)
