"""What chats and owners are told when the model fails. Each `{reason}` is a sentence of its own."""

from datetime import timedelta

from bot.i18n import Locale
from bot.telegram.outbox import Message
from bot.telegram.text import code, lines
from bot.views import cards
from scheduler.jobs import Verb
from scheduler.phrases import Phrase, plural
from scheduler.problems import Problem
from storage.models import About, Job, Run, Subject

REASONS = {
    Problem.UNREACHABLE: Phrase("The model provider could not be reached."),
    Problem.DOWN: Phrase("The model provider is out of order."),
    Problem.BUSY: Phrase("The model provider is too busy."),
    Problem.TOO_SLOW: Phrase("The model took too long."),
    Problem.GARBLED: Phrase("The model's reply was unreadable."),
    Problem.NO_MODEL: Phrase("No model is configured."),
    Problem.BAD_KEY: Phrase("The model provider refused OPENAI_API_KEY."),
    Problem.NO_CREDIT: Phrase("The account at the model provider is out of credit."),
    Problem.UNKNOWN_MODEL: Phrase("The model provider does not know OPENAI_MODEL."),
    Problem.UNSUPPORTED: Phrase("The model does not support what this bot needs."),
    Problem.FORBIDDEN: Phrase("The model provider denies this bot access."),
    Problem.BOT_OVER_BUDGET: Phrase("This bot has used today's tokens."),
    Problem.CHAT_OVER_BUDGET: Phrase("This chat has used today's tokens."),
    Problem.SHARE_USED: Phrase("Each member has a share of the group's tokens, and today's is used up."),
    Problem.KEPT_FOR_ADMINS: Phrase("The rest of today's tokens are kept for this group's admins."),
    Problem.TOO_LONG: Phrase("The request was too long for the model."),
    Problem.FLAGGED: Phrase("The model provider's content filter stopped the request."),
    Problem.REJECTED: Phrase("The model provider rejected the request."),
    Problem.CANNOT_SEE: Phrase("This bot's model cannot look at pictures."),
    Problem.FILE_TOO_BIG: Phrase("I read files of up to 10 MB."),
    Problem.FILE_LOST: Phrase("I could not get that file from Telegram."),
    Problem.FILE_UNREADABLE: Phrase(
        "I found no text in that file. I read photos, text files and PDFs that are not scans."
    ),
    Problem.EMPTY: Phrase("The model's reply was empty."),
    Problem.ENDLESS: Phrase("The model kept using tools and did not finish."),
    Problem.SOURCE_DOWN: Phrase("A source did not answer."),
    Problem.SOURCE_GONE: Phrase("A source could not be read."),
    Problem.BUG: Phrase("Something went wrong on my side."),
}


def for_owners(problem: Problem, explanation: str, locale: Locale) -> Message:
    """Only owners see the provider's own words."""
    notice = locale.tr(
        "⚠️ Agent turns are failing. {reason} Reminders, commands and standups go on.", reason=REASONS[problem]
    )
    details = locale.rich("Details: {explanation}", explanation=code(explanation)) if explanation else None
    return Message(lines(notice, details))


def stopped(problem: Problem, back_in: timedelta | None, locale: Locale) -> Message:
    notice = locale.tr("⚠️ The assistant has stopped for now. {reason}", reason=REASONS[problem])
    back = locale.tr("It is back in {span}.", span=back_in) if back_in else None
    return Message(lines(notice, back, locale.tr("Reminders, commands and standups go on.")))


def held_back(job: Job, problem: Problem, back_in: timedelta, locale: Locale) -> Message:
    notice = locale.tr("⚠️ {title} did not run. {reason}", title=cards.title(job), reason=REASONS[problem])
    return Message(
        lines(notice, locale.tr("It is back in {span}.", span=back_in)), subject=Subject(About.JOB, job.id)
    )


def failed(job: Job, problem: Problem, locale: Locale) -> Message:
    text = locale.tr("⚠️ {title} failed this time. {reason}", title=cards.title(job), reason=REASONS[problem])
    run_now = cards.button(locale.tr("Run now"), Verb.RUN, job)
    return Message(text, [[run_now]], Subject(About.JOB, job.id))


def paused(job: Job, problem: Problem, locale: Locale) -> Message:
    sentence = plural(
        "⏸ {title} is paused after {count} failed run. {reason}",
        "⏸ {title} is paused after {count} failed runs in a row. {reason}",
        job.failures,
        title=cards.title(job),
        reason=REASONS[problem],
    )
    resume = cards.button(locale.tr("Resume"), Verb.RESUME, job)
    return Message(locale.tr(sentence), [[resume]], Subject(About.JOB, job.id))


def in_doubt(tool: str, locale: Locale) -> Message:
    return Message(
        locale.tr(
            "⚠️ A call of {tool} got no answer. It may or may not have taken effect, and I did not repeat it.",
            tool=tool,
        )
    )


def given_up(run: Run | None, locale: Locale) -> Message:
    if run:
        return Message(locale.tr("Something went wrong on my side with {title}.", title=cards.title(run)))
    return Message(locale.tr(REASONS[Problem.BUG]))
