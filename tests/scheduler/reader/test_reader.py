"""What sentences mean when said in Berlin on Wednesday 6 January 2027 at 10:00."""

import re
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from bot.i18n import ENGLISH
from scheduler.reader import LONGEST_TEXT, read
from scheduler.schedules import upcoming

BERLIN, NEW_YORK = ZoneInfo("Europe/Berlin"), ZoneInfo("America/New_York")


def said(text, *answers, at="2027-01-06T10:00", zone=BERLIN):
    return read(text, datetime.fromisoformat(at).replace(tzinfo=zone), zone, answers)


def words(reading):
    return ENGLISH.value(reading.question.text if reading.question else reading.schedule).replace(" 2027", "")


def fires(text, count=1, at="2027-01-06T10:00", zone=BERLIN):
    now = datetime.fromisoformat(at).replace(tzinfo=zone)
    moments = upcoming(read(text, now, zone).schedule, now, count)
    return [moment.astimezone(zone).isoformat() for moment in moments]


def table(text):
    """Rows of `left | right`, as test cases named by their left side."""
    rows = [[cell.strip() for cell in line.split("|")] for line in text.strip().splitlines()]
    return [pytest.param(*row, id=row[0]) for row in rows]


def documented():
    page = (Path(__file__).parents[3] / "docs/phrases.md").read_text("utf-8")
    return table("\n".join(re.findall(r"^\| (.+) \|$", page.split("## ")[1], re.MULTILINE)[1:]))


@pytest.mark.parametrize(("text", "meaning"), documented())
def test_documented_example_is_read_as_shown(text, meaning):
    assert words(said(text)) == meaning.replace(" 2027", "")


