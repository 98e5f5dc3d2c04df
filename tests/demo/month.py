"""Lives a month in a few seconds. Each step is one of the bot's own operations, at a moved `tx.now`."""

import heapq
import itertools
import random
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import select

from bot.agent.endings import scheduled
from bot.agent.model import ModelError
from bot.agent.reports import Report
from bot.agent.transcript import Transcript
from bot.dialogue.checkins import announcing
from bot.dialogue.scene import Setup
from bot.i18n import ENGLISH
from bot.services import access, budget, memory
from bot.settings import Settings
from bot.telegram.text import Text
from bot.views.checkins.prompts import READY_MADE
from bot.workers import settling, ticker
from scheduler import firing, jobs, reader, reminders, runs
from scheduler.actor import NO_LIMITS, Actor
from scheduler.checkins import answers, digests, roster, settings
from scheduler.problems import Problem
from scheduler.reader.checkins import sort_of
from storage import chats, deliveries
from storage.models import CheckIn, Kind, Member, Round, Status, Step, Turn
from storage.schema import open_database
from tests.demo import cast
from tests.standins.chats import BOT, USERNAME
from tests.web.visitors import start_with_web

LENGTH = timedelta(days=30)
ZONE = ZoneInfo("Europe/Berlin")


def start_after_a_month(world):
    world.env["ALLOWED_USERS"] = str(cast.OLIVIA)
    values = {name.lower(): value for name, value in world.env.items()}
    with open_database(world.env["DATABASE_URL"], create=True) as database:
        Month(database, world.telegram, Settings(_env_file=None, **values)).live(datetime.now(UTC))
    return start_with_web(world)


