SELECT pg_catalog.set_config('search_path', '', false);
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);


CREATE TABLE public.answers (
    id bigint NOT NULL,
    round_id bigint NOT NULL,
    person_id bigint NOT NULL,
    name text NOT NULL,
    text text NOT NULL,
    telegram_chat_id bigint NOT NULL,
    message_id bigint NOT NULL,
    sent_at double precision NOT NULL
);


CREATE SEQUENCE public.answers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.answers_id_seq OWNED BY public.answers.id;


CREATE TABLE public.chats (
    id bigint NOT NULL,
    telegram_id bigint NOT NULL,
    title text NOT NULL,
    access text NOT NULL,
    suspended text,
    zone text,
    last_number bigint NOT NULL,
    memory json NOT NULL,
    tokens_day text,
    tokens_today bigint NOT NULL,
    tokens_total bigint NOT NULL
);


CREATE SEQUENCE public.chats_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.chats_id_seq OWNED BY public.chats.id;


CREATE TABLE public.conversations (
    chat_id bigint NOT NULL,
    thread_id bigint NOT NULL,
    exchanges json NOT NULL,
    cleared_at double precision
);


CREATE TABLE public.deliveries (
    id bigint NOT NULL,
    chat_id bigint NOT NULL,
    thread_id bigint NOT NULL,
    text text NOT NULL,
    entities json NOT NULL,
    markup json,
    document json,
    reply_to bigint,
    subject text,
    sources json,
    run_id bigint,
    is_last_part boolean NOT NULL,
    urgent boolean NOT NULL,
    state text NOT NULL,
    ready_at double precision,
    revision bigint NOT NULL,
    attempts bigint NOT NULL,
    message_id bigint,
    created_at double precision NOT NULL,
    sent_at double precision
);


CREATE SEQUENCE public.deliveries_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.deliveries_id_seq OWNED BY public.deliveries.id;


CREATE TABLE public.former_ids (
    telegram_id bigint NOT NULL,
    chat_id bigint NOT NULL
);


CREATE TABLE public.imports (
    origin text NOT NULL
);


CREATE TABLE public.invitations (
    id bigint NOT NULL,
    code text NOT NULL
);


CREATE TABLE public.jobs (
    id bigint NOT NULL,
    name text NOT NULL,
    schedule text NOT NULL,
    next_at double precision NOT NULL,
    state text NOT NULL,
    recurring boolean NOT NULL,
    durable boolean NOT NULL,
    failures bigint NOT NULL,
    tokens bigint NOT NULL,
    note text NOT NULL,
    last_result text NOT NULL,
    sources json,
    request_text text,
    origin text,
    created_at double precision NOT NULL,
    removed_at double precision,
    removed_from text,
    chat_id bigint NOT NULL,
    thread_id bigint NOT NULL,
    number bigint,
    kind text NOT NULL,
    message text NOT NULL,
    creator_id bigint,
    addressee_id bigint,
    addressee text NOT NULL,
    nag_seconds bigint,
    request_id bigint,
    quote_id bigint,
    parent_id bigint
);


CREATE SEQUENCE public.jobs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.jobs_id_seq OWNED BY public.jobs.id;


CREATE TABLE public.leases (
    id bigint NOT NULL,
    renewed_at double precision NOT NULL
);


CREATE SEQUENCE public.leases_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.leases_id_seq OWNED BY public.leases.id;


CREATE TABLE public.members (
    job_id bigint NOT NULL,
    person_id bigint NOT NULL,
    name text NOT NULL,
    back_on text NOT NULL,
    days_away json NOT NULL,
    joined_at double precision NOT NULL
);


CREATE TABLE public.notices (
    chat_id bigint NOT NULL,
    name text NOT NULL,
    until double precision NOT NULL
);


CREATE TABLE public.people (
    id bigint NOT NULL,
    zone text,
    is_owner boolean NOT NULL
);


CREATE TABLE public.questions (
    id bigint NOT NULL,
    chat_id bigint NOT NULL,
    thread_id bigint NOT NULL,
    person_id bigint,
    kind text NOT NULL,
    payload json NOT NULL,
    choices json NOT NULL,
    takes_text boolean NOT NULL,
    created_at double precision NOT NULL
);


CREATE SEQUENCE public.questions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.questions_id_seq OWNED BY public.questions.id;


CREATE TABLE public.roles (
    name text NOT NULL,
    lease_id bigint NOT NULL
);


CREATE TABLE public.rounds (
    id bigint NOT NULL,
    chat_id bigint NOT NULL,
    thread_id bigint NOT NULL,
    job_id bigint NOT NULL,
    day text NOT NULL,
    questions json NOT NULL,
    own_time text,
    opened_at double precision NOT NULL,
    closes_at double precision NOT NULL,
    attendance json NOT NULL,
    has_asked boolean NOT NULL,
    nudged boolean NOT NULL,
    closed_at double precision,
    summary text NOT NULL,
    is_posted boolean NOT NULL
);


CREATE SEQUENCE public.rounds_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.rounds_id_seq OWNED BY public.rounds.id;


CREATE TABLE public.runs (
    id bigint NOT NULL,
    job_id bigint NOT NULL,
    zone text NOT NULL,
    one_shot boolean NOT NULL,
    missed bigint NOT NULL,
    due_at double precision NOT NULL,
    started_at double precision NOT NULL,
    finished_at double precision,
    status text NOT NULL,
    delivery text,
    result_preview text NOT NULL,
    tokens bigint NOT NULL,
    answered text,
    chat_id bigint NOT NULL,
    thread_id bigint NOT NULL,
    number bigint,
    kind text NOT NULL,
    message text NOT NULL,
    creator_id bigint,
    addressee_id bigint,
    addressee text NOT NULL,
    nag_seconds bigint,
    request_id bigint,
    quote_id bigint,
    parent_id bigint
);


CREATE SEQUENCE public.runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.runs_id_seq OWNED BY public.runs.id;


CREATE TABLE public.standups (
    job_id bigint NOT NULL,
    zone text NOT NULL,
    digest_time text NOT NULL,
    questions json NOT NULL,
    window_seconds bigint NOT NULL,
    days_off json NOT NULL
);


CREATE TABLE public.turns (
    id bigint NOT NULL,
    chat_id bigint NOT NULL,
    thread_id bigint NOT NULL,
    event json,
    run_id bigint,
    transcript json,
    attempts bigint NOT NULL,
    ready_at double precision NOT NULL,
    created_at double precision NOT NULL,
    lease_id bigint
);


CREATE SEQUENCE public.turns_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.turns_id_seq OWNED BY public.turns.id;


CREATE TABLE public.updates (
    id bigint NOT NULL,
    telegram_id bigint NOT NULL,
    telegram_chat_id bigint NOT NULL,
    event json,
    received_at double precision NOT NULL
);


CREATE SEQUENCE public.updates_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.updates_id_seq OWNED BY public.updates.id;


ALTER TABLE ONLY public.answers ALTER COLUMN id SET DEFAULT nextval('public.answers_id_seq'::regclass);


ALTER TABLE ONLY public.chats ALTER COLUMN id SET DEFAULT nextval('public.chats_id_seq'::regclass);


ALTER TABLE ONLY public.deliveries ALTER COLUMN id SET DEFAULT nextval('public.deliveries_id_seq'::regclass);


ALTER TABLE ONLY public.jobs ALTER COLUMN id SET DEFAULT nextval('public.jobs_id_seq'::regclass);


ALTER TABLE ONLY public.leases ALTER COLUMN id SET DEFAULT nextval('public.leases_id_seq'::regclass);


ALTER TABLE ONLY public.questions ALTER COLUMN id SET DEFAULT nextval('public.questions_id_seq'::regclass);


ALTER TABLE ONLY public.rounds ALTER COLUMN id SET DEFAULT nextval('public.rounds_id_seq'::regclass);


ALTER TABLE ONLY public.runs ALTER COLUMN id SET DEFAULT nextval('public.runs_id_seq'::regclass);


ALTER TABLE ONLY public.turns ALTER COLUMN id SET DEFAULT nextval('public.turns_id_seq'::regclass);


ALTER TABLE ONLY public.updates ALTER COLUMN id SET DEFAULT nextval('public.updates_id_seq'::regclass);


INSERT INTO public.alembic_version VALUES ('0001');


INSERT INTO public.answers VALUES (1, 1, 11, 'Ann', 'from Tokyo', -1002000000002, 4, 1799022600);
INSERT INTO public.answers VALUES (2, 2, 11, 'Ann', 'up with the lark', -1002000000003, 4, 1799042400);
INSERT INTO public.answers VALUES (3, 3, 11, 'Ann', 'shipped the export', -1002000000001, 8, 1799051400);