ONE_SHOTS = """
    10 min | Wed 6 Jan at 10:10
    in 5 | Wed 6 Jan at 10:05
    in an hour and a half | Wed 6 Jan at 11:30
    in 1 1/2 hours | Wed 6 Jan at 11:30
    in 2 hours and twenty-five minutes | Wed 6 Jan at 12:25
    set an alert for half an hour from now | Wed 6 Jan at 10:30
    in 3 days at 5pm | Sat 9 Jan at 17:00
    in a week's time | Wed 13 Jan at 09:00
    in 2 weeks on Friday | Fri 22 Jan at 09:00
    a week on Friday | Fri 15 Jan at 09:00
    at 17h30 | Wed 6 Jan at 17:30
    AT 530 P.M. | Wed 6 Jan at 17:30
    quarter to 6 | Wed 6 Jan at 17:45
    half 5 | Wed 6 Jan at 17:30
    at 9 | Wed 6 Jan at 21:00
    at 09:00 | Thu 7 Jan at 09:00
    wake me at 6 | Thu 7 Jan at 06:00
    monday at 9 | Mon 11 Jan at 09:00
    supper on Monday at 8 | Mon 11 Jan at 20:00
    tomorrow night at 8 | Thu 7 Jan at 20:00
    tonight at 1 | Thu 7 Jan at 01:00
    tonight before 11 | Wed 6 Jan at 23:00
    at midnight | Thu 7 Jan at 00:00
    Friday at midnight | Sat 9 Jan at 00:00
    Friday at 12am | Fri 8 Jan at 00:00
    Friday from 7-9pm | Fri 8 Jan at 19:00
    the quiz from 8pm to 9pm | Wed 6 Jan at 20:00
    tomorow | Thu 7 Jan at 09:00
    the day after tomorrow | Fri 8 Jan at 09:00
    Wednesday at 2 | Wed 13 Jan at 14:00
    this Wednesday at 2 | Wed 6 Jan at 14:00
    next Friday | Fri 15 Jan at 09:00
    next week on Tuesday | Tue 12 Jan at 09:00
    this weekend | Sat 9 Jan at 09:00
    this weekend on Sunday | Sun 10 Jan at 09:00
    next month | Mon 1 Feb at 09:00
    end of the month | Sun 31 Jan at 09:00
    on the 4th | Thu 4 Feb at 09:00
    March 5th, 2028 | Sun 5 Mar 2028 at 09:00
    2 January | Sun 2 Jan 2028 at 09:00
    on 29 Feb | Tue 29 Feb 2028 at 09:00
    23/7 at 9.15 | Fri 23 Jul at 09:15
    7/23 | Fri 23 Jul at 09:00
    on 4/4 | Sun 4 Apr at 09:00
    23.07.2027 | Fri 23 Jul at 09:00
    2027-03-05T17:30 | Fri 5 Mar at 17:30
    on New Year’s Eve at 11:55pm | Fri 31 Dec at 23:55
    on Easter Monday | Mon 29 Mar at 09:00
    tomorrow at 9am and 5pm | Thu 7 Jan at 09:00 and 17:00
    Monday and Thursday at 5 | Every Monday and Thursday at 17:00, until Mon 11 Jan
    friday week | Fri 15 Jan at 09:00
    a fortnight today | Wed 20 Jan at 09:00
    in 1 hour 30 | Wed 6 Jan at 11:30
    tomorrow 1730 | Thu 7 Jan at 17:30
    tomorrow at 5 30 | Thu 7 Jan at 17:30
    tomorrow eve | Thu 7 Jan at 19:00
    on the 15 at 5pm | Fri 15 Jan at 17:00
    fri 22 at 5pm | Fri 22 Jan at 17:00
    on 5-mar '28 | Sun 5 Mar 2028 at 09:00
    at 5 and again at 6 | Wed 6 Jan at 17:00 and 18:00
    at 6 thirty | Wed 6 Jan at 18:30
    by cob | Wed 6 Jan at 17:00
    not tomorrow but friday | Fri 8 Jan at 09:00
    firday at 5 | Fri 8 Jan at 17:00
    2moro evenign | Thu 7 Jan at 19:00
    nxt munday | Mon 11 Jan at 09:00
    5 agust | Thu 5 Aug at 09:00
    in 2 huors | Wed 6 Jan at 12:00
    2 weeks on Tuesday | Tue 26 Jan at 09:00
    three weeks today | Wed 27 Jan at 09:00
    get up at 5.30 tomorrow | Thu 7 Jan at 05:30
    at 8 a m | Thu 7 Jan at 08:00
    this eve | Wed 6 Jan at 19:00
    in 2 mths | Sat 6 Mar at 09:00
    next wk | Mon 11 Jan at 09:00
"""
REPEATS = """
    /standup weekdays at 9:30 | Weekdays at 09:30
    at 7 every morning | Every day at 07:00
    every morning and evening | Every day at 09:00 and 19:00
    each evening starting at 6pm | Every day at 18:00
    every day at 9, 1 and 6 | Every day at 09:00, 13:00 and 18:00
    every mon, wed & fri at 7am | Every Monday, Wednesday and Friday at 07:00
    Sunday nights | Every Sunday at 21:00
    every day from Monday to Friday at 8 | Weekdays at 08:00
    every weekday except Friday at 6 | Every Monday, Tuesday, Wednesday and Thursday at 18:00
    every Friday at midnight | Every Saturday at 00:00
    /standup tue and thu 930 | Every Tuesday and Thursday at 09:30
    mon, wed, fri at 10 | Every Monday, Wednesday and Friday at 10:00
    daily at 8 apart from weekends | Weekdays at 08:00
    every 2h 9-5 mon-fri | Weekdays, every 2 hours from 09:00 to 17:00
    hourly during office hours | Every day, every hour from 09:00 to 17:00
    every hour at :15 | Every day, every hour from 00:15 to 23:15
    every 8 hours starting at 6am | Every 8 hours, from Thu 7 Jan at 06:00
    monthly on the last Friday | Monthly on the last Friday at 09:00
    monthly on the last day | Monthly on the last day at 09:00
    go to bed daily at 11 | Every day at 23:00
    weekly | Every Wednesday at 09:00
    every 3 weeks starting 1 Feb | Every 3 weeks on Monday at 09:00, from Mon 1 Feb
    every 6 months from today | Every 6 months on the 6th at 09:00, from Tue 6 Jul
    on the 1st and 15th of each month | Monthly on the 1st and 15th at 09:00
    the last day of every month | Monthly on the last day at 09:00
    every month on the second Tuesday | Monthly on the second Tuesday at 09:00
    first Monday of the month | Monthly on the first Monday at 09:00
    yearly on 5 March at noon | Yearly on the 5th of March at 12:00
    every 29 Feb | Yearly on the 29th of February (or the month's last day) at 09:00
    every 1.5 hours | Every 90 minutes
    a recurring reminder every 3 hours | Every 3 hours
    every hour 5 times | Every hour, until Wed 6 Jan at 15:00
    every 10 min for an hour | Every 10 minutes, until Wed 6 Jan at 11:00
    every 15 minutes until 5pm | Every 15 minutes, until Wed 6 Jan at 17:00
    every hour on the hour | Every day, every hour from 00:00 to 23:00
    every hour on Friday | Fri 8 Jan, every hour from 09:00 to 21:00
    every 30 minutes between 9am and 5pm on weekdays | Weekdays, every 30 minutes from 09:00 to 17:00
    every day until Friday at 8 | Every day at 08:00, until Fri 8 Jan
    every Tuesday until 31 October | Every Tuesday at 09:00, until Sun 31 Oct
    every day next week at 6pm | Every day at 18:00, from Mon 11 Jan, until Sun 17 Jan
    Saturdays for the month of May | Every Saturday at 09:00, from Sat 1 May, until Mon 31 May
    at 8pm for 5 days | Every day at 20:00, until Sun 10 Jan
    10 min before standup every weekday at 9:30 | Weekdays at 09:20
    3 days before the 1st of every month | Monthly on the third to last day at 09:00
    Tuesday and Fridays at 6 | Every Tuesday and Friday at 18:00
    on Mondays and Saturday at noon | Every Monday and Saturday at 12:00
    Sunday of each week | Every Sunday at 09:00
    weekly for 3 weeks on Monday | Every Monday at 09:00, until Sun 31 Jan
"""
QUESTIONS = """
    remind me to oil the hinges | When?
    today | When today?
    this week | On which day?
    6 January at 8am | Wed 6 Jan 08:00 has already passed. When?
    5 March 2020 | Thu 5 Mar 2020 09:00 has already passed. When?
    15 minutes before 10:05am | Wed 6 Jan 09:50 has already passed. When?
    on 30 Feb | There is no such day. Which day do you mean?
    Monday 5 March | Fri 5 Mar is not a Monday. Which day do you mean?
    Monday or Tuesday | Which do you mean?
    every Monday at 9 and Friday at 5 | Every Monday at 09:00; also every Friday at 17:00
    remind me at 3pm about the recital on Friday | On which day?
    ping me at 5 to eat and ping me at 7 to nap | That takes two reminders. Pick one, then send me the other.
    remind me on Diwali at 5pm to ring | On which day?
    /remind domani alle 18:00 latte | I couldn't work out “domani”. Pick a time below, or send another.
    remind me to save on payday at 5pm | On which day?
    remind me to take cake to Tuesdays rehearsal | When?
    twice tomorrow | At what times?
    daily at 8 but not on the 15th | I can't make one repeat of that. On which days and at what times?
    remind me daily to row except holidays | Every day at 09:00, except public holidays (DE)
    remind me at 5 or 6 to ring | I couldn't work out all of that. When shall I remind you?
    remind me in advance about the gig at 8pm | I couldn't work out all of that. When shall I remind you?
    next working day at 9 | I couldn't work out all of that. When shall I remind you?
    on 25-03 at 5 | I couldn't work out all of that. When shall I remind you?
    in 1,5 hours | I couldn't work out all of that. When shall I remind you?
    at 9 on weekdays and 11 on weekends | Weekdays at 09:00; also weekends at 11:00
    remind me tomorrow at dinner to toast | When is that? Tell me a time.
    at the same time every day | When is that? Tell me a time.
    /standup 9:30 | How often?
    at 25:00 | I couldn't work out all of that. When shall I remind you?
    in 3 business days at 5pm | I couldn't work out all of that. When shall I remind you?
    last Friday at 5 | I couldn't work out all of that. When shall I remind you?
    every day except holidays | Every day at 09:00, except public holidays (DE)
    on Friday when I get home | When is that? Tell me a time.
    an hour before my flight | When is it? I'll remind you 1 h before.
    an hour before my flight on Friday | What time is it at? I'll remind you 1 h before.
    a daily reminder to floss before bed | When is that? Tell me a time.
    3 times a day | At what times?
    every day until my exam | Until when?
    every Easter | That holiday moves from year to year, so I can't repeat on it. Which day shall I use?
    at 9am IST | In which time zone?
    in 99999999 years | The year must be from 1970 to 2199. When?
    the kiln fires on Thursday, remind me the day before | Wed 6 Jan 09:00 has already passed. When?
    remind me to wax the skis before the weekend | I couldn't work out all of that. When shall I remind you?
    remind me to book a court for Friday at 8pm | When?
    remind me to move the viewing to Monday | When?
    remind me to move the 3pm meeting to Friday | When?
    remind me to push the viewing at 3pm to Friday | When?
    remind me to shift Friday's 3pm viewing to Monday | When?
    remind me to move the weekly viewing to Friday | When?
    remind me to move Ola's 3pm viewing to Friday | When?
    remind me to cancel my 3pm lesson | When?
    remind me to leave early for my 3pm lesson | When?
    remind me to up the order from 4 to 6 people | When?
    /remind tomorrow 4-6 piano | I couldn't work out all of that. When shall I remind you?
    /remind tomorrow 10-4 fair | I couldn't work out all of that. When shall I remind you?
    30, 20 and 5 minutes before my 3pm call | I couldn't work out all of that. When shall I remind you?
    the day before and the day of the gig on 5 May | Tue 4 May at 09:00; also Wed 5 May at 09:00
    remind me this Friday and next to row | I couldn't work out all of that. When shall I remind you?
    remind me on March 5 and 9 to row | I couldn't work out all of that. When shall I remind you?
    Thursday or next Thursday | Which do you mean?
"""