class Month:
    def __init__(self, database, telegram, bot_settings):
        self.database, self.telegram = database, telegram
        self.setup = Setup(bot_settings, USERNAME, hears_everything=False)
        self.owner, self.people = (
            access.Owner(bot_settings),
            {who.id: who for who in (*cast.TEAM, cast.OWNER)},
        )
        self.chance, self.serials = random.Random(7), itertools.count(1)
        self.plans, self.rounds_seen, self.work = [], set(), {}

    def live(self, end):
        self.end, now = end, end - LENGTH
        self.plan(now, self.begin)
        self.plan(end - timedelta(days=12), self.take_holiday)
        self.plan(end - timedelta(days=8), self.add_broken_task)
        self.plan(end - timedelta(hours=3), self.knock)
        for day in range(LENGTH.days):
            self.plan(end - timedelta(days=day, minutes=1), self.chat_with_model)
        due = end
        while (now := max(now, min(due, self.plans[0][0] if self.plans else end))) < end:
            with self.database.transaction() as tx:
                tx.now = now
                while self.plans and self.plans[0][0] <= now:
                    heapq.heappop(self.plans)[-1](tx)
                self.run_bot(tx)
                due = firing.next_due(tx) or end

    def plan(self, moment, step, *values):
        heapq.heappush(self.plans, (moment, next(self.serials), lambda tx: step(tx, *values)))

    def actor(self, tx, person, chat=None):
        who, is_admin = self.people[person], person == cast.TOMAS
        return Actor(
            chats.lock(tx, chat or person), NO_LIMITS, who.id, who.name, who.username, lambda: is_admin
        )

    # What people do

    def begin(self, tx):
        for who in self.people.values():
            access.allow(tx, self.owner, self.meet(tx, who))
        group = chats.lock(tx, cast.GROUP)
        group.title = self.telegram.chat(cast.GROUP).title = cast.GROUP_TITLE
        access.allow(tx, self.owner, group)
        for who in cast.TEAM:
            self.telegram.join(cast.GROUP, who.id, admin=who.id == cast.TOMAS)
        for name, when in (("Standup", "weekdays at 9:30"), ("Retro", "every Friday at 15:00")):
            wanted = settings.Change(read(tx, when), questions=[*map(ENGLISH.tr, READY_MADE[sort_of(name)])])
            checkin, _ = settings.create(tx, self.actor(tx, cast.TOMAS, cast.GROUP), name, wanted)
            for who in cast.TEAM:
                roster.join(tx, self.actor(tx, who.id, cast.GROUP), checkin, who)
            roster.work_on(tx, self.actor(tx, 108, cast.GROUP), checkin, self.people[108], [0, 1, 3, 4])
        for reminder in cast.REMINDERS:
            self.add(tx, *reminder, Kind.REMINDER)
        for *task, _ in cast.TASKS:
            self.add(tx, *task, Kind.TASK)
        jobs.pause(tx, self.actor(tx, cast.MAYA), self.add(tx, *cast.PAUSED, Kind.REMINDER))
        for fact in cast.FACTS:
            memory.remember(self.actor(tx, cast.MAYA), fact)

    def meet(self, tx, who):
        self.telegram.user(
            who.id, first_name=who.name, **({"username": who.username} if who.username else {})
        )
        chat = chats.lock(tx, who.id)
        chat.title = self.telegram.chat(who.id).first_name = who.name
        chat.username = who.username or ""
        return chat

    def add(self, tx, person, when, message, kind):
        return jobs.add(tx, self.actor(tx, person), jobs.Draft(read(tx, when), message, kind))

    def add_broken_task(self, tx):
        self.add(tx, *cast.BROKEN_TASK, Kind.TASK)

    def take_holiday(self, tx):
        actor, back_on = self.actor(tx, 104, cast.GROUP), tx.now.date() + timedelta(days=7)
        for checkin in tx.scalars(select(CheckIn)).all():
            self.tell(tx, roster.go_away(tx, actor, checkin, self.people[104], back_on))

    def knock(self, tx):
        for who in (*cast.ASKING, cast.REVOKED):
            access.admit(tx, self.setup.settings, self.meet(tx, who), who.id)
        access.revoke(tx, self.owner, chats.lock(tx, cast.REVOKED.id))

    def chat_with_model(self, tx):
        tokens = self.chance.randint(30_000, 90_000) // (1 if tx.now.weekday() < 5 else 4)
        budget.spend(tx, chats.lock(tx, self.chance.choice([*self.people])), None, None, tokens)

    def answer_round(self, tx, round_id, answering):
        round_ = tx.get(Round, round_id)
        for who in answering:
            member, actor = tx.get(Member, (round_.job_id, who.id)), self.actor(tx, who.id, cast.GROUP)
            if member.is_expected(round_.day) and not member.is_away(round_.day):
                text = self.chance.choice(cast.RETRO) if round_.name == "Retro" else self.report(tx, member)
                posted = self.telegram.chat(cast.GROUP).post(self.telegram.user(who.id), text=text)
                self.tell(
                    tx, answers.add(tx, actor, round_, answers.Said(text, actor.chat, posted.id, tx.now))
                )

    def report(self, tx, member):
        """Each day's work is the plan of the day before."""
        step = self.work[member.person_id] = self.work.get(member.person_id, member.person_id * 2) + 1
        (_, done), (plan, _) = (cast.WORK[(step + ahead) % len(cast.WORK)] for ahead in (0, 1))
        is_lately = self.end - tx.now < timedelta(days=5)
        if member.person_id in (105, 106) if is_lately else self.chance.random() < 0.08:
            return f"1. {done}\n2. {plan}\n3. {cast.BLOCKERS[member.person_id % len(cast.BLOCKERS)]}"
        return f"1. {done}\n2. {plan}\n3. Nothing"

    def tap_done(self, tx, person, run_id):
        reminders.done(tx, self.actor(tx, person), run_id)

    # What the bot's loops would do

    def run_bot(self, tx):
        if ticker.tick(tx, self.setup)[0]:
            for turn in tx.scalars(select(Turn)).all():
                self.take_turn(tx, turn, turn.run)
            for round_id in sorted(set(tx.scalars(select(Round.id))) - self.rounds_seen):
                self.rounds_seen.add(round_id)
                answering = [who for who, habit in cast.TEAM.items() if self.chance.random() < habit]
                self.chance.shuffle(answering)
                self.plan(tx.now + timedelta(minutes=20), self.answer_round, round_id, answering)
        self.send(tx)

    def take_turn(self, tx, turn, run):
        budget.spend(tx, turn.chat, None, run, self.chance.randint(900, 4000))
        tx.now += timedelta(seconds=self.chance.lognormvariate(1.5, 0.5))
        if run.step == Step.SUMMARY:
            self.tell(tx, digests.summarised(tx, tx.get(Round, run.target_id), ""))
            runs.finish(tx, run, Status.SILENT, "")
        else:
            said = next((report for _, _, message, report in cast.TASKS if message == run.message), None)
            result = Report(said, Text(said)) if said else ModelError(Problem.EMPTY)
            scheduled.end(tx, self.setup.settings, turn, run, Transcript(messages=[]), result)
        tx.delete(turn)

    def send(self, tx):
        tx.now += timedelta(seconds=self.chance.uniform(0.1, 0.6))
        while deliveries.advance_now(tx) or (ready := deliveries.ready(tx, 100, ())):
            for row in ready:
                room, run = self.telegram.chat(row.chat.telegram_id), row.run
                settling.settle(
                    tx, [settling.Attempt(row, row.message_id or room.post(BOT, text=row.text).id)]
                )
                if run and run.kind == Kind.REMINDER and self.chance.random() < 0.88:
                    self.plan(tx.now + timedelta(minutes=9), self.tap_done, room.id, run.id)

    def tell(self, tx, notices):
        announcing.announce(tx, self.setup, chats.lock(tx, cast.GROUP), notices)


def read(tx, when):
    return reader.read(f"remind me {when} to do it", tx.now, ZONE).schedule