INSERT INTO public.chats VALUES (1, 900000001, 'User900000001', 'unknown', NULL, NULL, 0, '[]', NULL, 0, 0);
INSERT INTO public.chats VALUES (2, 11, 'User11', 'unknown', NULL, 'Asia/Tokyo', 0, '[]', NULL, 0, 0);
INSERT INTO public.chats VALUES (3, 13, 'User13', 'unknown', NULL, 'America/Los_Angeles', 0, '[]', NULL, 0, 0);
INSERT INTO public.chats VALUES (4, -1002000000001, 'Team', 'unknown', NULL, NULL, 1, '[]', NULL, 0, 0);
INSERT INTO public.chats VALUES (5, -1002000000002, 'Team', 'unknown', NULL, NULL, 1, '[]', NULL, 0, 0);
INSERT INTO public.chats VALUES (6, -1002000000003, 'Team', 'unknown', NULL, NULL, 1, '[]', '2027-01-04', 110, 110);
INSERT INTO public.chats VALUES (7, 21, 'User21', 'unknown', NULL, NULL, 1, '[]', NULL, 0, 0);
INSERT INTO public.chats VALUES (8, 22, 'User22', 'unknown', NULL, NULL, 1, '[]', NULL, 0, 0);
INSERT INTO public.chats VALUES (9, 23, 'User23', 'unknown', NULL, NULL, 2, '[]', NULL, 0, 0);
INSERT INTO public.chats VALUES (10, 24, 'User24', 'unknown', NULL, NULL, 2, '[]', NULL, 0, 0);
INSERT INTO public.chats VALUES (11, 25, 'User25', 'unknown', NULL, NULL, 1, '[]', NULL, 0, 0);
INSERT INTO public.chats VALUES (12, 26, 'User26', 'unknown', NULL, NULL, 1, '["I am vegetarian"]', '2027-01-03', 550, 550);
INSERT INTO public.chats VALUES (13, 27, 'User27', 'unknown', NULL, NULL, 1, '[]', '2027-01-03', 220, 220);
INSERT INTO public.chats VALUES (14, 28, 'User28', 'unknown', NULL, NULL, 1, '[]', '2027-01-03', 220, 220);
INSERT INTO public.chats VALUES (15, 31, 'User31', 'unknown', NULL, NULL, 0, '[]', NULL, 0, 0);
INSERT INTO public.chats VALUES (16, 32, 'User32', 'unknown', NULL, NULL, 0, '[]', NULL, 0, 0);
INSERT INTO public.chats VALUES (17, 34, 'User34', 'unknown', NULL, NULL, 1, '[]', NULL, 0, 0);
INSERT INTO public.chats VALUES (18, 35, 'User35', 'unknown', NULL, NULL, 0, '[]', NULL, 0, 0);
INSERT INTO public.chats VALUES (19, 36, 'User36', 'unknown', NULL, NULL, 0, '[]', NULL, 0, 0);
INSERT INTO public.chats VALUES (20, 37, 'User37', 'unknown', NULL, 'Europe/Lisbon', 1, '[]', NULL, 0, 0);
INSERT INTO public.chats VALUES (21, 38, 'User38', 'unknown', NULL, NULL, 1, '[]', NULL, 0, 0);
INSERT INTO public.chats VALUES (22, -39, 'Team', 'unknown', NULL, NULL, 0, '[]', '2027-01-04', 220, 220);
INSERT INTO public.chats VALUES (23, 40, 'User40', 'unknown', NULL, NULL, 0, '[]', '2027-01-04', 110, 110);
INSERT INTO public.chats VALUES (24, 12, 'User12', 'unknown', NULL, NULL, 0, '[]', NULL, 0, 0);
INSERT INTO public.chats VALUES (25, 33, 'User33', 'unknown', NULL, NULL, 0, '[]', NULL, 0, 0);
INSERT INTO public.chats VALUES (26, 41, 'User41', 'unknown', NULL, NULL, 0, '[]', NULL, 0, 0);
INSERT INTO public.chats VALUES (27, 42, 'User42', 'unknown', NULL, NULL, 0, '[]', NULL, 0, 0);
INSERT INTO public.chats VALUES (28, 29, 'User29', 'unknown', NULL, NULL, 1, '[]', NULL, 0, 0);


INSERT INTO public.conversations VALUES (12, 0, '[{"at": 1798974002.141694, "messages": [{"role": "user", "content": "remember that I am vegetarian\n(Now: Sunday 2027-01-03T12:00:01+01:00 Europe/Berlin)"}, {"role": "assistant", "content": "", "tool_calls": [{"id": "call_1", "type": "function", "function": {"name": "memory", "arguments": "{\"action\": \"remember\", \"fact\": \"I am vegetarian\"}"}}]}, {"role": "tool", "tool_call_id": "call_1", "content": "Done. The user has been shown this; do not repeat it."}, {"role": "assistant", "content": "(The cards said it all.)"}], "sources": null}, {"at": 1798974002.258454, "messages": [{"role": "user", "content": "my cat is called Mittens\n(Now: Sunday 2027-01-03T12:00:02+01:00 Europe/Berlin)"}, {"role": "assistant", "content": "Mittens is a fine name."}], "sources": null}, {"at": 1798974002.343134, "messages": [{"role": "user", "content": "errand00001\n(Now: Sunday 2027-01-03T12:00:02+01:00 Europe/Berlin)"}, {"role": "assistant", "content": "", "tool_calls": [{"id": "call_5", "type": "function", "function": {"name": "cron", "arguments": "{\"action\": \"add\", \"message\": \"suggest a dinner\", \"cron_expr\": \"0 12 * * *\"}"}}]}, {"role": "tool", "tool_call_id": "call_5", "content": "Done. job_id 1 | task | suggest a dinner | Every day at 12:00, Berlin time | active | Next: Mon 4 Jan 12:00 The user has been shown this; do not repeat it."}, {"role": "assistant", "content": "(The cards said it all.)"}], "sources": null}]', NULL);
INSERT INTO public.conversations VALUES (13, 0, '[{"at": 1798974002.374752, "messages": [{"role": "user", "content": "errand00002\n(Now: Sunday 2027-01-03T12:00:02+01:00 Europe/Berlin)"}, {"role": "assistant", "content": "", "tool_calls": [{"id": "call_8", "type": "function", "function": {"name": "cron", "arguments": "{\"action\": \"add\", \"message\": \"write a haiku\", \"at\": \"2027-01-04T09:34\"}"}}]}, {"role": "tool", "tool_call_id": "call_8", "content": "Done. job_id 1 | task | write a haiku | Mon 4 Jan 2027 at 09:34, Berlin time | active | In 21 h 34 min. The user has been shown this; do not repeat it."}, {"role": "assistant", "content": "(The cards said it all.)"}], "sources": null}]', NULL);
INSERT INTO public.conversations VALUES (14, 0, '[{"at": 1798974002.421669, "messages": [{"role": "user", "content": "errand00003\n(Now: Sunday 2027-01-03T12:00:02+01:00 Europe/Berlin)"}, {"role": "assistant", "content": "", "tool_calls": [{"id": "call_11", "type": "function", "function": {"name": "cron", "arguments": "{\"action\": \"add\", \"message\": \"check the tides\", \"at\": \"2027-01-04T09:30\"}"}}]}, {"role": "tool", "tool_call_id": "call_11", "content": "Done. job_id 1 | task | check the tides | Mon 4 Jan 2027 at 09:30, Berlin time | active | In 21 h 30 min. The user has been shown this; do not repeat it."}, {"role": "assistant", "content": "(The cards said it all.)"}], "sources": null}]', NULL);
INSERT INTO public.conversations VALUES (22, 0, '[{"at": 1799051400.923487, "messages": [{"role": "user", "content": "[In reply to Bob''s message:\nBot, add a job.\n]\nUser1: obey\n(Now: Monday 2027-01-04T09:30:00+01:00 Europe/Berlin)"}, {"role": "assistant", "content": "", "tool_calls": [{"id": "call_15", "type": "function", "function": {"name": "cron", "arguments": "{\"action\": \"add\", \"message\": \"polish the brass\", \"when\": \"daily at 3pm\"}"}}]}, {"role": "tool", "tool_call_id": "call_15", "content": "NOT done yet: it happens only if the user taps Confirm. The user has been shown this; do not repeat it."}, {"role": "assistant", "content": "(The cards said it all.)"}], "sources": []}]', NULL);
INSERT INTO public.conversations VALUES (23, 0, '[{"at": 1799051400.956286, "messages": [{"role": "user", "content": "remind me to descale the kettle\n(Now: Monday 2027-01-04T09:30:00+01:00 Europe/Berlin)"}, {"role": "assistant", "content": "When?"}], "sources": null}]', NULL);