@pytest.mark.parametrize(("text", "meaning"), table(ONE_SHOTS) + table(REPEATS) + table(QUESTIONS))
def test_time_words_are_read(text, meaning):
    assert words(said(text)) == meaning


SENTENCES = """
    Could you please remind me to ring Gran tomorrow at 6pm? | Thu 7 Jan at 18:00 | ring Gran
    Tomorrow, remind me to ring Gran at 6pm. Thanks! | Thu 7 Jan at 18:00 | ring Gran
    /remind@some_bot 10m tea | Wed 6 Jan at 10:10 | tea
    check on me in two minutes | Wed 6 Jan at 10:02 | check on me
    every weekday at 8 tell me the news | Weekdays at 08:00 | tell me the news
    Create a daily fern reminder at 3pm | Every day at 15:00 | fern
    set a reminder for the 2nd of each month to read the meter | Monthly on the 2nd at 09:00 | read the meter
    remind Ola on Friday to pack for Sunday | Fri 8 Jan at 09:00 | remind Ola to pack for Sunday
    remind me on Friday that the gig is on Sunday at 8pm | Fri 8 Jan at 09:00 | the gig is on Sunday at 8pm
    remind me that the gig is on Sunday at 8pm | Sun 10 Jan at 20:00 | the gig is on Sunday at 8pm
    remind me at 5pm to book seats for Saturday | Wed 6 Jan at 17:00 | book seats for Saturday
    remind me tomorrow to cancel my 3pm lesson | Thu 7 Jan at 09:00 | cancel my 3pm lesson
    remind me about tomorrow's recital at 4 | Thu 7 Jan at 16:00 | tomorrow's recital
    The ferry is Friday at 3pm. Remind me at 1pm | Fri 8 Jan at 13:00 | The ferry is Friday at 3pm
    The ferry is Friday at 3pm; ping me 20 mins before | Fri 8 Jan at 14:40 | The ferry is Friday at 3pm
    remind me the night before the exam on Friday at 2pm | Thu 7 Jan at 21:00 | the exam on Friday at 2pm
    remind me weekly to save up by the 28th | Every Wednesday at 09:00 | save up by the 28th
    remind me to send the weekly digest on Friday | Fri 8 Jan at 09:00 | send the weekly digest
    remind me daily to row for 20 minutes | Every day at 09:00 | row for 20 minutes
    remind me to look at 3 flats on 2nd Street tomorrow | Thu 7 Jan at 09:00 | look at 3 flats on 2nd Street
    remind me to add 3/4 cup of rye at 5 | Wed 6 Jan at 17:00 | add 3/4 cup of rye
    remind me to floss before bed tonight | Wed 6 Jan at 21:00 | floss before bed
    I dont want to be late remind me at 5 | Wed 6 Jan at 17:00 | I dont want to be late
    I'd like to be reminded to row at 5 | Wed 6 Jan at 17:00 | row
    remind me to check the storm alert at 5 | Wed 6 Jan at 17:00 | check the storm alert
    set an alert to remind me to row at 5 | Wed 6 Jan at 17:00 | row
    remind me daily (not weekends) to row | Weekdays at 09:00 | row
    /remind tomorrow on call rota | Thu 7 Jan at 09:00 | on call rota
    remind me the gig moved to 9pm | Wed 6 Jan at 21:00 | the gig moved to 9pm
    /remind 5pm to-do list | Wed 6 Jan at 17:00 | to-do list
    /remind tomorrow set the alarm | Thu 7 Jan at 09:00 | set the alarm
    /remind tomorrow 1500 for flat 3b | Thu 7 Jan at 09:00 | 1500 for flat 3b
    remind me to give May 20 quid at 5 | Wed 6 Jan at 17:00 | give May 20 quid
    remind me to check on April at 5 | Wed 6 Jan at 17:00 | check on April
    remind me to put on sun cream at 11 | Wed 6 Jan at 11:00 | put on sun cream
    remind me to get Frida a sundae at 5 🙏 | Wed 6 Jan at 17:00 | get Frida a sundae 🙏
    every morning summarise this feed | Every day at 09:00 | summarise this feed
    check the stars of X every minute and report | Every minute | check the stars of X and report
    remind me about quiz night tomorrow | Thu 7 Jan at 09:00 | quiz night
    remind me at 7pm bath time | Wed 6 Jan at 19:00 | bath time
    remind me at 1pm eat | Wed 6 Jan at 13:00 | eat
    remind me to text "see you at 5pm" tomorrow | Thu 7 Jan at 09:00 | text "see you at 5pm"
    remind me to open https://example.org/2027-03-05 at 5 | Wed 6 Jan at 17:00 | open https://example.org/2027-03-05
    remind me (tomorrow) to ask Zoë if 2*3 <x>? | Thu 7 Jan at 09:00 | ask Zoë if 2*3 <x>?
    remind me to ring Gran tomorrow, she is ill | Thu 7 Jan at 09:00 | ring Gran, she is ill
    remind me tomorrow to move yoga from 2pm to 4pm | Thu 7 Jan at 09:00 | move yoga from 2pm to 4pm
    remind me to hire a van for 2 weeks on Monday | Mon 11 Jan at 09:00 | hire a van for 2 weeks
    viewing at 3, remind me 10 before | Wed 6 Jan at 14:50 | viewing at 3
    viewing at 3pm remind me 20 mins b4 | Wed 6 Jan at 14:40 | viewing at 3pm
    set a 15 minute reminder for my 3pm lesson | Wed 6 Jan at 14:45 | my 3pm lesson
    set a 10 minute reminder to stir the jam | Wed 6 Jan at 10:10 | stir the jam
    remind me of the 7pm gig with a 30 min heads up | Wed 6 Jan at 18:30 | the 7pm gig with a 30 min heads up
    remind me to put the kiln on at 5 | Wed 6 Jan at 17:00 | put the kiln on
    remind me to switch the pump on tomorrow | Thu 7 Jan at 09:00 | switch the pump on
    set me a reminder to row at 5 | Wed 6 Jan at 17:00 | row
    I also need a reminder set up for 5pm to row | Wed 6 Jan at 17:00 | row
    could ya remind me pls at 5 to row | Wed 6 Jan at 17:00 | row
    remind me to at 5pm to row | Wed 6 Jan at 17:00 | row
    make a reminder that goes off at 5 to row | Wed 6 Jan at 17:00 | row
    send Ola a reminder on Friday to pack | Fri 8 Jan at 09:00 | send Ola a reminder to pack
    add a rent reminder for the barge on Friday | Fri 8 Jan at 09:00 | rent for the barge
    I have a fete tomorrow at 2, remind me to bake | Thu 7 Jan at 14:00 | I have a fete, bake
    remind me about to do lists at 5 | Wed 6 Jan at 17:00 | to do lists
    remind me at 5 to try again at 7 | Wed 6 Jan at 17:00 | try again at 7
    remind me at 5pm and also at 7pm to row | Wed 6 Jan at 17:00 and 19:00 | row
    remind me tomorrow to bar 5 May and then 9 May | Thu 7 Jan at 09:00 | bar 5 May and then 9 May
    remind me an hour and 15 minutes before my 3pm lesson | Wed 6 Jan at 13:45 | my 3pm lesson
    remind me two and a half hours before my 3pm lesson | Wed 6 Jan at 12:30 | my 3pm lesson
    remind me tomorrow to up it from 4 to 6 people | Thu 7 Jan at 09:00 | up it from 4 to 6 people
    remind me to up it tomorrow from 4 to 6 people | Thu 7 Jan at 09:00 | up it from 4 to 6 people
    remind me to pick between 4 and 6 pears on Friday | Fri 8 Jan at 09:00 | pick between 4 and 6 pears
    remind me tomorrow to raise the heat from 18 to 21 | Thu 7 Jan at 09:00 | raise the heat from 18 to 21
    remind me about the fair from 4 to 6pm downtown | Wed 6 Jan at 16:00 | the fair downtown
    /remind tomorrow from 4 to 6 piano | Thu 7 Jan at 16:00 | piano
    remind me hourly to do 12-14 squats | Every hour | do 12-14 squats
    remind me to read pages 9-17 tomorrow | Thu 7 Jan at 09:00 | read pages 9-17
    remind me to go 10 mins early for my 3pm lesson | Wed 6 Jan at 14:50 | go 10 mins early for my 3pm lesson
    remind me to get 5 mins early to choir at 6pm | Wed 6 Jan at 17:55 | get 5 mins early to choir at 6pm
    remind me to go 2 days early for the 5 May fete | Mon 3 May at 09:00 | go 2 days early for the 5 May fete
    remind me to leave 10 mins early at 4pm | Wed 6 Jan at 16:00 | leave 10 mins early
    remind me to leave at 2pm to be 10 mins early | Wed 6 Jan at 14:00 | leave to be 10 mins early
    remind me tomorrow to leave 10 mins early | Thu 7 Jan at 09:00 | leave 10 mins early
    remind me at noon to move the 3pm call to Friday | Wed 6 Jan at 12:00 | move the 3pm call to Friday
    remind me to move the car at 3pm to the yard | Wed 6 Jan at 15:00 | move the car to the yard
    remind me to do push ups from 4 to 5 | Wed 6 Jan at 16:00 | do push ups
    remind me about Friday's 3pm lesson | Fri 8 Jan at 15:00 | Friday's 3pm lesson
"""


