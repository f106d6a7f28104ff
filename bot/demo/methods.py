"""The Bot API's methods."""

import re
from collections.abc import Callable
from typing import Any

from bot.demo import limits
from bot.demo.cloud import Chat, Cloud
from bot.demo.limits import BadRequest, FloodControl, Json, Migrated, Refusal, utf16_length
from bot.demo.markup import Formatted, parse
from bot.demo.messages import File, Kind, Message, read_keyboard
from bot.demo.polls import read_poll

_COMMAND = re.compile(r"[a-z0-9_]{1,32}")
_CHAT_ACTIONS = ("typing", "upload_document", "upload_photo")


class Methods:
    def __init__(self, cloud: Cloud, *, rate_limits: bool) -> None:
        self._cloud = cloud
        self._flood = FloodControl(cloud.clock) if rate_limits else None
        self._immediate: dict[str, Callable[[Json], Any]] = {
            "getMe": lambda _: cloud.bot,
            "setWebhook": cloud.webhook.set,
            "getWebhookInfo": cloud.webhook.info,
            "deleteWebhook": self._delete_webhook,
            "sendMessage": lambda params: self._send(params, _text(params, "message is too long")),
            "sendDocument": lambda params: self._send_file(params, "document"),
            "sendPhoto": lambda params: self._send_file(params, "photo"),
            "sendPoll": lambda params: self._send(params, Formatted(), poll=read_poll(params)),
            "sendChatAction": self._send_chat_action,
            "editMessageText": lambda params: self._edit(params, _text(params, "MESSAGE_TOO_LONG")),
            "editMessageReplyMarkup": lambda params: self._edit(params, None),
            "deleteMessage": self._delete_message,
            "answerCallbackQuery": self._answer_callback_query,
            "setMyCommands": lambda params: self._set_menu(params, params.get("commands", [])),
            "deleteMyCommands": lambda params: self._set_menu(params, []),
            "getFile": self._get_file,
        }

    async def call(self, method: str, params: Json) -> Any:
        if method == "getUpdates":
            if self._cloud.webhook.url:
                raise Refusal(409, "Conflict: can't use getUpdates method while webhook is active")
            return await self._cloud.updates.poll(
                offset=int(params.get("offset", 0)),
                limit=int(params.get("limit", limits.UPDATES_PER_POLL)),
                seconds=float(params.get("timeout", 0)),
                allowed=params.get("allowed_updates"),
            )
        if method not in self._immediate:
            raise Refusal(404, "Not Found")
        return self._immediate[method](params)

    def _delete_webhook(self, params: Json) -> bool:
        self._cloud.webhook.url = ""
        if params.get("drop_pending_updates"):
            self._cloud.updates.clear()
        return True

    def _send(self, params: Json, body: Formatted, **parts: Any) -> Json:
        keyboard = read_keyboard(params.get("reply_markup"))
        chat = self._open_chat(params)
        self._count(chat)
        message = self._cloud.post(chat, self._cloud.bot, body, keyboard=keyboard, **parts)
        return message.as_json(chat.as_json())

    def _send_file(self, params: Json, kind: Kind) -> Json:
        given = params.get(kind)
        if given is None:
            raise BadRequest(f"there is no {kind} in the request")
        file = given if isinstance(given, File) else self._cloud.files.get(given)
        if file is None:
            raise BadRequest("wrong file identifier/HTTP URL specified")
        size = len(file.content)
        if not size:
            raise BadRequest("file must be non-empty")
        if size > limits.UPLOAD_BYTES:
            raise Refusal(413, "Request Entity Too Large")
        if kind == "photo" and size > limits.PHOTO_BYTES:
            raise BadRequest(f"file of size {size} bytes is too big for a photo")
        if kind == "photo" and not file.picture_type:
            raise BadRequest("IMAGE_PROCESS_FAILED")
        caption = parse(params.get("caption", ""), params.get("parse_mode"))
        if utf16_length(caption.text) > limits.CAPTION_LENGTH:
            raise BadRequest("message caption is too long")
        return self._send(params, caption, kind=kind, file=file)

    def _send_chat_action(self, params: Json) -> bool:
        self._open_chat(params)
        if params.get("action") not in _CHAT_ACTIONS:
            raise BadRequest("wrong parameter action in request")
        return True

    def _edit(self, params: Json, body: Formatted | None) -> Json:
        keyboard = read_keyboard(params.get("reply_markup"))
        chat = self._open_chat(params)
        message = _message(chat, params, "edit")
        if not message.from_bot:
            raise BadRequest("message can't be edited")
        if body and (message.file or message.poll):
            raise BadRequest("there is no text in the message to edit")
        body = body or message.body
        if (body, keyboard) == (message.body, message.keyboard):
            raise BadRequest(
                "message is not modified: specified new message content and reply markup are "
                "exactly the same as a current content and reply markup of the message"
            )
        self._count(chat)
        message.rewrite(body, keyboard, self._cloud.clock())
        return message.as_json(chat.as_json())

    def _delete_message(self, params: Json) -> bool:
        chat = self._open_chat(params)
        message = _message(chat, params, "delete")
        if self._cloud.clock() - message.date > limits.DELETABLE_SECONDS:
            raise BadRequest("message can't be deleted for everyone")
        chat.messages.remove(message)
        return True

    def _answer_callback_query(self, params: Json) -> bool:
        text = params.get("text", "")
        if utf16_length(text) > limits.TOAST_LENGTH:
            raise BadRequest("MESSAGE_TOO_LONG")
        press = self._cloud.unanswered.pop(params.get("callback_query_id", ""), None)
        if not press or self._cloud.clock() - press.time > limits.PRESS_ANSWERABLE_SECONDS:
            raise BadRequest("query is too old and response timeout expired or query ID is invalid")
        press.chat.toasts.append(text)
        return True

    def _set_menu(self, params: Json, commands: list[Json]) -> bool:
        if len(commands) > limits.MENU_COMMANDS:
            raise BadRequest("BOT_COMMANDS_TOO_MUCH")
        for entry in commands:
            if not _COMMAND.fullmatch(entry["command"]):
                raise BadRequest("BOT_COMMAND_INVALID")
            if not 0 < len(entry["description"]) <= limits.COMMAND_DESCRIPTION_LENGTH:
                raise BadRequest("BOT_COMMAND_DESCRIPTION_INVALID")
        scope = params.get("scope", {"type": "default"})
        key = self._chat(scope).id if scope["type"] == "chat" else scope["type"]
        self._cloud.menus[key, params.get("language_code", "")] = commands
        return True

    def _get_file(self, params: Json) -> Json:
        file = self._cloud.files.get(params.get("file_id", ""))
        if file is None:
            raise BadRequest("invalid file_id")
        if len(file.content) > limits.DOWNLOAD_BYTES:
            raise BadRequest("file is too big")
        return file.as_json() | {"file_path": f"documents/{file.id}"}

    def _chat(self, params: Json) -> Chat:
        if "chat_id" not in params:
            raise BadRequest("chat_id is empty")
        chat_id = str(params["chat_id"])
        chat = self._cloud.chats.get(int(chat_id)) if chat_id.lstrip("-").isdecimal() else None
        if chat is None:
            raise BadRequest("chat not found")
        return chat

    def _open_chat(self, params: Json) -> Chat:
        chat = self._chat(params)
        if chat.moved_to:
            raise Migrated(chat.moved_to)
        if chat.blocked:
            raise Refusal(403, "Forbidden: bot was blocked by the user")
        if not chat.started:
            raise Refusal(403, "Forbidden: bot can't initiate conversation with a user")
        return chat

    def _count(self, chat: Chat) -> None:
        if self._flood:
            self._flood.admit(chat.id, is_group=chat.is_group)


def _text(params: Json, too_long: str) -> Formatted:
    source = params.get("text", "")
    if not source:
        raise BadRequest("message text is empty")
    if len(source.encode()) > limits.MARKUP_BYTES:
        raise BadRequest("text is too long")
    body = parse(source, params.get("parse_mode"))
    if not body.text:
        raise BadRequest("text must be non-empty")
    if utf16_length(body.text) > limits.TEXT_LENGTH:
        raise BadRequest(too_long)
    return body


def _message(chat: Chat, params: Json, purpose: str) -> Message:
    wanted = int(params.get("message_id", 0))
    for message in reversed(chat.messages):
        if message.id == wanted:
            return message
    raise BadRequest(f"message to {purpose} not found")
