"""The people of the demo, and what they say. All of it is made up."""

from scheduler.checkins.roster import Who

MAYA, TOMAS, OLIVIA = 101, 102, 103
VISITORS = {
    MAYA: "A person: Maya, with her reminders and her team",
    TOMAS: "A team admin: Tomás",
    OLIVIA: "The owner: Olivia",
}
GROUP, GROUP_TITLE = -1_002_000_000_777, "Checkout team"

# Each with how often they answer.
TEAM = {
    Who(MAYA, "Maya Okafor", "maya"): 0.97,
    Who(TOMAS, "Tomás Rivera", "tomas"): 0.95,
    Who(104, "Ingrid Dahl", "ingrid"): 0.9,
    Who(105, "Wei Chen", "wei"): 0.95,
    Who(106, "Priya Nair", "priya"): 0.85,
    Who(107, "Jonas Weber", "jonas"): 0.7,
    Who(108, "Sofia Petrova", "sofia"): 0.9,
    Who(109, "Kwame Mensah", "kwame"): 0.85,
}
OWNER = Who(OLIVIA, "Olivia Hart", "olivia")
ASKING = [Who(201, "Daniel Kim", "dkim"), Who(202, "Lena Fischer")]
REVOKED = Who(203, "Cheap Followers", "followers4u")

# Who asks, when and for what. A task also has the report that each of its runs gives.
REMINDERS = [
    (MAYA, "every day at 8:00", "Take vitamin D"),
    (MAYA, "every Monday and Thursday at 18:30", "Climbing with Ingrid"),
    (MAYA, "every Sunday at 17:00", "Call Mum"),
    (MAYA, "every other Saturday at 10:00", "Water the plants"),
    (MAYA, "on the 1st of every month at 9:00", "Pay the rent"),
    (MAYA, "in 32 days at 15:00", "Dentist"),
    (MAYA, "in 34 days at 12:00", "Send the tax form"),
    (MAYA, "in 41 days at 19:30", "Concert at the Philharmonie"),
    (TOMAS, "every Friday at 11:00", "Approve the timesheets"),
    (OLIVIA, "every Wednesday at 10:00", "Check the backups"),
]
TASKS = [
    (MAYA, "weekdays at 7:30", "Tell me if I need an umbrella", "Dry until the evening, and 4 °C."),
    (TOMAS, "every day at 12:00", "Sum up the new app reviews", "Nine new reviews. Two ask for a dark mode."),
    (OLIVIA, "every Monday at 9:00", "List last week's security advisories", "Two, and neither concerns us."),
]
BROKEN_TASK = (TOMAS, "every day at 14:00", "Watch the price on the supplier's page")
PAUSED = (MAYA, "every Tuesday at 19:00", "Spanish class")
FACTS = ["Lives in Berlin and cycles to work", "Prefers short answers"]

# As a plan, and as done.
WORK = [
    ("Move refunds to the new ledger", "Moved refunds to the new ledger"),
    ("Fix the rounding of split payments", "Fixed the rounding of split payments"),
    ("Review the gift card design", "Reviewed the gift card design"),
    ("Load-test the basket service", "Load-tested the basket service; it holds 900 a second"),
    ("Write the runbook for failed payouts", "Wrote the runbook for failed payouts"),
    ("Interview three customers about delivery slots", "Interviewed three customers about delivery slots"),
    ("Make the address form work by keyboard", "The address form now works by keyboard"),
    ("Find out why invoices arrive twice", "Traced the double invoices to a retry"),
    ("Ship saved cards to a tenth of users", "Shipped saved cards to a tenth of users"),
    ("Pair on the fraud rules", "Paired on the fraud rules"),
    ("Translate the receipts", "Translated the receipts into German and Spanish"),
    ("Upgrade the staging database", "Upgraded the staging database"),
    ("Draft next quarter's roadmap", "Drafted next quarter's roadmap"),
    ("Speed up the order history", "The order history now loads in half the time"),
    ("Add alerts for declined cards", "Added alerts for declined cards"),
    ("Clear out old feature flags", "Cleared out eleven old feature flags"),
]
BLOCKERS = [
    "Waiting for the bank's sandbox keys",
    "Need legal to sign off the refund wording",
    "Staging is out of disk space",
    "The carrier's API times out",
]
RETRO = [
    "1. Pairing on the ledger\n2. Reviews waited two days\n3. Review before noon",
    "1. A quiet release\n2. Too many meetings on Tuesday\n3. Keep one day free",
    "1. The customer interviews\n2. Flaky tests\n3. Fix one flaky test each",
]