@pytest.mark.parametrize(("text", "meaning", "message"), table(SENTENCES))
def test_sentence_is_split_into_time_and_message(text, meaning, message):
    reading = said(text)
    assert (words(reading), reading.message, reading.is_request) == (meaning, message, True)


TWO_ALERTS = """
    20 minutes and then 5 minutes before my 3pm call | Wed 6 Jan at 14:40; Wed 6 Jan at 14:55 | my 3pm call
    an hour then 15 minutes before my 3pm call | Wed 6 Jan at 14:00; Wed 6 Jan at 14:45 | my 3pm call
    2 hours and 1 hour before my 3pm call | Wed 6 Jan at 13:00; Wed 6 Jan at 14:00 | my 3pm call
    an hour before my 3pm call and again 5 mins before | Wed 6 Jan at 14:00; Wed 6 Jan at 14:55 | my 3pm call
    Thursday and next Thursday at 5 to row | Thu 7 Jan at 17:00; Thu 14 Jan at 17:00 | row
    on Friday and on 5 March to row | Fri 8 Jan at 09:00; Fri 5 Mar at 09:00 | row
    on 5 March and 9 March to row | Fri 5 Mar at 09:00; Tue 9 Mar at 09:00 | row
    in 10 minutes and then in 20 minutes to stir | Wed 6 Jan at 10:10; Wed 6 Jan at 10:20 | stir
    at 5pm to row and again at 7pm | Wed 6 Jan at 17:00; Wed 6 Jan at 19:00 | row
"""


