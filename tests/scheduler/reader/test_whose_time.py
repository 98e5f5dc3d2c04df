"""Times that depend on the rest of the sentence, said in Berlin on Wednesday 6 January 2027 at 10:00."""

from datetime import date, datetime

import pytest

from bot.i18n import ENGLISH
from scheduler.reader import cues, parts, read_change
from tests.scheduler.reader.test_reader import BERLIN, said, table, words

READINGS = """
    this time tomorrow | Thu 7 Jan at 10:00
    same time next week | Wed 13 Jan at 10:00
    on Friday at the same time | Fri 8 Jan at 10:00
    this time in 2 weeks | Wed 20 Jan at 10:00
    every day at this time | Every day at 10:00
    same time | When?
    the call was at 3pm, remind me same time tomorrow | Thu 7 Jan at 15:00
    twice at 3pm | At what times?
    twice tomorrow at 9 and 5 | Thu 7 Jan at 09:00 and 17:00
    took one at 8am, remind me 6 hours later | Wed 6 Jan at 14:00
    20 minutes later | Wed 6 Jan at 10:20
    it went in at 9:45, remind me 40 minutes after that | Wed 6 Jan at 10:25
    set a reminder for 3 days from Monday | Thu 14 Jan at 09:00
    daily for 3 days from today at 5pm | Every day at 17:00, until Fri 8 Jan
    remind me for 2 days starting Friday at 8pm | Every day at 20:00, from Fri 8 Jan, until Sat 9 Jan
    at 8pm, 3 days in a row | Every day at 20:00, until Fri 8 Jan
    the next 3 Mondays | Every Monday at 09:00, until Mon 25 Jan
    at 9 for the next 2 nights | Every day at 21:00, until Thu 7 Jan
    on the 2nd and 4th Saturday | Monthly on the second and fourth Saturday at 09:00, until Sat 23 Jan
    every day the week before 5 March | I couldn't work out all of that. When shall I remind you?
    on Friday and then every 2 weeks | Every other Friday at 09:00, from Fri 8 Jan
    in 10 minutes and then every hour | Every hour, from Wed 6 Jan at 10:10
    I saw Al on Friday, remind me at 5 to thank him | On which day?
    the exam is on the 20th so remind me at 7pm to study | On which day?
    her birthday is on the 20th, remind me at 9am to ring | Wed 20 Jan at 09:00
    late next week | I couldn't work out all of that. When shall I remind you?
    daily at 8pm x3 | Every day at 20:00, until Fri 8 Jan
    at seventeen thirty | Wed 6 Jan at 17:30
    at 3 ring Al up. no wait, 4 | I couldn't work out “no wait, 4”. Pick a time below, or send another.
    at 5 go to the gym. Make that 6 | I couldn't work out “Make that 6”. Pick a time below, or send another.
    remind me tomorrow to say I can't make it on Friday | Thu 7 Jan at 09:00
    5 minutes before every hour | Every day, every hour from 00:55 to 23:55
    hourly, 10 minutes before | I couldn't work out all of that. When shall I remind you?
    remind me after the 2pm call to write | I couldn't work out all of that. When shall I remind you?
    in time for the 6:10 train | I couldn't work out all of that. When shall I remind you?
    an hour into my 1pm shift | Wed 6 Jan at 14:00
    the day before and the morning of my scan on the 21st | Wed 20 Jan at 09:00; also Thu 21 Jan at 09:00
    every month end | Monthly on the last day at 09:00
    at the end of every week | Every Friday at 09:00
    daily at 5pm for the rest of January | Every day at 17:00, until Sun 31 Jan
    on the 10th 11th and 12th | Monthly on the 10th, 11th and 12th at 09:00, until Tue 12 Jan
    Friday at 9 book dinner | Fri 8 Jan at 09:00
    daily at 9 make the bed | Every day at 09:00
    remind me evary day at 8pm to row | I couldn't work out “evary”. Pick a time below, or send another.
    daily morning 6 am and evening 6 pm | Every day at 06:00 and 18:00
    weeknights at 9 | Weekdays at 21:00
    m/w/f 7am | Every Monday, Wednesday and Friday at 07:00
    every mon + thu 6pm | Every Monday and Thursday at 18:00
    tomorrow 0730 bus | Thu 7 Jan at 07:30
    every morning 5.30 for yoga | Every day at 05:30
    call Al tomorrow, say 11 | Thu 7 Jan at 11:00
    at 4 fetch Al, well 4:30 really | I couldn't work out “well 4:30”. Pick a time below, or send another.
    remind me at 5 about the game, it's at 6 | Wed 6 Jan at 17:00
    I must be there by 6, remind me to leave | When?
    remind me to leave for the 6pm train | When?
    remind me to ring Al at 11 to confirm Friday | On which day?
    set an annual reminder for 14 Jan | Yearly on the 14th of January at 09:00
    alarm 5:45 | Thu 7 Jan at 05:45
    set an alarm for 5 to baste the roast | Wed 6 Jan at 17:00
    remind me everymonday at 5pmto row | Every Monday at 17:00
    from Friday to Sunday at 9 | Every day at 09:00, from Fri 8 Jan, until Sun 10 Jan
    /remind Dad at 5pm to row | Wed 6 Jan at 17:00
    the shop closes at 6, remind me to buy milk | When?
    remind me to close at 6 | Wed 6 Jan at 18:00
    heat the oven at 425 tonight | Wed 6 Jan at 21:00
    sat + sun at 10 | Weekends at 10:00, until Sun 10 Jan
    remind me tomorrow at 9 to buy drinks for the party | Thu 7 Jan at 09:00
    remind me tomorrow at 9 to show Al the bed sheets | Thu 7 Jan at 09:00
    remind me at 5 to wake the baby | Wed 6 Jan at 17:00
    remind me at 8 to pack for the morning | Wed 6 Jan at 20:00
    flight at 6am tomorrow, remind me at 3:30 | Thu 7 Jan at 03:30
    the party is on Saturday, remind me to buy a gift | When?
    I go shopping on Saturday, remind me to buy a gift | Sat 9 Jan at 09:00
    ring Al tomorrow about 4 | Thu 7 Jan at 16:00
    remind me tomorrow about 2 of the bills | Thu 7 Jan at 09:00
    tomorrow ring Al, evening pls | I couldn't work out “evening”. Pick a time below, or send another.
    Friday ring Al, 3 would be good | I couldn't work out “3”. Pick a time below, or send another.
    Ed rang at 9, remind me to call him back | When?
    remind me to return the shoes I bought tomorrow | Thu 7 Jan at 09:00
    remind me to study for Friday's test | When?
    remind me at 2 to send the notes from Friday | Wed 6 Jan at 14:00
    remind me tomorrow at 8 to email Jo about dinner | Thu 7 Jan at 08:00
    weekdays at 6:45 leave for work | Weekdays at 06:45
    daily at 11 go to sleep | Every day at 23:00
    ring Al at lunch tomorrow | Thu 7 Jan at 12:00
    ring Al tomorrow, late morning | Thu 7 Jan at 11:00
    ring Al tomorrow (evening) | Thu 7 Jan at 19:00
    take pills with dinner every day | When is that? Tell me a time.
    each Tuesday eve | Every Tuesday at 19:00
    it's on the 22nd, remind me a week before and on the day | Fri 15 Jan at 09:00; also Fri 22 Jan at 09:00
    remind me to get dinner started at 5:30 | Wed 6 Jan at 17:30
    remind me to lock up and close at 6 | Wed 6 Jan at 18:00
    remind me tomorrow to ring Pat, Jo, May | Thu 7 Jan at 09:00
    remind me tomorrow about 2024 | Thu 7 Jan at 09:00
    hourly stretch today | Every hour, until Wed 6 Jan at 23:59
    /remind tomz at 9 to call | I couldn't work out “tomz”. Pick a time below, or send another.
    /remind Monica at 5pm to row | Wed 6 Jan at 17:00
    weekly class starts tomorrow 6pm | Every Thursday at 18:00, from Thu 7 Jan
    wöchentlicher Kurs Start morgen 18 Uhr | Every Thursday at 18:00, from Thu 7 Jan
    at 5 ring Jo, same again tomorrow | I couldn't work out all of that. When shall I remind you?
    check the best before dates on Sunday | Sun 10 Jan at 09:00
    5pm their time | In which time zone?
    remind me tomz at 9 to call | I couldn't work out “tomz”. Pick a time below, or send another.
    it moved from Tue to Thu 10am, remind me an hour before | Thu 7 Jan at 09:00
"""

