"""Make the address at which onlookers watch a game in a browser."""

import hmac

from storage.rows import GameRow


def onlookers_key(row: GameRow) -> str:
    """Derive the part of the address that nobody outside the channel can guess. It gives nothing of the seed away."""
    return hmac.new((row.first_seed or row.seed).encode(), b"onlookers", "sha256").hexdigest()[:32]


def onlookers_link(web_url: str, row: GameRow) -> str:
    return f"[Watch in a browser](<{web_url}/watch/{row.id}-{onlookers_key(row)}/>)"