@pytest.mark.parametrize(("text", "meanings", "message"), table(TWO_ALERTS))
def test_two_alerts_both_come(text, meanings, message):
    reading = said(f"remind me {text}")
    assert (words(reading).split("; also "), reading.message) == (meanings.split("; "), message)


@pytest.mark.parametrize("hours", ["9-5", "9am-5pm", "9 - 17", "9 to 5", "9am-5", "from 9 to 5"])
@pytest.mark.parametrize(
    "text",
    [
        "remind me mon-fri {} hourly to drink",
        "remind me hourly {} weekdays to drink",
        "remind me {} every hour on weekdays to drink",
        "remind me to drink {} hourly mon-fri",
        "remind me hourly on weekdays to drink {}",
    ],
)
def test_hours_bound_an_interval_wherever_they_stand(text, hours):
    reading = said(text.format(hours))
    assert (words(reading), reading.message) == ("Weekdays, every hour from 09:00 to 17:00", "drink")


SNOOZES = """
    snooze 10 | Wed 6 Jan at 10:10
    snooze for an hour | Wed 6 Jan at 11:00
    snooze until monday | Mon 11 Jan at 09:00
    another 10 min | Wed 6 Jan at 10:10
    give me 5 mins | Wed 6 Jan at 10:05
    not now, in 2 hours | Wed 6 Jan at 12:00
    push it to tomorrow evening | Thu 7 Jan at 19:00
    move it to 11 | Wed 6 Jan at 11:00
"""