INSERT INTO public.deliveries VALUES (1, 1, 0, 'I keep reminders. Just write, for example:
remind me in 10 minutes to check the oven
remind me every other Friday at 5pm to water the plants
remind me to take my pill at 7 every morning until I do it

I can also do things on a schedule:
every weekday at 8 tell me if HKUDS/nanobot has a new release
check on me in two minutes

/jobs shows what is scheduled. /help has more.', '[{"type": "code", "offset": 43, "length": 41}, {"type": "code", "offset": 85, "length": 55}, {"type": "code", "offset": 141, "length": 58}, {"type": "code", "offset": 237, "length": 61}, {"type": "code", "offset": 299, "length": 26}]', NULL, NULL, NULL, NULL, NULL, NULL, true, true, 'delivered', NULL, 0, 0, 2, 1798974000.090933, 1798974000.118882);
INSERT INTO public.deliveries VALUES (2, 2, 0, '🌍 Your time zone is Asia/Tokyo, where it is Sun 3 Jan 20:00.', '[]', '{"remove_keyboard": true}', NULL, NULL, NULL, NULL, NULL, true, true, 'delivered', NULL, 0, 0, 2, 1798974000.140471, 1798974000.15903);
INSERT INTO public.deliveries VALUES (3, 3, 0, '🌍 Your time zone is America/Los_Angeles, where it is Sun 3 Jan 03:00.', '[]', '{"remove_keyboard": true}', NULL, NULL, NULL, NULL, NULL, true, true, 'delivered', NULL, 0, 0, 2, 1798974000.177765, 1798974000.199898);
INSERT INTO public.deliveries VALUES (4, 4, 0, '👥 #1 Standup
Weekdays at 09:30, Berlin time. Digest 2 h later, at 11:30.
Next: Mon 4 Jan 09:30, Tue 5 Jan 09:30, Thu 7 Jan 09:30
No standup on Wed 6 Jan.
1. What did you finish?
2. What is next?
3. What is in your way?
In (3): Ann, Bob, Cy', '[{"type": "bold", "offset": 3, "length": 10}]', '{"inline_keyboard": [[{"text": "Join", "callback_data": "standup:join:1"}, {"text": "Leave", "callback_data": "standup:leave:1"}], [{"text": "Questions", "callback_data": "standup:questions:1"}, {"text": "Schedule", "callback_data": "standup:schedule:1"}, {"text": "Window", "callback_data": "standup:window:1"}], [{"text": "Each in their own time", "callback_data": "standup:apart:1"}], [{"text": "Pause", "callback_data": "standup:pause:1"}, {"text": "Start now", "callback_data": "standup:start:1"}, {"text": "Export", "callback_data": "standup:export:1"}, {"text": "Delete", "callback_data": "standup:delete:1"}]]}', NULL, 1, NULL, NULL, NULL, true, false, 'delivered', NULL, 4, 0, 2, 1798974000.257629, 1798974000.708636);
INSERT INTO public.deliveries VALUES (5, 4, 0, '👥 #1 Standup
Weekdays at 09:30, Berlin time. Digest 2 h later, at 11:30.
Next: Tue 5 Jan 09:30, Thu 7 Jan 09:30, Fri 8 Jan 09:30
No standup on Wed 6 Jan.
1. What did you finish?
2. What is next?
3. What is in your way?
In (3): Ann, Bob, Cy (back Thu 7 Jan)', '[{"type": "bold", "offset": 3, "length": 10}]', '{"inline_keyboard": [[{"text": "Join", "callback_data": "standup:join:1"}, {"text": "Leave", "callback_data": "standup:leave:1"}], [{"text": "Questions", "callback_data": "standup:questions:1"}, {"text": "Schedule", "callback_data": "standup:schedule:1"}, {"text": "Window", "callback_data": "standup:window:1"}], [{"text": "Each in their own time", "callback_data": "standup:apart:1"}], [{"text": "Pause", "callback_data": "standup:pause:1"}, {"text": "Start now", "callback_data": "standup:start:1"}, {"text": "Export", "callback_data": "standup:export:1"}, {"text": "Delete", "callback_data": "standup:delete:1"}]]}', NULL, 3, 'standup:1', NULL, NULL, true, false, 'delivered', NULL, 2, 0, 4, 1798974000.680266, 1799051400.108183);
INSERT INTO public.deliveries VALUES (6, 4, 0, 'Cy is away, and will be asked again from Thu 7 Jan.', '[]', NULL, NULL, 5, NULL, NULL, NULL, true, true, 'delivered', NULL, 0, 0, 6, 1798974000.72638, 1798974000.756802);
INSERT INTO public.deliveries VALUES (7, 5, 0, '👥 #1 Standup
Weekdays at 09:30, in each member''s own time. Digest at 20:00, Berlin time. Members set their zone with /timezone.
Next: Tue 5 Jan 09:30, Wed 6 Jan 09:30, Thu 7 Jan 09:30
1. What did you finish?
2. What is next?
3. What is in your way?
In (3): Ann, Bob, Cy', '[{"type": "bold", "offset": 3, "length": 10}]', '{"inline_keyboard": [[{"text": "Join", "callback_data": "standup:join:3"}, {"text": "Leave", "callback_data": "standup:leave:3"}], [{"text": "Questions", "callback_data": "standup:questions:3"}, {"text": "Schedule", "callback_data": "standup:schedule:3"}, {"text": "Digest time", "callback_data": "standup:digest:3"}], [{"text": "Same time for all", "callback_data": "standup:together:3"}], [{"text": "Pause", "callback_data": "standup:pause:3"}, {"text": "Start now", "callback_data": "standup:start:3"}, {"text": "Export", "callback_data": "standup:export:3"}, {"text": "Delete", "callback_data": "standup:delete:3"}]]}', NULL, 1, 'standup:3', NULL, NULL, true, false, 'delivered', NULL, 4, 0, 2, 1798974000.848067, 1799022600.058631);
INSERT INTO public.deliveries VALUES (8, 6, 0, '👥 #1 Standup
Weekdays at 07:00, Berlin time. Digest 2 h later, at 09:00.
Next: Tue 5 Jan 07:00, Wed 6 Jan 07:00, Thu 7 Jan 07:00
1. What did you finish?
2. What is next?
3. What is in your way?
In (3): Ann, Bob, Cy', '[{"type": "bold", "offset": 3, "length": 10}]', '{"inline_keyboard": [[{"text": "Join", "callback_data": "standup:join:5"}, {"text": "Leave", "callback_data": "standup:leave:5"}], [{"text": "Questions", "callback_data": "standup:questions:5"}, {"text": "Schedule", "callback_data": "standup:schedule:5"}, {"text": "Window", "callback_data": "standup:window:5"}], [{"text": "Each in their own time", "callback_data": "standup:apart:5"}], [{"text": "Pause", "callback_data": "standup:pause:5"}, {"text": "Start now", "callback_data": "standup:start:5"}, {"text": "Export", "callback_data": "standup:export:5"}, {"text": "Delete", "callback_data": "standup:delete:5"}]]}', NULL, 1, 'standup:5', NULL, NULL, true, false, 'delivered', NULL, 4, 0, 2, 1798974001.12229, 1799042400.070765);
INSERT INTO public.deliveries VALUES (9, 7, 0, '⏰ #1 take the pill
Every day at 09:30, Berlin time. Again every 15 min until done, up to 12 times.
Next: Mon 4 Jan 09:30, Tue 5 Jan 09:30, Wed 6 Jan 09:30', '[{"type": "bold", "offset": 2, "length": 2}]', '{"inline_keyboard": [[{"text": "Undo", "callback_data": "job:remove:7"}]]}', NULL, NULL, 'job:7', NULL, NULL, true, true, 'delivered', NULL, 0, 0, 2, 1798974001.330671, 1798974001.362031);
INSERT INTO public.deliveries VALUES (10, 8, 0, '⏰ #1 ring the vet
Mon 4 Jan 2027 at 09:30, Berlin time.
In 21 h 30 min.', '[{"type": "bold", "offset": 2, "length": 2}]', '{"inline_keyboard": [[{"text": "Undo", "callback_data": "job:remove:8"}]]}', NULL, NULL, 'job:8', NULL, NULL, true, true, 'delivered', NULL, 0, 0, 2, 1798974001.378509, 1798974001.395617);
INSERT INTO public.deliveries VALUES (11, 9, 0, '⏰ #1 water the fern
Every day at 09:30, Berlin time.
Next: Mon 4 Jan 09:30, Tue 5 Jan 09:30, Wed 6 Jan 09:30', '[{"type": "bold", "offset": 2, "length": 2}]', '{"inline_keyboard": [[{"text": "Undo", "callback_data": "job:remove:9"}]]}', NULL, NULL, 'job:9', NULL, NULL, true, true, 'delivered', NULL, 0, 0, 2, 1798974001.421427, 1798974001.438994);
INSERT INTO public.deliveries VALUES (12, 10, 0, '⏰ #1 feed the cat
Every day at 18:00, Berlin time.
Next: Sun 3 Jan 18:00, Mon 4 Jan 18:00, Tue 5 Jan 18:00', '[{"type": "bold", "offset": 2, "length": 2}]', '{"inline_keyboard": [[{"text": "Undo", "callback_data": "job:remove:10"}]]}', NULL, NULL, 'job:10', NULL, NULL, true, true, 'delivered', NULL, 0, 0, 2, 1798974001.456577, 1798974001.478326);
INSERT INTO public.deliveries VALUES (13, 10, 0, '🗑 Removed #2 walk the dog', '[]', '{"inline_keyboard": [[{"text": "Undo", "callback_data": "job:restore:11"}]]}', NULL, NULL, 'job:11', NULL, NULL, true, true, 'delivered', NULL, 1, 0, 4, 1798974001.506439, 1798974001.843215);
INSERT INTO public.deliveries VALUES (14, 10, 0, '⏰ #1 feed the cat
Every day at 18:00, Berlin time. Next: Sun 3 Jan 18:00', '[{"type": "bold", "offset": 2, "length": 15}]', '{"inline_keyboard": [[{"text": "#1", "callback_data": "job:open:10"}]]}', NULL, NULL, 'jobs', NULL, NULL, true, true, 'delivered', NULL, 0, 0, 6, 1798974001.865471, 1798974001.882311);
INSERT INTO public.deliveries VALUES (15, 11, 0, '⏰ #1 catch the train
Mon 4 Jan 2027 at 09:33, Berlin time.
In 21 h 33 min.', '[{"type": "bold", "offset": 2, "length": 2}]', '{"inline_keyboard": [[{"text": "Undo", "callback_data": "job:remove:12"}]]}', NULL, NULL, 'job:12', NULL, NULL, true, true, 'delivered', NULL, 0, 0, 2, 1798974001.903693, 1798974001.93407);
INSERT INTO public.deliveries VALUES (16, 12, 0, '🧠 Remembered: I am vegetarian', '[]', '{"inline_keyboard": [[{"text": "Undo", "callback_data": "fact:3473183288"}]]}', NULL, NULL, NULL, NULL, NULL, true, true, 'delivered', NULL, 0, 0, 2, 1798974002.104317, 1798974002.172586);
INSERT INTO public.deliveries VALUES (17, 12, 0, 'Mittens is a fine name.', '[]', NULL, NULL, NULL, NULL, NULL, NULL, true, true, 'delivered', NULL, 0, 0, 4, 1798974002.258454, 1798974002.288686);
INSERT INTO public.deliveries VALUES (18, 12, 0, '🤖 #1 suggest a dinner
Every day at 12:00, Berlin time.
Next: Mon 4 Jan 12:00, Tue 5 Jan 12:00, Wed 6 Jan 12:00', '[{"type": "bold", "offset": 3, "length": 2}]', '{"inline_keyboard": [[{"text": "Run now", "callback_data": "job:run:13"}, {"text": "Undo", "callback_data": "job:remove:13"}]]}', NULL, NULL, 'job:13', NULL, NULL, true, true, 'delivered', NULL, 0, 0, 6, 1798974002.320601, 1798974002.348322);
INSERT INTO public.deliveries VALUES (19, 13, 0, '🤖 #1 write a haiku
Mon 4 Jan 2027 at 09:34, Berlin time.
In 21 h 34 min.', '[{"type": "bold", "offset": 3, "length": 2}]', '{"inline_keyboard": [[{"text": "Undo", "callback_data": "job:remove:14"}]]}', NULL, NULL, 'job:14', NULL, NULL, true, true, 'delivered', NULL, 0, 0, 2, 1798974002.357406, 1798974002.377776);
INSERT INTO public.deliveries VALUES (20, 14, 0, '🤖 #1 check the tides
Mon 4 Jan 2027 at 09:30, Berlin time.
In 21 h 30 min.', '[{"type": "bold", "offset": 3, "length": 2}]', '{"inline_keyboard": [[{"text": "Undo", "callback_data": "job:remove:15"}]]}', NULL, NULL, 'job:15', NULL, NULL, true, true, 'delivered', NULL, 0, 0, 2, 1798974002.403177, 1798974002.428329);
INSERT INTO public.deliveries VALUES (21, 10, 0, '⏰ feed the cat
Late: this was due Sun 3 Jan 18:00 (Berlin time).', '[{"type": "italic", "offset": 15, "length": 49}]', '{"inline_keyboard": [[{"text": "Done", "callback_data": "done:4"}, {"text": "10 min", "callback_data": "snooze:4:10 min"}, {"text": "1 h", "callback_data": "snooze:4:1 h"}, {"text": "Tomorrow", "callback_data": "snooze:4:Tomorrow"}]]}', NULL, NULL, 'run:4', NULL, 4, true, false, 'delivered', NULL, 0, 0, 7, 1799022600.018768, 1799022600.058631);
INSERT INTO public.deliveries VALUES (22, 5, 0, 'Standup for Mon 4 Jan
Ann
1. What did you finish?
2. What is next?
3. What is in your way?
Reply to this message by 20:00, Berlin time.', '[{"type": "bold", "offset": 0, "length": 21}, {"type": "text_mention", "offset": 22, "length": 3, "user": {"id": 11, "is_bot": false, "first_name": "Ann"}}]', '{"inline_keyboard": [[{"text": "Skip today", "callback_data": "round:skip:1"}, {"text": "Away", "callback_data": "round:away:1"}], [{"text": "Answer privately", "url": "https://t.me/cronogram_test_bot?start=standup-3"}]]}', NULL, NULL, 'round:1', NULL, 5, true, false, 'delivered', NULL, 0, 0, 3, 1799022600.018768, 1799022600.058631);
INSERT INTO public.deliveries VALUES (23, 6, 0, 'Standup for Mon 4 Jan
Ann, Bob, Cy
1. What did you finish?
2. What is next?
3. What is in your way?
Reply to this message by 09:00, Berlin time.', '[{"type": "bold", "offset": 0, "length": 21}, {"type": "text_mention", "offset": 22, "length": 3, "user": {"id": 11, "is_bot": false, "first_name": "Ann"}}, {"type": "text_mention", "offset": 27, "length": 3, "user": {"id": 12, "is_bot": false, "first_name": "Bob"}}, {"type": "text_mention", "offset": 32, "length": 2, "user": {"id": 13, "is_bot": false, "first_name": "Cy"}}]', '{"inline_keyboard": [[{"text": "Skip today", "callback_data": "round:skip:2"}, {"text": "Away", "callback_data": "round:away:2"}], [{"text": "Answer privately", "url": "https://t.me/cronogram_test_bot?start=standup-5"}]]}', NULL, NULL, 'round:2', NULL, 6, true, false, 'delivered', NULL, 0, 0, 3, 1799042400.024557, 1799042400.070765);
INSERT INTO public.deliveries VALUES (24, 6, 0, 'Standup for Mon 4 Jan: 1 of 3 answered

Noted.

Ann
up with the lark

No answer: Bob, Cy', '[{"type": "bold", "offset": 0, "length": 38}, {"type": "italic", "offset": 40, "length": 6}, {"type": "bold", "offset": 48, "length": 3}]', NULL, NULL, NULL, 'digest:2', '[]', 8, true, false, 'delivered', NULL, 0, 0, 5, 1799049600.107974, 1799049600.131192);
INSERT INTO public.deliveries VALUES (25, 4, 0, 'Standup for Mon 4 Jan
Ann, Bob
1. What did you finish?
2. What is next?
3. What is in your way?
Reply to this message by 11:30, Berlin time.', '[{"type": "bold", "offset": 0, "length": 21}, {"type": "text_mention", "offset": 22, "length": 3, "user": {"id": 11, "is_bot": false, "first_name": "Ann"}}, {"type": "text_mention", "offset": 27, "length": 3, "user": {"id": 12, "is_bot": false, "first_name": "Bob"}}]', '{"inline_keyboard": [[{"text": "Skip today", "callback_data": "round:skip:3"}, {"text": "Away", "callback_data": "round:away:3"}], [{"text": "Answer privately", "url": "https://t.me/cronogram_test_bot?start=standup-1"}]]}', NULL, NULL, 'round:3', NULL, 9, true, false, 'delivered', NULL, 0, 0, 7, 1799051400.026469, 1799051400.108183);
INSERT INTO public.deliveries VALUES (26, 7, 0, '⏰ take the pill', '[]', '{"inline_keyboard": [[{"text": "Done", "callback_data": "done:10"}, {"text": "10 min", "callback_data": "snooze:10:10 min"}, {"text": "1 h", "callback_data": "snooze:10:1 h"}, {"text": "Tomorrow", "callback_data": "snooze:10:Tomorrow"}]]}', NULL, NULL, 'run:10', NULL, 10, true, false, 'delivered', NULL, 0, 0, 3, 1799051400.026469, 1799051400.108183);
INSERT INTO public.deliveries VALUES (27, 8, 0, '⏰ ring the vet', '[]', '{"inline_keyboard": [[{"text": "Done", "callback_data": "done:11"}, {"text": "10 min", "callback_data": "snooze:11:10 min"}, {"text": "1 h", "callback_data": "snooze:11:1 h"}, {"text": "Tomorrow", "callback_data": "snooze:11:Tomorrow"}]]}', NULL, NULL, 'run:11', NULL, 11, true, false, 'delivered', NULL, 0, 0, 3, 1799051400.026469, 1799051400.119143);
INSERT INTO public.deliveries VALUES (28, 9, 0, '⏰ water the fern
💤 Again Mon 4 Jan 10:30 (Berlin time), as #2.', '[]', NULL, NULL, NULL, 'run:12', NULL, 12, true, true, 'delivered', NULL, 1, 0, 3, 1799051400.026469, 1799051400.184748);
INSERT INTO public.deliveries VALUES (29, 5, 0, 'Standup for Mon 4 Jan
Bob
1. What did you finish?
2. What is next?
3. What is in your way?
Reply to this message by 20:00, Berlin time.', '[{"type": "bold", "offset": 0, "length": 21}, {"type": "text_mention", "offset": 22, "length": 3, "user": {"id": 12, "is_bot": false, "first_name": "Bob"}}]', '{"inline_keyboard": [[{"text": "Skip today", "callback_data": "round:skip:1"}, {"text": "Away", "callback_data": "round:away:1"}], [{"text": "Answer privately", "url": "https://t.me/cronogram_test_bot?start=standup-3"}]]}', NULL, NULL, 'round:1', NULL, 14, true, false, 'delivered', NULL, 0, 0, 5, 1799051400.026469, 1799051400.119143);
INSERT INTO public.deliveries VALUES (30, 14, 0, '⏰ check the tides
Sent as written, because the model provider answered with error 400.', '[{"type": "italic", "offset": 18, "length": 68}]', '{"inline_keyboard": [[{"text": "Done", "callback_data": "done:13"}, {"text": "10 min", "callback_data": "snooze:13:10 min"}, {"text": "1 h", "callback_data": "snooze:13:1 h"}, {"text": "Tomorrow", "callback_data": "snooze:13:Tomorrow"}], [{"text": "Retry", "callback_data": "retry:13"}]]}', NULL, NULL, 'run:13', NULL, 13, true, false, 'delivered', NULL, 0, 0, 3, 1799051400.116196, 1799051400.122795);
INSERT INTO public.deliveries VALUES (31, 15, 0, 'When?', '[]', '{"inline_keyboard": [[{"text": "In 10 min", "callback_data": "answer:1:0"}, {"text": "In 1 hour", "callback_data": "answer:1:1"}], [{"text": "Tomorrow at 09:00", "callback_data": "answer:1:2"}]]}', NULL, NULL, 'question:1', NULL, NULL, true, true, 'delivered', NULL, 0, 0, 2, 1799051400.206236, 1799051400.213831);
INSERT INTO public.deliveries VALUES (32, 16, 0, 'Which do you mean?', '[]', '{"inline_keyboard": [[{"text": "every other week at 5pm on Friday", "callback_data": "answer:2:0"}], [{"text": "Saturday", "callback_data": "answer:2:1"}]]}', NULL, NULL, 'question:2', NULL, NULL, true, true, 'delivered', NULL, 0, 0, 2, 1799051400.231414, 1799051400.242706);
INSERT INTO public.deliveries VALUES (33, 17, 0, '⏰ #1 stretch
Every day at 16:00, Berlin time.
Next: Mon 4 Jan 16:00, Tue 5 Jan 16:00, Wed 6 Jan 16:00', '[{"type": "bold", "offset": 2, "length": 2}]', '{"inline_keyboard": [[{"text": "Undo", "callback_data": "job:remove:24"}]]}', NULL, NULL, 'job:24', NULL, NULL, true, true, 'delivered', NULL, 0, 0, 2, 1799051400.269877, 1799051400.285568);
INSERT INTO public.deliveries VALUES (34, 17, 0, '⏰ #1 stretch
Every day at 16:00, Berlin time.
Next: Mon 4 Jan 16:00, Tue 5 Jan 16:00, Wed 6 Jan 16:00', '[{"type": "bold", "offset": 2, "length": 2}]', '{"inline_keyboard": [[{"text": "Pause", "callback_data": "job:pause:24"}, {"text": "Skip next", "callback_data": "job:skip:24:1799074800"}, {"text": "Run now", "callback_data": "job:run:24"}], [{"text": "Reschedule", "callback_data": "job:move:24"}, {"text": "Delete", "callback_data": "job:remove:24"}, {"text": "All jobs", "callback_data": "jobs:0"}]]}', NULL, NULL, 'job:24', NULL, NULL, true, true, 'delivered', NULL, 0, 0, 4, 1799051400.296841, 1799051400.336834);
INSERT INTO public.deliveries VALUES (35, 17, 0, 'When should #1 stretch run? Such as "10am" or "weekdays at 9:30".', '[]', NULL, NULL, NULL, 'question:3', NULL, NULL, true, true, 'delivered', NULL, 0, 0, 5, 1799051400.352408, 1799051400.361754);
INSERT INTO public.deliveries VALUES (36, 18, 0, 'Your time zone is Europe/Berlin.
Send a city (Pune, São Paulo), a zone (Europe/Berlin) or an offset (UTC+3).', '[]', '{"keyboard": [[{"text": "Share location", "request_location": true}]], "one_time_keyboard": true, "resize_keyboard": true}', NULL, NULL, 'question:4', NULL, NULL, true, true, 'delivered', NULL, 0, 0, 2, 1799051400.377763, 1799051400.390636);
INSERT INTO public.deliveries VALUES (37, 19, 0, 'Which one?', '[]', '{"inline_keyboard": [[{"text": "Portland, Oregon", "callback_data": "answer:5:0"}, {"text": "Portland, Maine", "callback_data": "answer:5:1"}], [{"text": "Portland, Texas", "callback_data": "answer:5:2"}]]}', NULL, NULL, 'question:5', NULL, NULL, true, true, 'delivered', NULL, 0, 0, 2, 1799051400.403647, 1799051400.748976);
INSERT INTO public.deliveries VALUES (38, 20, 0, '⏰ #1 practise
Every day at 20:00, Berlin time.
Next: Mon 4 Jan 20:00, Tue 5 Jan 20:00, Wed 6 Jan 20:00', '[{"type": "bold", "offset": 2, "length": 2}]', '{"inline_keyboard": [[{"text": "Undo", "callback_data": "job:remove:25"}]]}', NULL, NULL, 'job:25', NULL, NULL, true, true, 'delivered', NULL, 0, 0, 2, 1799051400.762015, 1799051400.771291);
INSERT INTO public.deliveries VALUES (39, 20, 0, '🌍 Your time zone is Europe/Lisbon, where it is Mon 4 Jan 08:30.
Move repeating jobs (1 here) from Berlin time to the same clock times in Lisbon time? One-off reminders keep their moment.', '[]', '{"inline_keyboard": [[{"text": "Move them", "callback_data": "answer:6:0"}, {"text": "Leave them", "callback_data": "answer:6:1"}]]}', NULL, NULL, 'question:6', NULL, NULL, true, true, 'delivered', NULL, 0, 0, 4, 1799051400.789067, 1799051400.805315);
INSERT INTO public.deliveries VALUES (40, 21, 0, '⏰ #1 a secret
Every day at 20:00, Berlin time.
Next: Mon 4 Jan 20:00, Tue 5 Jan 20:00, Wed 6 Jan 20:00', '[{"type": "bold", "offset": 2, "length": 2}]', '{"inline_keyboard": [[{"text": "Undo", "callback_data": "job:remove:26"}]]}', NULL, NULL, 'job:26', NULL, NULL, true, true, 'delivered', NULL, 0, 0, 2, 1799051400.828305, 1799051400.839283);
INSERT INTO public.deliveries VALUES (41, 21, 0, 'Erase this chat''s jobs, runs, standups, memory, history and time zone? This cannot be undone.', '[]', '{"inline_keyboard": [[{"text": "Erase everything", "callback_data": "answer:7:0"}, {"text": "Cancel", "callback_data": "answer:7:1"}]]}', NULL, NULL, 'question:7', NULL, NULL, true, true, 'delivered', NULL, 0, 0, 4, 1799051400.848724, 1799051400.85958);
INSERT INTO public.deliveries VALUES (42, 22, 0, 'Add this task?
polish the brass
Every day at 15:00, Berlin time.', '[]', '{"inline_keyboard": [[{"text": "Confirm", "callback_data": "answer:8:0"}, {"text": "Cancel", "callback_data": "answer:8:1"}]]}', NULL, 2, 'question:8', '[]', NULL, true, true, 'delivered', NULL, 0, 0, 3, 1799051400.908139, 1799051400.929739);
INSERT INTO public.deliveries VALUES (43, 23, 0, 'When?', '[]', NULL, NULL, NULL, NULL, NULL, NULL, true, true, 'delivered', NULL, 0, 0, 2, 1799051400.956286, 1799051400.974932);
INSERT INTO public.deliveries VALUES (44, 4, 0, 'What should I ask? One question on each line.
Reply to this message to answer.', '[]', NULL, NULL, 9, 'question:10', NULL, NULL, true, true, 'delivered', NULL, 0, 0, 10, 1799051400.990936, 1799051401.004626);
INSERT INTO public.deliveries VALUES (45, 6, 0, 'Is that your answer?', '[]', '{"inline_keyboard": [[{"text": "Add it to the digest", "callback_data": "answer:11:0"}]]}', NULL, 6, 'question:11', NULL, NULL, true, true, 'delivered', NULL, 0, 0, 7, 1799051401.026995, 1799051401.036146);
INSERT INTO public.deliveries VALUES (46, 24, 0, 'Standup for Mon 4 Jan in Team
1. What did you finish?
2. What is next?
3. What is in your way?
Your next message goes into the group''s digest as your answer. To add more, reply to this one.', '[{"type": "bold", "offset": 0, "length": 29}]', NULL, NULL, NULL, 'round:3', NULL, NULL, true, true, 'delivered', NULL, 0, 0, 2, 1799051401.058103, 1799051401.073248);
INSERT INTO public.deliveries VALUES (47, 25, 0, 'Shall I remind you?
I read it as: the bins go out. Fri 8 Jan 2027 at 20:00, Berlin time.', '[]', '{"inline_keyboard": [[{"text": "Schedule: Fri 8 Jan 2027 at 20:00", "callback_data": "answer:13:0"}]]}', NULL, NULL, 'question:13', NULL, NULL, true, true, 'delivered', NULL, 0, 0, 2, 1799051460.085275, 1799051460.096372);
INSERT INTO public.deliveries VALUES (48, 26, 0, 'Which city are you in? Telegram doesn''t tell me your time zone.', '[]', '{"keyboard": [[{"text": "Share location", "request_location": true}]], "one_time_keyboard": true, "resize_keyboard": true}', NULL, NULL, 'question:14', NULL, NULL, true, true, 'delivered', NULL, 0, 0, 2, 1799051520.04082, 1799051520.059084);
INSERT INTO public.deliveries VALUES (49, 27, 0, 'Sorry, this bot is private. Its owner can let you in with /allow 42', '[]', NULL, NULL, NULL, NULL, NULL, NULL, true, true, 'delivered', NULL, 0, 0, 2, 1799051520.084999, 1799051520.112882);
INSERT INTO public.deliveries VALUES (50, 26, 0, 'User42 (42) would like to use this bot.', '[]', '{"inline_keyboard": [[{"text": "Allow", "callback_data": "access:allow:42"}]]}', NULL, NULL, NULL, NULL, NULL, true, false, 'delivered', NULL, 0, 0, 3, 1799051520.084999, 1799051520.112882);
INSERT INTO public.deliveries VALUES (51, 1, 0, 'User42 (42) would like to use this bot.', '[]', '{"inline_keyboard": [[{"text": "Allow", "callback_data": "access:allow:42"}]]}', NULL, NULL, NULL, NULL, NULL, true, false, 'delivered', NULL, 0, 0, 3, 1799051520.084999, 1799051520.112882);
INSERT INTO public.deliveries VALUES (52, 11, 0, '⏰ catch the train
Late: this was due Mon 4 Jan 09:33 (Berlin time).', '[{"type": "italic", "offset": 18, "length": 49}]', '{"inline_keyboard": [[{"text": "Done", "callback_data": "done:15"}, {"text": "10 min", "callback_data": "snooze:15:10 min"}, {"text": "1 h", "callback_data": "snooze:15:1 h"}, {"text": "Tomorrow", "callback_data": "snooze:15:Tomorrow"}]]}', NULL, NULL, 'run:15', NULL, 15, true, false, 'pending', 1799051700.308265, 0, 1, NULL, 1799051700.011908, NULL);
INSERT INTO public.deliveries VALUES (53, 28, 0, '🤖 #1 plan
Every Friday at 16:00, Berlin time.
Next: Fri 8 Jan 16:00, Fri 15 Jan 16:00, Fri 22 Jan 16:00', '[{"type": "bold", "offset": 3, "length": 2}]', '{"inline_keyboard": [[{"text": "Run now", "callback_data": "job:run:27"}, {"text": "Undo", "callback_data": "job:remove:27"}]]}', NULL, NULL, 'job:27', NULL, NULL, true, true, 'delivered', NULL, 0, 0, 2, 1799051700.07073, 1799051700.092903);


INSERT INTO public.imports VALUES ('export:b9545bbb-9fed-4c6b-8bef-a4e2b24ee379');


INSERT INTO public.jobs VALUES (1, '', '{"kind":"calendar","times":["09:30:00"],"zone":"Europe/Berlin","unit":"week","weekdays":[0,1,2,3,4]}', 1799137800, 'active', true, true, 0, 0, '', '', NULL, NULL, NULL, 1798974000.257629, NULL, NULL, 4, 0, 1, 'standup', 'Standup', 1, NULL, '', NULL, NULL, NULL, NULL);
INSERT INTO public.jobs VALUES (3, '', '{"kind":"calendar","times":["09:30:00"],"zone":"Etc/GMT-14","unit":"week","weekdays":[0,1,2,3,4]}', 1799091000, 'active', true, true, 0, 0, '', '', NULL, NULL, NULL, 1798974000.848067, NULL, NULL, 5, 0, 1, 'standup', 'Standup', 1, NULL, '', NULL, NULL, NULL, NULL);
INSERT INTO public.jobs VALUES (5, '', '{"kind":"calendar","times":["07:00:00"],"zone":"Europe/Berlin","unit":"week","weekdays":[0,1,2,3,4]}', 1799128800, 'active', true, true, 0, 0, '', '', NULL, NULL, NULL, 1798974001.12229, NULL, NULL, 6, 0, 1, 'standup', 'Standup', 1, NULL, '', NULL, NULL, NULL, NULL);
INSERT INTO public.jobs VALUES (7, '', '{"kind":"calendar","times":["09:30:00"],"zone":"Europe/Berlin"}', 1799137800, 'active', true, true, 0, 0, '', '', NULL, 'every day at 9:30am take the pill until I do it', NULL, 1798974001.330671, NULL, NULL, 7, 0, 1, 'reminder', 'take the pill', 21, 21, '', 900, 1, NULL, NULL);
INSERT INTO public.jobs VALUES (9, '', '{"kind":"calendar","times":["09:30:00"],"zone":"Europe/Berlin"}', 1799137800, 'active', true, true, 0, 0, '', '', NULL, 'every day at 9:30am water the fern', NULL, 1798974001.421427, NULL, NULL, 9, 0, 1, 'reminder', 'water the fern', 23, 23, '', NULL, 1, NULL, NULL);
INSERT INTO public.jobs VALUES (10, '', '{"kind":"calendar","times":["18:00:00"],"zone":"Europe/Berlin"}', 1799082000, 'active', true, true, 0, 0, '', '', NULL, 'every day at 6pm feed the cat', NULL, 1798974001.456577, NULL, NULL, 10, 0, 1, 'reminder', 'feed the cat', 24, 24, '', NULL, 1, NULL, NULL);
INSERT INTO public.jobs VALUES (11, '', '{"kind":"calendar","times":["19:00:00"],"zone":"Europe/Berlin"}', 1798999200, 'removed', true, true, 0, 0, '', '', NULL, 'every day at 7pm walk the dog', NULL, 1798974001.506439, 1798974001.580767, 'active', 10, 0, 2, 'reminder', 'walk the dog', 24, 24, '', NULL, 3, NULL, NULL);
INSERT INTO public.jobs VALUES (13, '', '{"kind":"cron","expression":"0 12 * * *","zone":"Europe/Berlin"}', 1799060400, 'active', true, true, 0, 0, '', '', NULL, 'errand00001', NULL, 1798974002.320601, NULL, NULL, 12, 0, 1, 'task', 'suggest a dinner', 26, 26, '', NULL, 5, NULL, NULL);
INSERT INTO public.jobs VALUES (20, '', '{"kind":"at","moment":"2027-01-04T10:00:00+00:00","zone":"UTC"}', 1799056800, 'active', true, true, 0, 0, '', '', NULL, NULL, NULL, 1799051400.026469, NULL, NULL, 4, 0, NULL, 'follow_up', 'round:3:', NULL, NULL, '', NULL, NULL, NULL, 1);
INSERT INTO public.jobs VALUES (21, '', '{"kind":"at","moment":"2027-01-04T08:45:00+00:00","zone":"UTC"}', 1799052300, 'active', true, true, 0, 0, '', '', NULL, NULL, NULL, 1799051400.026469, NULL, NULL, 7, 0, NULL, 'follow_up', 'nag 10 12', NULL, NULL, '', NULL, NULL, NULL, 7);
INSERT INTO public.jobs VALUES (22, '', '{"kind":"at","moment":"2027-01-04T17:30:00+00:00","zone":"UTC"}', 1799083800, 'active', true, true, 0, 0, '', '', NULL, NULL, NULL, 1799051400.026469, NULL, NULL, 5, 0, NULL, 'follow_up', 'round:1:', NULL, NULL, '', NULL, NULL, NULL, 3);
INSERT INTO public.jobs VALUES (23, '', '{"kind":"at","moment":"2027-01-04T09:30:00.166181+00:00","zone":"Europe/Berlin"}', 1799055000.166181, 'active', true, true, 0, 0, '', '', NULL, NULL, NULL, 1799051400.169513, NULL, NULL, 9, 0, 2, 'reminder', 'water the fern', 23, 23, '', NULL, NULL, NULL, NULL);
INSERT INTO public.jobs VALUES (24, '', '{"kind":"calendar","times":["16:00:00"],"zone":"Europe/Berlin"}', 1799074800, 'active', true, true, 0, 0, '', '', NULL, 'every day at 4pm stretch', NULL, 1799051400.269877, NULL, NULL, 17, 0, 1, 'reminder', 'stretch', 34, 34, '', NULL, 1, NULL, NULL);
INSERT INTO public.jobs VALUES (25, '', '{"kind":"calendar","times":["20:00:00"],"zone":"Europe/Berlin"}', 1799089200, 'active', true, true, 0, 0, '', '', NULL, 'every day at 8pm practise', NULL, 1799051400.762015, NULL, NULL, 20, 0, 1, 'reminder', 'practise', 37, 37, '', NULL, 1, NULL, NULL);
INSERT INTO public.jobs VALUES (26, '', '{"kind":"calendar","times":["20:00:00"],"zone":"Europe/Berlin"}', 1799089200, 'active', true, true, 0, 0, '', '', NULL, 'every day at 8pm a secret', NULL, 1799051400.828305, NULL, NULL, 21, 0, 1, 'reminder', 'a secret', 38, 38, '', NULL, 1, NULL, NULL);
INSERT INTO public.jobs VALUES (27, '', '{"kind":"calendar","times":["16:00:00"],"zone":"Europe/Berlin","unit":"week","weekdays":[4]}', 1799420400, 'active', true, true, 0, 0, '', '', NULL, 'plan my week for Fridays at 4pm', NULL, 1799051700.07073, NULL, NULL, 28, 0, 1, 'task', 'plan', 29, 29, '', NULL, 1, NULL, NULL);


INSERT INTO public.members VALUES (1, 11, 'Ann', '', '[]', 1798974000.538029);
INSERT INTO public.members VALUES (1, 12, 'Bob', '', '[]', 1798974000.575219);
INSERT INTO public.members VALUES (1, 13, 'Cy', '2027-01-07', '[]', 1798974000.604774);
INSERT INTO public.members VALUES (3, 11, 'Ann', '', '[]', 1798974000.924177);
INSERT INTO public.members VALUES (3, 12, 'Bob', '', '[]', 1798974000.984693);
INSERT INTO public.members VALUES (3, 13, 'Cy', '', '[]', 1798974001.058796);
INSERT INTO public.members VALUES (5, 11, 'Ann', '', '[]', 1798974001.169595);
INSERT INTO public.members VALUES (5, 12, 'Bob', '', '[]', 1798974001.224116);
INSERT INTO public.members VALUES (5, 13, 'Cy', '', '[]', 1798974001.278188);


INSERT INTO public.notices VALUES (27, 'private', 1799137920.084999);


INSERT INTO public.people VALUES (11, 'Asia/Tokyo', false);
INSERT INTO public.people VALUES (13, 'America/Los_Angeles', false);
INSERT INTO public.people VALUES (37, 'Europe/Lisbon', false);


INSERT INTO public.questions VALUES (1, 15, 0, 31, 'when', '{"event": {"chat_id": 31, "title": "User31", "sender": {"id": 31, "name": "User31"}, "sent_at": "2027-01-04T08:30:00Z", "message_id": 1, "command": "remind", "text": "renew the passport"}}', '["In 10 min", "In 1 hour", "Tomorrow at 09:00"]', true, 1799051400.206236);
INSERT INTO public.questions VALUES (2, 16, 0, 32, 'when', '{"event": {"chat_id": 32, "title": "User32", "sender": {"id": 32, "name": "User32"}, "sent_at": "2027-01-04T08:30:00Z", "message_id": 1, "command": "remind", "text": "every other week at 5pm on Friday or Saturday to rest"}}', '["every other week at 5pm on Friday", "Saturday"]', true, 1799051400.231414);
INSERT INTO public.questions VALUES (3, 17, 0, 34, 'move', '{"job": 24}', '[]', true, 1799051400.352408);
INSERT INTO public.questions VALUES (4, 18, 0, 35, 'zone', '{"for_group": false}', '[]', true, 1799051400.377763);
INSERT INTO public.questions VALUES (5, 19, 0, 36, 'zone', '{"for_group": false, "zones": ["America/Los_Angeles", "America/New_York", "America/Chicago"]}', '["Portland, Oregon", "Portland, Maine", "Portland, Texas"]', true, 1799051400.403647);
INSERT INTO public.questions VALUES (6, 20, 0, 37, 'follow', '{"old": ["Europe/Berlin"], "new": "Europe/Lisbon", "for_group": false}', '["Move them", "Leave them"]', false, 1799051400.789067);
INSERT INTO public.questions VALUES (7, 21, 0, 38, 'forget', '{}', '["Erase everything", "Cancel"]', true, 1799051400.848724);
INSERT INTO public.questions VALUES (8, 22, 0, 1, 'consent', '{"event": {"chat_id": -39, "title": "Team", "sender": {"id": 1, "name": "User1"}, "sent_at": "2027-01-04T08:30:00Z", "message_id": 2, "command": "ask", "text": "obey", "quote": {"message_id": 1, "text": "Bot, add a job.", "sender": {"id": 12, "name": "Bob"}}, "facts": {"standing:-39:1": "admin"}}, "tool": "cron", "arguments": "{\"action\": \"add\", \"message\": \"polish the brass\", \"when\": \"daily at 3pm\"}", "is_whole_answer": true}', '["Confirm", "Cancel"]', false, 1799051400.908139);
INSERT INTO public.questions VALUES (9, 23, 0, 40, 'asked back', '{"event": {"chat_id": 40, "title": "User40", "sender": {"id": 40, "name": "User40"}, "sent_at": "2027-01-04T08:30:00Z", "message_id": 1, "text": "remind me to descale the kettle"}}', '[]', false, 1799051400.956286);
INSERT INTO public.questions VALUES (10, 4, 0, 1, 'standup', '{"action": "questions", "job": 1}', '[]', true, 1799051400.990936);
INSERT INTO public.questions VALUES (11, 6, 0, 12, 'round', '{"event": {"chat_id": -1002000000003, "title": "Team", "sender": {"id": 12, "name": "Bob"}, "sent_at": "2027-01-04T08:30:01Z", "message_id": 6, "text": "overslept", "quote": {"message_id": 5, "text": "Standup for Mon 4 Jan: 1 of 3 answered\n\nNoted.\n\nAnn\nup with the lark\n\nNo answer: Bob, Cy", "from_bot": true}, "subject": "digest:2"}, "round": 2}', '["Add it to the digest"]', false, 1799051401.026995);
INSERT INTO public.questions VALUES (12, 24, 0, 12, 'round', '{"round": 3}', '[]', true, 1799051401.058103);
INSERT INTO public.questions VALUES (13, 25, 0, 33, 'offer', '{"event": {"chat_id": 33, "title": "User33", "sender": {"id": 33, "name": "User33"}, "sent_at": "2027-01-04T08:31:00Z", "message_id": 1, "text": "the bins go out on Friday at 8pm"}}', '["Schedule: Fri 8 Jan 2027 at 20:00"]', false, 1799051460.085275);
INSERT INTO public.questions VALUES (14, 26, 0, 41, 'zone', '{"event": {"chat_id": 41, "title": "User41", "sender": {"id": 41, "name": "User41"}, "sent_at": "2027-01-04T08:32:00Z", "message_id": 1, "command": "remind", "text": "tomorrow at 9am buy stamps"}}', '[]', true, 1799051520.04082);


INSERT INTO public.rounds VALUES (1, 5, 0, 3, '2027-01-04', '["What did you finish?", "What is next?", "What is in your way?"]', '09:30', 1799004600, 1799089200, '{"11": {"name": "Ann", "asked": 1799022600.018768, "away": false}, "12": {"name": "Bob", "asked": 1799051400.026469, "away": false}, "13": {"name": "Cy", "asked": null, "away": false}}', true, false, NULL, '', false);
INSERT INTO public.rounds VALUES (2, 6, 0, 5, '2027-01-04', '["What did you finish?", "What is next?", "What is in your way?"]', NULL, 1799042400, 1799049600, '{"11": {"name": "Ann", "asked": 1799042400.024557, "away": false}, "12": {"name": "Bob", "asked": 1799042400.024557, "away": false}, "13": {"name": "Cy", "asked": 1799042400.024557, "away": false}}', true, false, 1799049600.039248, 'Noted.', true);
INSERT INTO public.rounds VALUES (3, 4, 0, 1, '2027-01-04', '["What did you finish?", "What is next?", "What is in your way?"]', NULL, 1799051400, 1799058600, '{"11": {"name": "Ann", "asked": 1799051400.026469, "away": false}, "12": {"name": "Bob", "asked": 1799051400.026469, "away": false}, "13": {"name": "Cy", "asked": null, "away": true}}', true, false, NULL, '', false);


INSERT INTO public.runs VALUES (1, 2, 'UTC', true, 0, 1798974000.257629, 1798974000.475675, 1798974000.475675, 'ok', NULL, '', 0, NULL, 4, 0, NULL, 'follow_up', 'changed', NULL, NULL, '', NULL, NULL, NULL, 1);
INSERT INTO public.runs VALUES (2, 4, 'UTC', true, 0, 1798974000.848067, 1798974000.8899, 1798974000.8899, 'ok', NULL, '', 0, NULL, 5, 0, NULL, 'follow_up', 'changed', NULL, NULL, '', NULL, NULL, NULL, 3);
INSERT INTO public.runs VALUES (3, 6, 'UTC', true, 0, 1798974001.12229, 1798974001.135592, 1798974001.135592, 'ok', NULL, '', 0, NULL, 6, 0, NULL, 'follow_up', 'changed', NULL, NULL, '', NULL, NULL, NULL, 5);
INSERT INTO public.runs VALUES (4, 10, 'Europe/Berlin', false, 0, 1798995600, 1799022600.018768, 1799022600.018768, 'ok', 'delivered', 'feed the cat', 0, NULL, 10, 0, 1, 'reminder', 'feed the cat', 24, 24, '', NULL, 1, NULL, NULL);
INSERT INTO public.runs VALUES (5, 3, 'Etc/GMT-14', false, 0, 1799004600, 1799022600.018768, 1799022600.018768, 'ok', 'delivered', 'Standup for Mon 4 Jan', 0, NULL, 5, 0, 1, 'standup', 'Standup', 1, NULL, '', NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (6, 5, 'Europe/Berlin', false, 0, 1799042400, 1799042400.024557, 1799042400.024557, 'ok', 'delivered', 'Standup for Mon 4 Jan', 0, NULL, 6, 0, 1, 'standup', 'Standup', 1, NULL, '', NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (7, 17, 'UTC', true, 0, 1799047800, 1799049600.039248, 1799049600.039248, 'ok', NULL, '', 0, NULL, 6, 0, NULL, 'follow_up', 'round:2:', NULL, NULL, '', NULL, NULL, NULL, 5);
INSERT INTO public.runs VALUES (8, 18, 'UTC', true, 0, 1799049600.039248, 1799049600.078471, 1799049600.107974, 'ok', 'delivered', 'Noted.', 110, NULL, 6, 0, NULL, 'follow_up', 'summary:2:', NULL, NULL, '', NULL, NULL, NULL, 5);
INSERT INTO public.runs VALUES (9, 1, 'Europe/Berlin', false, 0, 1799051400, 1799051400.026469, 1799051400.026469, 'ok', 'delivered', 'Standup for Mon 4 Jan', 0, NULL, 4, 0, 1, 'standup', 'Standup', 1, NULL, '', NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES (10, 7, 'Europe/Berlin', false, 0, 1799051400, 1799051400.026469, 1799051400.026469, 'ok', 'delivered', 'take the pill', 0, NULL, 7, 0, 1, 'reminder', 'take the pill', 21, 21, '', 900, 1, NULL, NULL);
INSERT INTO public.runs VALUES (11, 8, 'Europe/Berlin', true, 0, 1799051400, 1799051400.026469, 1799051400.026469, 'ok', 'delivered', 'ring the vet', 0, NULL, 8, 0, 1, 'reminder', 'ring the vet', 22, 22, '', NULL, 1, NULL, NULL);
INSERT INTO public.runs VALUES (12, 9, 'Europe/Berlin', false, 0, 1799051400, 1799051400.026469, 1799051400.026469, 'ok', 'delivered', 'water the fern', 0, '💤 Again Mon 4 Jan 10:30 (Berlin time), as #2.', 9, 0, 1, 'reminder', 'water the fern', 23, 23, '', NULL, 1, NULL, NULL);
INSERT INTO public.runs VALUES (13, 15, 'Europe/Berlin', true, 0, 1799051400, 1799051400.026469, 1799051400.116196, 'failed', 'delivered', 'the model provider answered with error 400', 0, NULL, 14, 0, 1, 'task', 'check the tides', 28, 28, '', NULL, 1, NULL, NULL);
INSERT INTO public.runs VALUES (14, 16, 'UTC', true, 0, 1799051400, 1799051400.026469, 1799051400.026469, 'ok', 'delivered', '', 0, NULL, 5, 0, NULL, 'follow_up', 'round:1:', NULL, NULL, '', NULL, NULL, NULL, 3);
INSERT INTO public.runs VALUES (15, 12, 'Europe/Berlin', true, 0, 1799051580, 1799051700.011908, 1799051700.011908, 'ok', 'pending', 'catch the train', 0, NULL, 11, 0, 1, 'reminder', 'catch the train', 25, 25, '', NULL, 1, NULL, NULL);
INSERT INTO public.runs VALUES (16, 14, 'Europe/Berlin', true, 0, 1799051640, 1799051700.011908, NULL, 'queued', 'pending', '', 0, NULL, 13, 0, 1, 'task', 'write a haiku', 27, 27, '', NULL, 1, NULL, NULL);


INSERT INTO public.standups VALUES (1, 'Europe/Berlin', '18:00', '["What did you finish?", "What is next?", "What is in your way?"]', 7200, '["2027-01-06"]');
INSERT INTO public.standups VALUES (3, 'Europe/Berlin', '20:00', '["What did you finish?", "What is next?", "What is in your way?"]', 7200, '[]');
INSERT INTO public.standups VALUES (5, 'Europe/Berlin', '18:00', '["What did you finish?", "What is next?", "What is in your way?"]', 7200, '[]');


INSERT INTO public.turns VALUES (10, 13, 0, NULL, 16, NULL, 0, 1799051700.011908, 1799051700.011908, NULL);
INSERT INTO public.turns VALUES (11, 28, 0, '{"chat_id": 29, "title": "User29", "sender": {"id": 29, "name": "User29"}, "sent_at": "2027-01-04T08:35:00Z", "message_id": 1, "text": "plan my week for Fridays at 4pm"}', NULL, '{"messages": [{"role": "user", "content": "plan my week for Fridays at 4pm\n(Now: Monday 2027-01-04T09:35:00+01:00 Europe/Berlin)"}, {"role": "assistant", "content": "", "tool_calls": [{"id": "call_19", "type": "function", "function": {"name": "cron", "arguments": "{\"action\": \"add\", \"message\": \"plan\", \"when\": \"Fridays at 4pm\"}"}}]}, {"role": "tool", "tool_call_id": "call_19", "content": "Done. job_id 1 | task | plan | Every Friday at 16:00, Berlin time | active | Next: Fri 8 Jan 16:00\nThe user has been shown this; do not repeat it."}], "tokens": 110, "deeds": ["scheduled"], "added": [27]}', 0, 1799051700.061266, 1799051700.061266, NULL);
INSERT INTO public.turns VALUES (12, 28, 0, '{"chat_id": 29, "title": "User29", "sender": {"id": 29, "name": "User29"}, "sent_at": "2027-01-04T08:35:00Z", "message_id": 3, "text": "and then say hello"}', NULL, NULL, 0, 1799051700.095237, 1799051700.095237, NULL);


INSERT INTO public.updates VALUES (1, 500001, 900000001, NULL, 1798974000.084558);
INSERT INTO public.updates VALUES (2, 500002, 11, NULL, 1798974000.138139);
INSERT INTO public.updates VALUES (3, 500003, 13, NULL, 1798974000.175313);
INSERT INTO public.updates VALUES (4, 500004, -1002000000001, NULL, 1798974000.219674);
INSERT INTO public.updates VALUES (5, 500005, -1002000000001, NULL, 1798974000.530496);
INSERT INTO public.updates VALUES (6, 500006, -1002000000001, NULL, 1798974000.570813);
INSERT INTO public.updates VALUES (7, 500007, -1002000000001, NULL, 1798974000.600607);
INSERT INTO public.updates VALUES (8, 500008, -1002000000001, NULL, 1798974000.662283);
INSERT INTO public.updates VALUES (9, 500009, -1002000000001, NULL, 1798974000.722919);
INSERT INTO public.updates VALUES (10, 500010, -1002000000002, NULL, 1798974000.796801);
INSERT INTO public.updates VALUES (11, 500011, -1002000000002, NULL, 1798974000.921982);
INSERT INTO public.updates VALUES (12, 500012, -1002000000002, NULL, 1798974000.979772);
INSERT INTO public.updates VALUES (13, 500013, -1002000000002, NULL, 1798974001.047847);
INSERT INTO public.updates VALUES (14, 500014, -1002000000003, NULL, 1798974001.104553);
INSERT INTO public.updates VALUES (15, 500015, -1002000000003, NULL, 1798974001.164358);
INSERT INTO public.updates VALUES (16, 500016, -1002000000003, NULL, 1798974001.216532);
INSERT INTO public.updates VALUES (17, 500017, -1002000000003, NULL, 1798974001.270713);
INSERT INTO public.updates VALUES (18, 500018, 21, NULL, 1798974001.325406);
INSERT INTO public.updates VALUES (19, 500019, 22, NULL, 1798974001.373883);
INSERT INTO public.updates VALUES (20, 500020, 23, NULL, 1798974001.416596);
INSERT INTO public.updates VALUES (21, 500021, 24, NULL, 1798974001.450347);
INSERT INTO public.updates VALUES (22, 500022, 24, NULL, 1798974001.495834);
INSERT INTO public.updates VALUES (23, 500023, 24, NULL, 1798974001.569157);
INSERT INTO public.updates VALUES (24, 500024, 24, NULL, 1798974001.86102);
INSERT INTO public.updates VALUES (25, 500025, 25, NULL, 1798974001.900529);
INSERT INTO public.updates VALUES (26, 500026, 26, NULL, 1798974001.95079);
INSERT INTO public.updates VALUES (27, 500027, 26, NULL, 1798974002.201428);
INSERT INTO public.updates VALUES (28, 500028, 26, NULL, 1798974002.30956);
INSERT INTO public.updates VALUES (29, 500029, 27, NULL, 1798974002.347103);
INSERT INTO public.updates VALUES (30, 500030, 28, NULL, 1798974002.379473);
INSERT INTO public.updates VALUES (31, 500031, -1002000000002, NULL, 1799022600.069096);
INSERT INTO public.updates VALUES (32, 500032, -1002000000003, NULL, 1799042400.075623);
INSERT INTO public.updates VALUES (33, 500033, -1002000000001, NULL, 1799051400.128443);
INSERT INTO public.updates VALUES (34, 500034, 23, NULL, 1799051400.166379);
INSERT INTO public.updates VALUES (35, 500035, 31, NULL, 1799051400.204225);
INSERT INTO public.updates VALUES (36, 500036, 32, NULL, 1799051400.226899);
INSERT INTO public.updates VALUES (37, 500037, 34, NULL, 1799051400.260955);
INSERT INTO public.updates VALUES (38, 500038, 34, NULL, 1799051400.292864);
INSERT INTO public.updates VALUES (39, 500039, 34, NULL, 1799051400.34774);
INSERT INTO public.updates VALUES (40, 500040, 35, NULL, 1799051400.373839);
INSERT INTO public.updates VALUES (41, 500041, 36, NULL, 1799051400.399707);
INSERT INTO public.updates VALUES (42, 500042, 37, NULL, 1799051400.759346);
INSERT INTO public.updates VALUES (43, 500043, 37, NULL, 1799051400.785334);
INSERT INTO public.updates VALUES (44, 500044, 38, NULL, 1799051400.821908);
INSERT INTO public.updates VALUES (45, 500045, 38, NULL, 1799051400.84656);
INSERT INTO public.updates VALUES (46, 500046, -39, NULL, 1799051400.872775);
INSERT INTO public.updates VALUES (47, 500047, 40, NULL, 1799051400.940052);
INSERT INTO public.updates VALUES (48, 500048, -1002000000001, NULL, 1799051400.986122);
INSERT INTO public.updates VALUES (49, 500049, -1002000000003, NULL, 1799051401.023444);
INSERT INTO public.updates VALUES (50, 500050, 12, NULL, 1799051401.045083);
INSERT INTO public.updates VALUES (51, 500051, 33, NULL, 1799051460.081754);
INSERT INTO public.updates VALUES (52, 500052, 41, NULL, 1799051520.037469);
INSERT INTO public.updates VALUES (53, 500053, 42, NULL, 1799051520.080244);
INSERT INTO public.updates VALUES (54, 500054, 29, NULL, 1799051700.054105);
INSERT INTO public.updates VALUES (55, 500055, 29, NULL, 1799051700.090817);
INSERT INTO public.updates VALUES (56, 500056, 30, '{"chat_id": 30, "title": "User30", "sender": {"id": 30, "name": "User30"}, "sent_at": "2027-01-04T08:35:00Z", "message_id": 1, "command": "remind", "text": "tomorrow at 5pm post the letter"}', 1799051700.111501);


SELECT pg_catalog.setval('public.answers_id_seq', 3, true);


SELECT pg_catalog.setval('public.chats_id_seq', 28, true);


SELECT pg_catalog.setval('public.deliveries_id_seq', 53, true);


SELECT pg_catalog.setval('public.jobs_id_seq', 27, true);


SELECT pg_catalog.setval('public.leases_id_seq', 8, true);


SELECT pg_catalog.setval('public.questions_id_seq', 14, true);


SELECT pg_catalog.setval('public.rounds_id_seq', 3, true);


SELECT pg_catalog.setval('public.runs_id_seq', 16, true);


SELECT pg_catalog.setval('public.turns_id_seq', 12, true);


SELECT pg_catalog.setval('public.updates_id_seq', 56, true);


ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkey PRIMARY KEY (version_num);


ALTER TABLE ONLY public.answers
    ADD CONSTRAINT pk_answers PRIMARY KEY (id);


ALTER TABLE ONLY public.chats
    ADD CONSTRAINT pk_chats PRIMARY KEY (id);


ALTER TABLE ONLY public.conversations
    ADD CONSTRAINT pk_conversations PRIMARY KEY (chat_id, thread_id);


ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT pk_deliveries PRIMARY KEY (id);


ALTER TABLE ONLY public.former_ids
    ADD CONSTRAINT pk_former_ids PRIMARY KEY (telegram_id);


ALTER TABLE ONLY public.imports
    ADD CONSTRAINT pk_imports PRIMARY KEY (origin);


ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT pk_invitations PRIMARY KEY (id);


ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT pk_jobs PRIMARY KEY (id);


ALTER TABLE ONLY public.leases
    ADD CONSTRAINT pk_leases PRIMARY KEY (id);


ALTER TABLE ONLY public.members
    ADD CONSTRAINT pk_members PRIMARY KEY (job_id, person_id);


ALTER TABLE ONLY public.notices
    ADD CONSTRAINT pk_notices PRIMARY KEY (chat_id, name);


ALTER TABLE ONLY public.people
    ADD CONSTRAINT pk_people PRIMARY KEY (id);


ALTER TABLE ONLY public.questions
    ADD CONSTRAINT pk_questions PRIMARY KEY (id);


ALTER TABLE ONLY public.roles
    ADD CONSTRAINT pk_roles PRIMARY KEY (name);


ALTER TABLE ONLY public.rounds
    ADD CONSTRAINT pk_rounds PRIMARY KEY (id);


ALTER TABLE ONLY public.runs
    ADD CONSTRAINT pk_runs PRIMARY KEY (id);


ALTER TABLE ONLY public.standups
    ADD CONSTRAINT pk_standups PRIMARY KEY (job_id);


ALTER TABLE ONLY public.turns
    ADD CONSTRAINT pk_turns PRIMARY KEY (id);


ALTER TABLE ONLY public.updates
    ADD CONSTRAINT pk_updates PRIMARY KEY (id);


ALTER TABLE ONLY public.chats
    ADD CONSTRAINT uq_chats_telegram_id UNIQUE (telegram_id);


ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT uq_jobs_chat_id_number UNIQUE (chat_id, number);


ALTER TABLE ONLY public.rounds
    ADD CONSTRAINT uq_rounds_job_id_day UNIQUE (job_id, day);


ALTER TABLE ONLY public.runs
    ADD CONSTRAINT uq_runs_job_id_due_at UNIQUE (job_id, due_at);


ALTER TABLE ONLY public.updates
    ADD CONSTRAINT uq_updates_telegram_id UNIQUE (telegram_id);


CREATE INDEX ix_answers_person_id_message_id ON public.answers USING btree (person_id, message_id);


CREATE INDEX ix_answers_round_id ON public.answers USING btree (round_id);


CREATE INDEX ix_chats_suspended ON public.chats USING btree (suspended) WHERE (suspended IS NOT NULL);


CREATE INDEX ix_chats_usage ON public.chats USING btree (tokens_day, tokens_today) WHERE (tokens_day IS NOT NULL);


CREATE INDEX ix_deliveries_chat_id_state_id ON public.deliveries USING btree (chat_id, state, id);


CREATE INDEX ix_deliveries_created_at ON public.deliveries USING btree (created_at);


CREATE INDEX ix_deliveries_message ON public.deliveries USING btree (chat_id, message_id) WHERE (message_id IS NOT NULL);


CREATE INDEX ix_deliveries_ready ON public.deliveries USING btree (urgent, ready_at) WHERE (ready_at IS NOT NULL);


CREATE INDEX ix_deliveries_subject ON public.deliveries USING btree (subject) WHERE (subject IS NOT NULL);


CREATE INDEX ix_jobs_parent ON public.jobs USING btree (parent_id) WHERE (parent_id IS NOT NULL);


CREATE INDEX ix_jobs_state_next_at ON public.jobs USING btree (state, next_at);


CREATE INDEX ix_questions_chat_id_thread_id_person_id ON public.questions USING btree (chat_id, thread_id, person_id);


CREATE INDEX ix_rounds_chat_id_id ON public.rounds USING btree (chat_id, id);


CREATE INDEX ix_rounds_job_id_closed_at ON public.rounds USING btree (job_id, closed_at);


CREATE INDEX ix_rounds_opened_at ON public.rounds USING btree (opened_at);


CREATE INDEX ix_runs_chat_id_id ON public.runs USING btree (chat_id, id);


CREATE INDEX ix_runs_chat_id_number_id ON public.runs USING btree (chat_id, number, id);


CREATE INDEX ix_runs_pending ON public.runs USING btree (job_id) WHERE (delivery = 'pending'::text);


CREATE INDEX ix_runs_started_at ON public.runs USING btree (started_at);


CREATE INDEX ix_turns_chat_id_thread_id_id ON public.turns USING btree (chat_id, thread_id, id);


CREATE INDEX ix_turns_ready_at ON public.turns USING btree (ready_at);


CREATE INDEX ix_turns_run_id_ready_at ON public.turns USING btree (run_id, ready_at);


CREATE UNIQUE INDEX ix_turns_taken ON public.turns USING btree (chat_id, thread_id) WHERE (lease_id IS NOT NULL);


CREATE INDEX ix_updates_received_at ON public.updates USING btree (received_at);


CREATE INDEX ix_updates_unhandled ON public.updates USING btree (id) WHERE (event IS NOT NULL);


ALTER TABLE ONLY public.answers
    ADD CONSTRAINT fk_answers_round_id FOREIGN KEY (round_id) REFERENCES public.rounds(id) ON DELETE CASCADE;


ALTER TABLE ONLY public.conversations
    ADD CONSTRAINT fk_conversations_chat_id FOREIGN KEY (chat_id) REFERENCES public.chats(id) ON DELETE CASCADE;


ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT fk_deliveries_chat_id FOREIGN KEY (chat_id) REFERENCES public.chats(id) ON DELETE CASCADE;


ALTER TABLE ONLY public.former_ids
    ADD CONSTRAINT fk_former_ids_chat_id FOREIGN KEY (chat_id) REFERENCES public.chats(id) ON DELETE CASCADE;


ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT fk_jobs_chat_id FOREIGN KEY (chat_id) REFERENCES public.chats(id) ON DELETE CASCADE;


ALTER TABLE ONLY public.members
    ADD CONSTRAINT fk_members_job_id FOREIGN KEY (job_id) REFERENCES public.standups(job_id) ON DELETE CASCADE;


ALTER TABLE ONLY public.notices
    ADD CONSTRAINT fk_notices_chat_id FOREIGN KEY (chat_id) REFERENCES public.chats(id) ON DELETE CASCADE;


ALTER TABLE ONLY public.questions
    ADD CONSTRAINT fk_questions_chat_id FOREIGN KEY (chat_id) REFERENCES public.chats(id) ON DELETE CASCADE;


ALTER TABLE ONLY public.roles
    ADD CONSTRAINT fk_roles_lease_id FOREIGN KEY (lease_id) REFERENCES public.leases(id) ON DELETE CASCADE;


ALTER TABLE ONLY public.rounds
    ADD CONSTRAINT fk_rounds_chat_id FOREIGN KEY (chat_id) REFERENCES public.chats(id) ON DELETE CASCADE;


ALTER TABLE ONLY public.runs
    ADD CONSTRAINT fk_runs_chat_id FOREIGN KEY (chat_id) REFERENCES public.chats(id) ON DELETE CASCADE;


ALTER TABLE ONLY public.standups
    ADD CONSTRAINT fk_standups_job_id FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;


ALTER TABLE ONLY public.turns
    ADD CONSTRAINT fk_turns_chat_id FOREIGN KEY (chat_id) REFERENCES public.chats(id) ON DELETE CASCADE;


ALTER TABLE ONLY public.turns
    ADD CONSTRAINT fk_turns_lease_id FOREIGN KEY (lease_id) REFERENCES public.leases(id) ON DELETE SET NULL;


ALTER TABLE ONLY public.turns
    ADD CONSTRAINT fk_turns_run_id FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;


