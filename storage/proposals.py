"""Changes to a league that await their asker's confirmation, or other members' consent."""

import json
from dataclasses import astuple, dataclass, field
from sqlite3 import Connection
from typing import Literal

from storage import results

Kind = Literal["win", "draw", "reinstate", "substitute", "admit", "scenario"]


@dataclass
class Proposal:
    id: int
    league: int
    asker: int  # a member
    kind: Kind
    token: str  # its buttons hold this too, so that no other's button can answer it
    member: int | None = None  # the winner, or whoever is to come into the league
    other: int | None = None  # the loser, or whoever is replaced
    round: int = 0
    scenario: str | None = None  # its digest
    shown: str = ""  # a hash of what it was said to undo
    agreed: list[int] = field(default_factory=list)  # members


def save(db: Connection, proposal: Proposal) -> None:
    values = proposal.id or None, *astuple(proposal)[1:-1], json.dumps(proposal.agreed)
    query = f"REPLACE INTO proposals VALUES ({', '.join('?' * len(values))})"
    proposal.id = db.execute(query, values).lastrowid or 0


def _where(db: Connection, condition: str, *values: object) -> list[Proposal]:
    found = [Proposal(*row) for row in db.execute(f"SELECT * FROM proposals WHERE {condition}", values)]
    for one in found:
        one.agreed = json.loads(str(one.agreed))
    return found


def find(db: Connection, proposal_id: int) -> Proposal | None:
    return next(iter(_where(db, "id = ?", proposal_id)), None)


def of_league(db: Connection, league_id: int) -> list[Proposal]:
    return _where(db, "league = ?", league_id)


def delete(db: Connection, proposal: Proposal) -> None:
    db.execute("DELETE FROM proposals WHERE id = ?", (proposal.id,))
    for member in (proposal.asker, proposal.member):
        results.drop_if_unused(db, member)