@pytest.mark.parametrize(("text", "meaning"), table(SNOOZES))
def test_putting_off_is_a_time_and_nothing_else(text, meaning):
    reading = said(text)
    assert (words(reading), reading.message, reading.is_request) == (meaning, "", False)


@pytest.mark.parametrize(("text", "meaning"), table(REPEATS))
def test_description_of_a_repeat_reads_back_as_the_same_rule(text, meaning):
    schedule = said(text).schedule
    reading = said(ENGLISH.value(schedule))
    assert (words(reading), reading.message) == (meaning, "")
    assert fires(ENGLISH.value(schedule), 12) == fires(text, 12)


@pytest.mark.parametrize("text", ["every other Friday at 5pm", "every 3 days at 8", "every 7 hours from 6pm"])
def test_description_keeps_its_rhythm_after_the_start(text):
    schedule, later = said(text).schedule, "2027-01-13T12:00"
    expected = upcoming(schedule, datetime.fromisoformat(later).replace(tzinfo=BERLIN), 3)
    assert fires(ENGLISH.value(schedule), 3, later) == [
        time.astimezone(BERLIN).isoformat() for time in expected
    ]


def test_message_keeps_its_lines():
    assert said("remind me tomorrow:\r\n- rye\r\n- salt").message == "- rye\r\n- salt"


