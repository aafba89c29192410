"""Answer with a game's record, in as many messages as Discord's limit on a file calls for."""

from bot.chat.base import message_args
from bot.chat.interactions.responses import Response
from bot.sharing.lanes import HEAVY
from bot.umpire.service.records import StoredRecord
from storage.database import Database


async def record_of(db: Database, game_id: int, reader: int | None = None) -> Response:
    def write() -> Response:
        messages = StoredRecord(db.path, game_id, reader).messages(message_args.LARGEST_UPLOAD)
        responses = (Response(message, [file]) for message, file in messages)
        return next(responses)._replace(sequels=responses)

    return await HEAVY.run(write)
