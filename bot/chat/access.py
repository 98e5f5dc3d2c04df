"""Letting an event in or turning it away, and the owner's /allow and /revoke."""

from dataclasses import replace
from datetime import timedelta

from bot.dialogue.scene import Scene
from bot.i18n import locale_of
from bot.services import access
from bot.services.access import Admission, Owner
from bot.telegram import buttons, outbox
from bot.telegram.events import EventKind
from bot.views import access as views
from bot.views.access import Decide, Decision, ShowRoll
from scheduler.phrases import Refusal
from storage import chats
from storage.models import Access, Chat, Lane, Roll

DAY = timedelta(days=1)
# So that a crowd of strangers cannot flood an owner.
ASKED_GAP, CROWD_GAP = timedelta(minutes=1), timedelta(minutes=10)


def admit(scene: Scene) -> bool:
    """Whether the event is to be handled. A stranger is told once a day that it is not."""
    tx, settings, chat, event = scene.tx, scene.settings, scene.chat, scene.event
    if event.command == "start" and event.text and access.claim(tx, settings, chat, event.text):
        scene.say(scene.locale.tr("You now own this bot. Let others in with /allow."))
    if _is_about_access(scene) and access.is_owner(tx, settings, event.sender.id):
        return True
    admission = access.admit(tx, settings, chat, event.sender.id)
    if admission == Admission.SPONSORED:
        report_group(scene)
    elif admission == Admission.STRANGER:
        _turn_away(scene)
    return admission in (Admission.ADMITTED, Admission.SPONSORED)


def command(scene: Scene) -> None:
    """Of a name or an id, of the person mentioned or replied to, or of this group. Otherwise, the lists."""
    event, owner = scene.event, _owner(scene)
    action: Decision = "allow" if event.command == "allow" else "revoke"
    replied_to = event.quote.sender if event.quote and not event.quote.from_bot and not event.text else None
    if person := event.mentions[0] if event.mentions else replied_to:
        if not person.id:  # an anonymous admin
            raise Refusal("Send /{command} with a name, or with a numeric id.", command=action)
        chat = chats.lock(scene.tx, person.id)
        chat.title, chat.username = chat.title or person.name, person.username or chat.username
        _decide(scene, owner, action, chat)
    elif event.text:
        _decide_by_name(scene, owner, action, event.text)
    elif scene.chat.is_group:
        _decide(scene, owner, action, scene.chat)
    else:
        has_askers = action == "allow" and access.count(scene.tx, owner, Roll.ASKED)
        show_roll(scene, ShowRoll(roll=Roll.ASKED if has_askers else Roll.ALLOWED))


def decide(scene: Scene, press: Decide) -> None:
    _decide(scene, _owner(scene), press.action, chats.lock(scene.tx, press.telegram_id))


def show_roll(scene: Scene, press: ShowRoll) -> None:
    owner = _owner(scene)
    found = access.listed(scene.tx, owner, press.roll, views.PAGE, press.page * views.PAGE)
    counts = {roll: access.count(scene.tx, owner, roll) for roll in Roll}
    scene.show(views.roll(press, found, counts, scene.locale))


def _decide_by_name(scene: Scene, owner: Owner, action: Decision, words: str) -> None:
    if chat := access.named(scene.tx, owner, words):
        _decide(scene, owner, action, chat)
    elif scene.chat.is_group:  # whose members must not see who else uses the bot
        raise Refusal("I can't tell who that is. Reply to one of their messages, or ask me in private.")
    elif found := access.search(scene.tx, owner, words, views.PAGE):
        scene.send(views.candidates(action, found, scene.locale))
    else:
        raise Refusal(
            "Nobody by that name has written to me. Send /{command} with a numeric id.", command=action
        )


def _decide(scene: Scene, owner: Owner, action: Decision, chat: Chat) -> None:
    if action == "revoke":
        groups = access.revoke(scene.tx, owner, chat)
        scene.show(views.revoked(chat, groups, scene.locale, names_groups=not scene.chat.is_group))
    else:
        groups = access.allow(scene.tx, owner, chat, tell=chat is not scene.chat)
        scene.show(views.allowed(chat, groups, scene.locale))


def report_group(scene: Scene) -> None:
    tx, group = scene.tx, scene.chat
    assert group.sponsor_id
    sponsor = chats.lock(tx, group.sponsor_id)
    sponsor.title = sponsor.title or scene.event.sender.name
    for chat in access.owners_to_tell(tx, scene.settings, f"group {group.id} {sponsor.id}", DAY):
        outbox.put(tx, chat, 0, views.sponsored(group, sponsor, locale_of(chat)))


def _turn_away(scene: Scene) -> None:
    tx, chat, event = scene.tx, scene.chat, scene.event
    if event.kind == EventKind.PRESS:
        scene.tell(scene.locale.tr("Sorry, this bot is private."))
    elif chats.first_notice(tx, chat, "private", tx.now + DAY):
        message = replace(
            views.turned_away(chat, scene.locale), reply_to=event.message_id if chat.is_group else None
        )
        outbox.put(tx, chat, event.thread_id, message, lane=Lane.STRANGER)
        if chat.access == Access.UNKNOWN:
            _report_asker(scene)


def _report_asker(scene: Scene) -> None:
    for notice, gap, view in (
        ("knock", ASKED_GAP, views.has_asked),
        ("crowd", CROWD_GAP, views.others_have_asked),
    ):
        if owners := access.owners_to_tell(scene.tx, scene.settings, notice, gap):
            for chat in owners:
                outbox.put(scene.tx, chat, 0, view(scene.chat, locale_of(chat)))
            return


def _is_about_access(scene: Scene) -> bool:
    if scene.event.kind == EventKind.PRESS:
        return buttons.parse(scene.event.text, [Decide]) is not None
    return scene.event.command in ("allow", "revoke")


def _owner(scene: Scene) -> Owner:
    return access.as_owner(scene.tx, scene.settings, scene.event.sender.id)