ANSWERS = """
    remind me to oil the hinges | friday at noon | Fri 8 Jan at 12:00
    remind me today to ring | make it 5pm please | Wed 6 Jan at 17:00
    remind me today to ring | In 1 hour | Wed 6 Jan at 11:00
    tomorrow after work | 6 | Thu 7 Jan at 18:00
    on 3/4 at 5pm | 4 March | Thu 4 Mar at 17:00
    today at 06:24 | tomorrow | Thu 7 Jan at 06:24
    an hour before my flight | friday; 5pm | Fri 8 Jan at 16:00
    twice a week at 7am | Monday and Thursday | Every Monday and Thursday at 07:00
    daily until my exam | 5 March | Every day at 09:00, until Fri 5 Mar
    daily until my exam | For a week | Every day at 09:00, until Wed 13 Jan
    daily until my exam | No end | Every day at 09:00
    daily until 3/4 | 3 April | Every day at 09:00, until Sat 3 Apr
    remind me on payday at 5pm to save | the 25th | Mon 25 Jan at 17:00
    twice tomorrow | 9am and 5pm | Thu 7 Jan at 09:00 and 17:00
    every 999 weeks | in 2 days | Fri 8 Jan at 09:00
    at 9pm IST | Asia/Kolkata | Wed 6 Jan at 21:00
"""


@pytest.mark.parametrize(("text", "answers", "meaning"), table(ANSWERS))
def test_answers_complete_the_sentence(text, answers, meaning):
    reading = said(text, *answers.split("; "))
    assert said(text).question
    assert (words(reading), reading.has_time, reading.message) == (meaning, True, said(text).message)


@pytest.mark.parametrize("reply", ["will it rain in Oslo tomorrow?", "good morning", "never mind", ""])
def test_unrelated_reply_is_no_answer(reply):
    reading = said("remind me to oil the hinges", reply)
    assert (words(reading), reading.has_time) == ("When?", False)


def test_ambiguous_date_offers_both_readings():
    assert [ENGLISH.tr(label) for label, _ in said("on 3/4").question.choices] == [
        "Thu 4 Mar 2027",
        "Sat 3 Apr 2027",
    ]


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("tomorrow", ("No time given, so 09:00.",)),
        ("tomorrow at 3", ("No am or pm given, so 15:00.",)),
        ("next Friday evening", ("Evening means 19:00.", "Next Friday is the one in next week.")),
        ("monthly at 8am", ("No day given, so day 6 of the month.",)),
        ("tomorrow at 3pm", ()),
    ],
)
def test_each_default_is_stated(text, notes):
    assert tuple(map(ENGLISH.tr, said(text).assumed)) == notes


def test_elapsed_time_and_wall_clock_differ_across_a_clock_change():
    assert fires("in 2 hours", at="2027-03-14T01:30", zone=NEW_YORK) == ["2027-03-14T04:30:00-04:00"]
    assert fires("1 April 09:00", at="2027-02-01T12:00", zone=NEW_YORK) == ["2027-04-01T09:00:00-04:00"]
    assert fires("every 2 days at 8", at="2027-03-27T08:00") == ["2027-03-29T08:00:00+02:00"]
    assert [moment[11:16] for moment in fires("every 8 hours", 3, "2027-03-27T08:00")] == [
        "16:00",
        "00:00",
        "09:00",
    ]


def test_seconds_count_from_the_message():
    assert fires("in 10 seconds", at="2027-01-06T10:00:07") == ["2027-01-06T10:00:17+01:00"]


def test_interval_can_start_later():
    assert fires("every 5 minutes starting at 5pm", 2) == [
        "2027-01-06T17:00:00+01:00",
        "2027-01-06T17:05:00+01:00",
    ]


def test_tonight_said_after_midnight_is_this_night():
    assert fires("tonight at 2", at="2027-01-07T00:30") == ["2027-01-07T02:00:00+01:00"]


@pytest.mark.parametrize(
    "text",
    [
        "at 9pm Tokyo time",
        "at 9pm in Tokyo time",
        "21:00 UTC+9",
        "9pm JST",
        "7am EST",
        "at 7a EST",
        "2027-01-06T14:00+02:00",
    ],
)
def test_named_zone_is_used(text):
    assert fires(text) == ["2027-01-06T13:00:00+01:00"]
    assert (said(text).needs_zone, said(text).message) == (False, "")