SENTENCES = """
    remind me to fast for 3 days from Monday | Mon 11 Jan at 09:00 | fast for 3 days
    daily at 8 row for 2 days from Monday | Every day at 08:00, from Mon 11 Jan, until Tue 12 Jan | row
    set up a weekly meeting for Friday | Every Friday at 09:00 | set up a meeting
    get a monthly pass on Friday | Fri 8 Jan at 09:00 | get a monthly pass
    remind me daily at 7 to wake up until Friday | Every day at 07:00, until Fri 8 Jan | wake up
    remind me daily at 7 to row up until Friday | Every day at 07:00, until Fri 8 Jan | row
    remind me to ring Al if I am free in the evening | When? | ring Al if I am free in the evening
    remind me to see if Al rang tomorrow evening | Thu 7 Jan at 19:00 | see if Al rang
    remind me at 5 to tell Al I'm off next week | Wed 6 Jan at 17:00 | tell Al I'm off next week
    remind me at 5 to make sure I row tomorrow | Thu 7 Jan at 17:00 | make sure I row
    remind me Friday to tell Al the game is at 3 | Fri 8 Jan at 09:00 | tell Al the game is at 3
    remind me to tell Al the party is on Saturday | When? | tell Al the party is on Saturday
    remind me at 7pm to end the essay due tomorrow | Wed 6 Jan at 19:00 | end the essay due tomorrow
    remind me at 6 to ask Al to come on Saturday | Wed 6 Jan at 18:00 | ask Al to come on Saturday
    remind me every Monday to fast for 2 days | Every Monday at 09:00 | fast for 2 days
    Weekly report due tomorrow 5pm | Thu 7 Jan at 17:00 | Weekly report due tomorrow 5pm
    remind me at 11 to confirm Friday | Wed 6 Jan at 11:00 | confirm Friday
    thermostat at 20 tonight | Wed 6 Jan at 21:00 | thermostat at 20
    annual review 14 Jan | Thu 14 Jan at 09:00 | annual review
    weekly shop tomorrow 6pm | Thu 7 Jan at 18:00 | weekly shop
    don't let me miss the 2nd train tomorrow at 8 | Thu 7 Jan at 08:00 | the 2nd train
    remind me tomorrowto buy Tomorrowland tickets | Thu 7 Jan at 09:00 | buy Tomorrowland tickets
    give me a shout at 5 to row | Wed 6 Jan at 17:00 | row
    Sam's 30th on Saturday 7pm | Sat 9 Jan at 19:00 | Sam's 30th
    1:1 with Al tomorrow at 11 | Thu 7 Jan at 11:00 | 1:1 with Al
    5 a side Friday 7pm | Fri 8 Jan at 19:00 | 5 a side
    remind me to ask for Friday off | When? | ask for Friday off
"""


