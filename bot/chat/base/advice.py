"""Say in plain words how to mend what Discord has refused."""

from bot.chat.base.tasks import BLOCKED_WORDS

PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
}
ARCHIVED = 50083
NO_PERMISSION = f"Ask a moderator to give me these permissions there: {', '.join(PERMISSIONS.values())}."
ADVICE = {
    10003: "The channel has been deleted.",
    40058: "I cannot post in a forum itself: use one of its posts.",
    50001: f"If it is a private thread, @mention me in it to add me. {NO_PERMISSION}",
    50009: "The server's verification level keeps me out: ask a moderator to give me a role.",
    ARCHIVED: "The thread is archived: reopen it.",
    160005: "The thread is locked: ask a moderator to unlock it.",
    160006: "The server has as many active threads as Discord allows: close some.",
    400001: "Discord has limited uploads in this server. Until that is lifted, games go on in words alone.",
    **dict.fromkeys(
        (50007, 50278), "Allow direct messages in this server's Privacy Settings, or use `/orders`."
    ),
    **dict.fromkeys(BLOCKED_WORDS, "AutoMod blocks my messages: ask a moderator to exempt me."),
}
