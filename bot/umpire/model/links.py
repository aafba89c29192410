"""Write the links to a game's chart in a browser."""

import hmac

from storage.rows import GameRow


def onlookers_key(first_seed: str) -> str:
    """Derive the part of the address that nobody outside the channel can guess. It gives nothing of the seed away."""
    return hmac.new(first_seed.encode(), b"onlookers", "sha256").hexdigest()[:32]


def onlookers_link(web_url: str, row: GameRow) -> str:
    return f"[Watch in a browser](<{web_url}/watch/{row.id}-{onlookers_key(row.first_seed or row.seed)}/>)"


def private_link(web_url: str, game_id: int, token: str) -> str:
    """A browser never sends what follows the `#`, so no proxy can log the token."""
    return f"[Open your chart](<{web_url}/game/{game_id}/enter#{token}>)"