def test_zone_is_needed_only_for_the_wall_clock():
    texts = ["in 10 seconds", "every 2 hours", "remind me to sing", "at 5", "today", "every hour until 5pm"]
    assert [said(text).needs_zone for text in texts] == [False, False, False, True, True, True]


@pytest.mark.parametrize(
    ("text", "seconds", "meaning"),
    [
        ("remind me to floss at 7 every morning, keep on at me till I do", 900, "Every day at 07:00"),
        ("remind me at 5pm to floss until I do it", 900, "Wed 6 Jan at 17:00"),
        ("remind me at 5pm to floss, nag me every 10 min until done", 600, "Wed 6 Jan at 17:00"),
        ("remind me every 20 minutes to floss until it's done", 1200, "Wed 6 Jan at 10:20"),
        ("remind me at 5pm to floss", None, "Wed 6 Jan at 17:00"),
    ],
)
def test_nagging(text, seconds, meaning):
    reading = said(text)
    assert (reading.nudge_seconds, words(reading), reading.message) == (seconds, meaning, "floss")


@pytest.mark.parametrize(
    ("whom", "addressee"), [("me", None), ("@Bob_1", "@Bob_1"), ("us", "us"), ("everybody", "everyone")]
)
def test_addressee(whom, addressee):
    reading = said(f"remind {whom} to deploy at 5")
    assert (reading.addressee, reading.message) == (addressee, "deploy")


@pytest.mark.parametrize("separator", [" and ", ", ", ",", ", and ", " & ", " "])
@pytest.mark.parametrize("count", [2, 30])
def test_listed_names_are_all_addressed(separator, count):
    names = [f"@Bob_{number}" for number in range(count)]
    reading = said(f"/remind {separator.join(names)} at 5pm to ask @cy_x and @di_x")
    assert (reading.addressee, reading.message) == (" ".join(names), "ask @cy_x and @di_x")


@pytest.mark.parametrize(
    "text",
    [
        "ping me in 5",
        "don't let me forget the rye",
        "set a timer for 10 minutes",
        "send me a poem every morning",
        "remind me to sing",
        "tomorrow at 9 check the weather and tell me",
        "can you check the price every day?",
        "timer 10 min",
    ],
)
def test_request_is_recognised(text):
    assert said(text).is_request


@pytest.mark.parametrize(
    "text",
    [
        *("did you remind me?", "remind me what the capital of Peru is", "delete my 5pm reminder"),
        *(
            "don't remind me tomorrow",
            "thanks for the reminder",
            "you remind me of my dad",
            "I have a call at 5",
        ),
        *("is there a reminder for tomorrow?", "can you move my reminder to 6pm", "tell me about tomorrow"),
        *("do I have reminders today?", "how do I set a reminder?", "reminders are great"),
        *("what is on tomorrow?", "stop reminding me at 5", "I run every morning", "find a bus at 6pm"),
        *("remember that I work on Mondays", "show me my reminders for tomorrow", "I got an alert at 5"),
        *("this song reminds me of you", "remind me, what did I say?", "write a poem about every day life"),
    ],
)
def test_talk_is_no_request(text):
    assert not said(text).is_request


@pytest.mark.parametrize(
    "task", ["1. milk 2. eggs", "1) milk 2) eggs 3) tea", "\n2. eggs", "read pages 9-17"], ids=repr
)
def test_numbers_of_a_list_or_of_pages_are_no_hours(task):
    reading = said(f"remind me tomorrow {task}")
    assert (words(reading), reading.message) == ("Thu 7 Jan at 09:00", task.strip())


AMOUNTS = "".join(f"\n{number}, rye" for number in range(300))


def test_crowded_text_gets_a_question_that_an_answer_settles():
    text = f"remind me to buy{AMOUNTS}\ntomorrow"
    assert "too many numbers and times" in words(said(text))
    assert words(said(text, "friday")) == "Fri 8 Jan at 09:00"


def test_crowded_text_that_opens_with_its_time_is_kept_whole():
    reading = said(f"remind me tomorrow at 5pm:{AMOUNTS}")
    assert (words(reading), reading.message) == ("Thu 7 Jan at 17:00", AMOUNTS.strip())
    assert [*map(ENGLISH.tr, reading.assumed)] == ["I took the time from the start of that long text."]


def test_longest_telegram_message_is_read_and_a_longer_text_is_refused():
    task = ("read " * 1000)[:4074] + "on"
    assert said(f"remind me at 5pm to {task}").message == task
    assert "too long" in words(said("x" * (LONGEST_TEXT + 1)))