@pytest.mark.parametrize(("text", "meaning"), table(READINGS))
def test_time_is_read_in_its_context(text, meaning):
    assert words(said(text)) == meaning


@pytest.mark.parametrize(("text", "meaning", "message"), table(SENTENCES))
def test_task_keeps_the_time_words_that_are_its_own(text, meaning, message):
    reading = said(text)
    assert (words(reading), reading.message) == (meaning, message)


@pytest.mark.parametrize(
    ("old", "change", "meaning"),
    table("""
        Friday at 5pm | same time tomorrow | Thu 7 Jan 2027 at 17:00
        Friday at 5pm | same time next week | Fri 15 Jan 2027 at 17:00
        daily at 9am | in half an hour | Wed 6 Jan 2027 at 10:30
    """),
)
def test_change_counts_from_the_job_or_from_now_as_it_says(old, change, meaning):
    now = datetime(2027, 1, 6, 10, tzinfo=BERLIN)
    assert ENGLISH.value(read_change(said(old).schedule, [change], now, BERLIN).schedule) == meaning


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [("through Friday", 6, 8), ("the rest of the week", 6, 10), ("15.01-19.01", 15, 19)],
)
def test_stretch_of_days_may_begin_today_or_be_dotted(text, first, last):
    found = parts.days(text, datetime(2027, 1, 6, 10, tzinfo=BERLIN), BERLIN)
    assert found == [date(2027, 1, day) for day in range(first, last + 1)]


@pytest.mark.parametrize(
    ("text", "is_work"),
    [("suggest three dinners", True), ("quiz me on verbs", True), ("give me a shout", False)],
)
def test_work_for_the_assistant_is_told_from_a_plain_reminder(text, is_work):
    reading = said(f"every day at 9 {text}")
    assert reading.is_request
    assert cues.opens(reading.message, cues.Cue.WORK) == is_work


def test_the_team_is_everyone_but_its_lead_is_not():
    reading = said("/remind the team at 5pm to push")
    assert (reading.addressee, reading.message) == ("everyone", "push")
    assert said("remind the team lead at 5pm to push").addressee is None
