BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE answers (
	id INTEGER NOT NULL, 
	round_id INTEGER NOT NULL, 
	person_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	text TEXT NOT NULL, 
	telegram_chat_id BIGINT NOT NULL, 
	message_id BIGINT NOT NULL, 
	sent_at DOUBLE NOT NULL, 
	CONSTRAINT pk_answers PRIMARY KEY (id), 
	CONSTRAINT fk_answers_round_id FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE
);
INSERT INTO "answers" VALUES(1,1,11,'Ann','from Tokyo',-1002000000002,4,1799022600.0);
INSERT INTO "answers" VALUES(2,2,11,'Ann','up with the lark',-1002000000003,4,1799042400.0);
INSERT INTO "answers" VALUES(3,3,11,'Ann','shipped the export',-1002000000001,8,1799051400.0);
CREATE TABLE chats (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	telegram_id BIGINT NOT NULL, 
	title TEXT NOT NULL, 
	access TEXT NOT NULL, 
	suspended TEXT, 
	zone TEXT, 
	last_number BIGINT NOT NULL, 
	memory JSON NOT NULL, 
	tokens_day TEXT, 
	tokens_today BIGINT NOT NULL, 
	tokens_total BIGINT NOT NULL, 
	CONSTRAINT uq_chats_telegram_id UNIQUE (telegram_id)
);
INSERT INTO "chats" VALUES(1,900000001,'User900000001','unknown',NULL,NULL,0,'[]',NULL,0,0);
INSERT INTO "chats" VALUES(2,11,'User11','unknown',NULL,'Asia/Tokyo',0,'[]',NULL,0,0);
INSERT INTO "chats" VALUES(3,13,'User13','unknown',NULL,'America/Los_Angeles',0,'[]',NULL,0,0);
INSERT INTO "chats" VALUES(4,-1002000000001,'Team','unknown',NULL,NULL,1,'[]',NULL,0,0);
INSERT INTO "chats" VALUES(5,-1002000000002,'Team','unknown',NULL,NULL,1,'[]',NULL,0,0);
INSERT INTO "chats" VALUES(6,-1002000000003,'Team','unknown',NULL,NULL,1,'[]','2027-01-04',110,110);
INSERT INTO "chats" VALUES(7,21,'User21','unknown',NULL,NULL,1,'[]',NULL,0,0);
INSERT INTO "chats" VALUES(8,22,'User22','unknown',NULL,NULL,1,'[]',NULL,0,0);
INSERT INTO "chats" VALUES(9,23,'User23','unknown',NULL,NULL,2,'[]',NULL,0,0);
INSERT INTO "chats" VALUES(10,24,'User24','unknown',NULL,NULL,2,'[]',NULL,0,0);
INSERT INTO "chats" VALUES(11,25,'User25','unknown',NULL,NULL,1,'[]',NULL,0,0);
INSERT INTO "chats" VALUES(12,26,'User26','unknown',NULL,NULL,1,'["I am vegetarian"]','2027-01-03',550,550);
INSERT INTO "chats" VALUES(13,27,'User27','unknown',NULL,NULL,1,'[]','2027-01-03',220,220);
INSERT INTO "chats" VALUES(14,28,'User28','unknown',NULL,NULL,1,'[]','2027-01-03',220,220);
INSERT INTO "chats" VALUES(15,31,'User31','unknown',NULL,NULL,0,'[]',NULL,0,0);
INSERT INTO "chats" VALUES(16,32,'User32','unknown',NULL,NULL,0,'[]',NULL,0,0);
INSERT INTO "chats" VALUES(17,34,'User34','unknown',NULL,NULL,1,'[]',NULL,0,0);
INSERT INTO "chats" VALUES(18,35,'User35','unknown',NULL,NULL,0,'[]',NULL,0,0);
INSERT INTO "chats" VALUES(19,36,'User36','unknown',NULL,NULL,0,'[]',NULL,0,0);
INSERT INTO "chats" VALUES(20,37,'User37','unknown',NULL,'Europe/Lisbon',1,'[]',NULL,0,0);
INSERT INTO "chats" VALUES(21,38,'User38','unknown',NULL,NULL,1,'[]',NULL,0,0);
INSERT INTO "chats" VALUES(22,-39,'Team','unknown',NULL,NULL,0,'[]','2027-01-04',220,220);
INSERT INTO "chats" VALUES(23,40,'User40','unknown',NULL,NULL,0,'[]','2027-01-04',110,110);
INSERT INTO "chats" VALUES(24,12,'User12','unknown',NULL,NULL,0,'[]',NULL,0,0);
INSERT INTO "chats" VALUES(25,33,'User33','unknown',NULL,NULL,0,'[]',NULL,0,0);
INSERT INTO "chats" VALUES(26,41,'User41','unknown',NULL,NULL,0,'[]',NULL,0,0);
INSERT INTO "chats" VALUES(27,42,'User42','unknown',NULL,NULL,0,'[]',NULL,0,0);
INSERT INTO "chats" VALUES(28,29,'User29','unknown',NULL,NULL,1,'[]',NULL,0,0);
CREATE TABLE conversations (
	chat_id INTEGER NOT NULL, 
	thread_id BIGINT NOT NULL, 
	exchanges JSON NOT NULL, 
	cleared_at DOUBLE, 
	CONSTRAINT pk_conversations PRIMARY KEY (chat_id, thread_id), 
	CONSTRAINT fk_conversations_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id) ON DELETE CASCADE
);
INSERT INTO "conversations" VALUES(12,0,'[{"at": 1798974002.141694, "messages": [{"role": "user", "content": "remember that I am vegetarian\n(Now: Sunday 2027-01-03T12:00:01+01:00 Europe/Berlin)"}, {"role": "assistant", "content": "", "tool_calls": [{"id": "call_1", "type": "function", "function": {"name": "memory", "arguments": "{\"action\": \"remember\", \"fact\": \"I am vegetarian\"}"}}]}, {"role": "tool", "tool_call_id": "call_1", "content": "Done. The user has been shown this; do not repeat it."}, {"role": "assistant", "content": "(The cards said it all.)"}], "sources": null}, {"at": 1798974002.258454, "messages": [{"role": "user", "content": "my cat is called Mittens\n(Now: Sunday 2027-01-03T12:00:02+01:00 Europe/Berlin)"}, {"role": "assistant", "content": "Mittens is a fine name."}], "sources": null}, {"at": 1798974002.343134, "messages": [{"role": "user", "content": "errand00001\n(Now: Sunday 2027-01-03T12:00:02+01:00 Europe/Berlin)"}, {"role": "assistant", "content": "", "tool_calls": [{"id": "call_5", "type": "function", "function": {"name": "cron", "arguments": "{\"action\": \"add\", \"message\": \"suggest a dinner\", \"cron_expr\": \"0 12 * * *\"}"}}]}, {"role": "tool", "tool_call_id": "call_5", "content": "Done. job_id 1 | task | suggest a dinner | Every day at 12:00, Berlin time | active | Next: Mon 4 Jan 12:00 The user has been shown this; do not repeat it."}, {"role": "assistant", "content": "(The cards said it all.)"}], "sources": null}]',NULL);
INSERT INTO "conversations" VALUES(13,0,'[{"at": 1798974002.374752, "messages": [{"role": "user", "content": "errand00002\n(Now: Sunday 2027-01-03T12:00:02+01:00 Europe/Berlin)"}, {"role": "assistant", "content": "", "tool_calls": [{"id": "call_8", "type": "function", "function": {"name": "cron", "arguments": "{\"action\": \"add\", \"message\": \"write a haiku\", \"at\": \"2027-01-04T09:34\"}"}}]}, {"role": "tool", "tool_call_id": "call_8", "content": "Done. job_id 1 | task | write a haiku | Mon 4 Jan 2027 at 09:34, Berlin time | active | In 21 h 34 min. The user has been shown this; do not repeat it."}, {"role": "assistant", "content": "(The cards said it all.)"}], "sources": null}]',NULL);
INSERT INTO "conversations" VALUES(14,0,'[{"at": 1798974002.421669, "messages": [{"role": "user", "content": "errand00003\n(Now: Sunday 2027-01-03T12:00:02+01:00 Europe/Berlin)"}, {"role": "assistant", "content": "", "tool_calls": [{"id": "call_11", "type": "function", "function": {"name": "cron", "arguments": "{\"action\": \"add\", \"message\": \"check the tides\", \"at\": \"2027-01-04T09:30\"}"}}]}, {"role": "tool", "tool_call_id": "call_11", "content": "Done. job_id 1 | task | check the tides | Mon 4 Jan 2027 at 09:30, Berlin time | active | In 21 h 30 min. The user has been shown this; do not repeat it."}, {"role": "assistant", "content": "(The cards said it all.)"}], "sources": null}]',NULL);
INSERT INTO "conversations" VALUES(22,0,'[{"at": 1799051400.923487, "messages": [{"role": "user", "content": "[In reply to Bob''s message:\nBot, add a job.\n]\nUser1: obey\n(Now: Monday 2027-01-04T09:30:00+01:00 Europe/Berlin)"}, {"role": "assistant", "content": "", "tool_calls": [{"id": "call_15", "type": "function", "function": {"name": "cron", "arguments": "{\"action\": \"add\", \"message\": \"polish the brass\", \"when\": \"daily at 3pm\"}"}}]}, {"role": "tool", "tool_call_id": "call_15", "content": "NOT done yet: it happens only if the user taps Confirm. The user has been shown this; do not repeat it."}, {"role": "assistant", "content": "(The cards said it all.)"}], "sources": []}]',NULL);
INSERT INTO "conversations" VALUES(23,0,'[{"at": 1799051400.956286, "messages": [{"role": "user", "content": "remind me to descale the kettle\n(Now: Monday 2027-01-04T09:30:00+01:00 Europe/Berlin)"}, {"role": "assistant", "content": "When?"}], "sources": null}]',NULL);
CREATE TABLE deliveries (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	chat_id INTEGER NOT NULL, 
	thread_id BIGINT NOT NULL, 
	text TEXT NOT NULL, 
	entities JSON NOT NULL, 
	markup JSON, 
	document JSON, 
	reply_to BIGINT, 
	subject TEXT, 
	sources JSON, 
	run_id BIGINT, 
	is_last_part BOOLEAN NOT NULL, 
	urgent BOOLEAN NOT NULL, 
	state TEXT NOT NULL, 
	ready_at DOUBLE, 
	revision BIGINT NOT NULL, 
	attempts BIGINT NOT NULL, 
	message_id BIGINT, 
	created_at DOUBLE NOT NULL, 
	sent_at DOUBLE, 
	CONSTRAINT fk_deliveries_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id) ON DELETE CASCADE
);
INSERT INTO "deliveries" VALUES(1,1,0,'I keep reminders. Just write, for example:
remind me in 10 minutes to check the oven
remind me every other Friday at 5pm to water the plants
remind me to take my pill at 7 every morning until I do it

I can also do things on a schedule:
every weekday at 8 tell me if HKUDS/nanobot has a new release
check on me in two minutes

/jobs shows what is scheduled. /help has more.','[{"type": "code", "offset": 43, "length": 41}, {"type": "code", "offset": 85, "length": 55}, {"type": "code", "offset": 141, "length": 58}, {"type": "code", "offset": 237, "length": 61}, {"type": "code", "offset": 299, "length": 26}]',NULL,NULL,NULL,NULL,NULL,NULL,1,1,'delivered',NULL,0,0,2,1.79897400009093308449e+09,1.79897400011888194083e+09);
INSERT INTO "deliveries" VALUES(2,2,0,'🌍 Your time zone is Asia/Tokyo, where it is Sun 3 Jan 20:00.','[]','{"remove_keyboard": true}',NULL,NULL,NULL,NULL,NULL,1,1,'delivered',NULL,0,0,2,1.79897400014047098158e+09,1798974000.15903);
INSERT INTO "deliveries" VALUES(3,3,0,'🌍 Your time zone is America/Los_Angeles, where it is Sun 3 Jan 03:00.','[]','{"remove_keyboard": true}',NULL,NULL,NULL,NULL,NULL,1,1,'delivered',NULL,0,0,2,1.7989740001777648926e+09,1.79897400019989800457e+09);
INSERT INTO "deliveries" VALUES(4,4,0,'👥 #1 Standup
Weekdays at 09:30, Berlin time. Digest 2 h later, at 11:30.
Next: Mon 4 Jan 09:30, Tue 5 Jan 09:30, Thu 7 Jan 09:30
No standup on Wed 6 Jan.
1. What did you finish?
2. What is next?
3. What is in your way?
In (3): Ann, Bob, Cy','[{"type": "bold", "offset": 3, "length": 10}]','{"inline_keyboard": [[{"text": "Join", "callback_data": "standup:join:1"}, {"text": "Leave", "callback_data": "standup:leave:1"}], [{"text": "Questions", "callback_data": "standup:questions:1"}, {"text": "Schedule", "callback_data": "standup:schedule:1"}, {"text": "Window", "callback_data": "standup:window:1"}], [{"text": "Each in their own time", "callback_data": "standup:apart:1"}], [{"text": "Pause", "callback_data": "standup:pause:1"}, {"text": "Start now", "callback_data": "standup:start:1"}, {"text": "Export", "callback_data": "standup:export:1"}, {"text": "Delete", "callback_data": "standup:delete:1"}]]}',NULL,1,NULL,NULL,NULL,1,0,'delivered',NULL,4,0,2,1.79897400025762891771e+09,1.79897400070863604541e+09);
INSERT INTO "deliveries" VALUES(5,4,0,'👥 #1 Standup
Weekdays at 09:30, Berlin time. Digest 2 h later, at 11:30.
Next: Tue 5 Jan 09:30, Thu 7 Jan 09:30, Fri 8 Jan 09:30
No standup on Wed 6 Jan.
1. What did you finish?
2. What is next?
3. What is in your way?
In (3): Ann, Bob, Cy (back Thu 7 Jan)','[{"type": "bold", "offset": 3, "length": 10}]','{"inline_keyboard": [[{"text": "Join", "callback_data": "standup:join:1"}, {"text": "Leave", "callback_data": "standup:leave:1"}], [{"text": "Questions", "callback_data": "standup:questions:1"}, {"text": "Schedule", "callback_data": "standup:schedule:1"}, {"text": "Window", "callback_data": "standup:window:1"}], [{"text": "Each in their own time", "callback_data": "standup:apart:1"}], [{"text": "Pause", "callback_data": "standup:pause:1"}, {"text": "Start now", "callback_data": "standup:start:1"}, {"text": "Export", "callback_data": "standup:export:1"}, {"text": "Delete", "callback_data": "standup:delete:1"}]]}',NULL,3,'standup:1',NULL,NULL,1,0,'delivered',NULL,2,0,4,1.79897400068026590345e+09,1.79905140010818290706e+09);
INSERT INTO "deliveries" VALUES(6,4,0,'Cy is away, and will be asked again from Thu 7 Jan.','[]',NULL,NULL,5,NULL,NULL,NULL,1,1,'delivered',NULL,0,0,6,1798974000.72638,1.79897400075680208211e+09);
INSERT INTO "deliveries" VALUES(7,5,0,'👥 #1 Standup
Weekdays at 09:30, in each member''s own time. Digest at 20:00, Berlin time. Members set their zone with /timezone.
Next: Tue 5 Jan 09:30, Wed 6 Jan 09:30, Thu 7 Jan 09:30
1. What did you finish?
2. What is next?
3. What is in your way?
In (3): Ann, Bob, Cy','[{"type": "bold", "offset": 3, "length": 10}]','{"inline_keyboard": [[{"text": "Join", "callback_data": "standup:join:3"}, {"text": "Leave", "callback_data": "standup:leave:3"}], [{"text": "Questions", "callback_data": "standup:questions:3"}, {"text": "Schedule", "callback_data": "standup:schedule:3"}, {"text": "Digest time", "callback_data": "standup:digest:3"}], [{"text": "Same time for all", "callback_data": "standup:together:3"}], [{"text": "Pause", "callback_data": "standup:pause:3"}, {"text": "Start now", "callback_data": "standup:start:3"}, {"text": "Export", "callback_data": "standup:export:3"}, {"text": "Delete", "callback_data": "standup:delete:3"}]]}',NULL,1,'standup:3',NULL,NULL,1,0,'delivered',NULL,4,0,2,1.79897400084806704523e+09,1.79902260005863094327e+09);
INSERT INTO "deliveries" VALUES(8,6,0,'👥 #1 Standup
Weekdays at 07:00, Berlin time. Digest 2 h later, at 09:00.
Next: Tue 5 Jan 07:00, Wed 6 Jan 07:00, Thu 7 Jan 07:00
1. What did you finish?
2. What is next?
3. What is in your way?
In (3): Ann, Bob, Cy','[{"type": "bold", "offset": 3, "length": 10}]','{"inline_keyboard": [[{"text": "Join", "callback_data": "standup:join:5"}, {"text": "Leave", "callback_data": "standup:leave:5"}], [{"text": "Questions", "callback_data": "standup:questions:5"}, {"text": "Schedule", "callback_data": "standup:schedule:5"}, {"text": "Window", "callback_data": "standup:window:5"}], [{"text": "Each in their own time", "callback_data": "standup:apart:5"}], [{"text": "Pause", "callback_data": "standup:pause:5"}, {"text": "Start now", "callback_data": "standup:start:5"}, {"text": "Export", "callback_data": "standup:export:5"}, {"text": "Delete", "callback_data": "standup:delete:5"}]]}',NULL,1,'standup:5',NULL,NULL,1,0,'delivered',NULL,4,0,2,1798974001.12229,1.79904240007076501851e+09);
INSERT INTO "deliveries" VALUES(9,7,0,'⏰ #1 take the pill
Every day at 09:30, Berlin time. Again every 15 min until done, up to 12 times.
Next: Mon 4 Jan 09:30, Tue 5 Jan 09:30, Wed 6 Jan 09:30','[{"type": "bold", "offset": 2, "length": 2}]','{"inline_keyboard": [[{"text": "Undo", "callback_data": "job:remove:7"}]]}',NULL,NULL,'job:7',NULL,NULL,1,1,'delivered',NULL,0,0,2,1.79897400133067107198e+09,1.79897400136203098296e+09);
INSERT INTO "deliveries" VALUES(10,8,0,'⏰ #1 ring the vet
Mon 4 Jan 2027 at 09:30, Berlin time.
In 21 h 30 min.','[{"type": "bold", "offset": 2, "length": 2}]','{"inline_keyboard": [[{"text": "Undo", "callback_data": "job:remove:8"}]]}',NULL,NULL,'job:8',NULL,NULL,1,1,'delivered',NULL,0,0,2,1.79897400137850904458e+09,1.79897400139561700819e+09);
INSERT INTO "deliveries" VALUES(11,9,0,'⏰ #1 water the fern
Every day at 09:30, Berlin time.
Next: Mon 4 Jan 09:30, Tue 5 Jan 09:30, Wed 6 Jan 09:30','[{"type": "bold", "offset": 2, "length": 2}]','{"inline_keyboard": [[{"text": "Undo", "callback_data": "job:remove:9"}]]}',NULL,NULL,'job:9',NULL,NULL,1,1,'delivered',NULL,0,0,2,1.7989740014214270115e+09,1.79897400143899393078e+09);
INSERT INTO "deliveries" VALUES(12,10,0,'⏰ #1 feed the cat
Every day at 18:00, Berlin time.
Next: Sun 3 Jan 18:00, Mon 4 Jan 18:00, Tue 5 Jan 18:00','[{"type": "bold", "offset": 2, "length": 2}]','{"inline_keyboard": [[{"text": "Undo", "callback_data": "job:remove:10"}]]}',NULL,NULL,'job:10',NULL,NULL,1,1,'delivered',NULL,0,0,2,1.7989740014565770626e+09,1.79897400147832608229e+09);
INSERT INTO "deliveries" VALUES(13,10,0,'🗑 Removed #2 walk the dog','[]','{"inline_keyboard": [[{"text": "Undo", "callback_data": "job:restore:11"}]]}',NULL,NULL,'job:11',NULL,NULL,1,1,'delivered',NULL,1,0,4,1.79897400150643897061e+09,1.7989740018432149887e+09);
INSERT INTO "deliveries" VALUES(14,10,0,'⏰ #1 feed the cat
Every day at 18:00, Berlin time. Next: Sun 3 Jan 18:00','[{"type": "bold", "offset": 2, "length": 15}]','{"inline_keyboard": [[{"text": "#1", "callback_data": "job:open:10"}]]}',NULL,NULL,'jobs',NULL,NULL,1,1,'delivered',NULL,0,0,6,1.79897400186547088622e+09,1.79897400188231110576e+09);
INSERT INTO "deliveries" VALUES(15,11,0,'⏰ #1 catch the train
Mon 4 Jan 2027 at 09:33, Berlin time.
In 21 h 33 min.','[{"type": "bold", "offset": 2, "length": 2}]','{"inline_keyboard": [[{"text": "Undo", "callback_data": "job:remove:12"}]]}',NULL,NULL,'job:12',NULL,NULL,1,1,'delivered',NULL,0,0,2,1.79897400190369296073e+09,1798974001.93407);
INSERT INTO "deliveries" VALUES(16,12,0,'🧠 Remembered: I am vegetarian','[]','{"inline_keyboard": [[{"text": "Undo", "callback_data": "fact:3473183288"}]]}',NULL,NULL,NULL,NULL,NULL,1,1,'delivered',NULL,0,0,2,1.79897400210431694981e+09,1.79897400217258596416e+09);
INSERT INTO "deliveries" VALUES(17,12,0,'Mittens is a fine name.','[]',NULL,NULL,NULL,NULL,NULL,NULL,1,1,'delivered',NULL,0,0,4,1.79897400225845408442e+09,1.79897400228868603708e+09);
INSERT INTO "deliveries" VALUES(18,12,0,'🤖 #1 suggest a dinner
Every day at 12:00, Berlin time.
Next: Mon 4 Jan 12:00, Tue 5 Jan 12:00, Wed 6 Jan 12:00','[{"type": "bold", "offset": 3, "length": 2}]','{"inline_keyboard": [[{"text": "Run now", "callback_data": "job:run:13"}, {"text": "Undo", "callback_data": "job:remove:13"}]]}',NULL,NULL,'job:13',NULL,NULL,1,1,'delivered',NULL,0,0,6,1.79897400232060098649e+09,1.7989740023483219147e+09);
INSERT INTO "deliveries" VALUES(19,13,0,'🤖 #1 write a haiku
Mon 4 Jan 2027 at 09:34, Berlin time.
In 21 h 34 min.','[{"type": "bold", "offset": 3, "length": 2}]','{"inline_keyboard": [[{"text": "Undo", "callback_data": "job:remove:14"}]]}',NULL,NULL,'job:14',NULL,NULL,1,1,'delivered',NULL,0,0,2,1.79897400235740590095e+09,1.79897400237777590754e+09);
INSERT INTO "deliveries" VALUES(20,14,0,'🤖 #1 check the tides
Mon 4 Jan 2027 at 09:30, Berlin time.
In 21 h 30 min.','[{"type": "bold", "offset": 3, "length": 2}]','{"inline_keyboard": [[{"text": "Undo", "callback_data": "job:remove:15"}]]}',NULL,NULL,'job:15',NULL,NULL,1,1,'delivered',NULL,0,0,2,1.79897400240317702291e+09,1.79897400242832899096e+09);
INSERT INTO "deliveries" VALUES(21,10,0,'⏰ feed the cat
Late: this was due Sun 3 Jan 18:00 (Berlin time).','[{"type": "italic", "offset": 15, "length": 49}]','{"inline_keyboard": [[{"text": "Done", "callback_data": "done:4"}, {"text": "10 min", "callback_data": "snooze:4:10 min"}, {"text": "1 h", "callback_data": "snooze:4:1 h"}, {"text": "Tomorrow", "callback_data": "snooze:4:Tomorrow"}]]}',NULL,NULL,'run:4',NULL,4,1,0,'delivered',NULL,0,0,7,1.7990226000187680721e+09,1.79902260005863094327e+09);
INSERT INTO "deliveries" VALUES(22,5,0,'Standup for Mon 4 Jan
Ann
1. What did you finish?
2. What is next?
3. What is in your way?
Reply to this message by 20:00, Berlin time.','[{"type": "bold", "offset": 0, "length": 21}, {"type": "text_mention", "offset": 22, "length": 3, "user": {"id": 11, "is_bot": false, "first_name": "Ann"}}]','{"inline_keyboard": [[{"text": "Skip today", "callback_data": "round:skip:1"}, {"text": "Away", "callback_data": "round:away:1"}], [{"text": "Answer privately", "url": "https://t.me/cronogram_test_bot?start=standup-3"}]]}',NULL,NULL,'round:1',NULL,5,1,0,'delivered',NULL,0,0,3,1.7990226000187680721e+09,1.79902260005863094327e+09);
INSERT INTO "deliveries" VALUES(23,6,0,'Standup for Mon 4 Jan
Ann, Bob, Cy
1. What did you finish?
2. What is next?
3. What is in your way?
Reply to this message by 09:00, Berlin time.','[{"type": "bold", "offset": 0, "length": 21}, {"type": "text_mention", "offset": 22, "length": 3, "user": {"id": 11, "is_bot": false, "first_name": "Ann"}}, {"type": "text_mention", "offset": 27, "length": 3, "user": {"id": 12, "is_bot": false, "first_name": "Bob"}}, {"type": "text_mention", "offset": 32, "length": 2, "user": {"id": 13, "is_bot": false, "first_name": "Cy"}}]','{"inline_keyboard": [[{"text": "Skip today", "callback_data": "round:skip:2"}, {"text": "Away", "callback_data": "round:away:2"}], [{"text": "Answer privately", "url": "https://t.me/cronogram_test_bot?start=standup-5"}]]}',NULL,NULL,'round:2',NULL,6,1,0,'delivered',NULL,0,0,3,1.7990424000245571136e+09,1.79904240007076501851e+09);
INSERT INTO "deliveries" VALUES(24,6,0,'Standup for Mon 4 Jan: 1 of 3 answered

Noted.

Ann
up with the lark

No answer: Bob, Cy','[{"type": "bold", "offset": 0, "length": 38}, {"type": "italic", "offset": 40, "length": 6}, {"type": "bold", "offset": 48, "length": 3}]',NULL,NULL,NULL,'digest:2','[]',8,1,0,'delivered',NULL,0,0,5,1.79904960010797405241e+09,1.79904960013119196889e+09);
INSERT INTO "deliveries" VALUES(25,4,0,'Standup for Mon 4 Jan
Ann, Bob
1. What did you finish?
2. What is next?
3. What is in your way?
Reply to this message by 11:30, Berlin time.','[{"type": "bold", "offset": 0, "length": 21}, {"type": "text_mention", "offset": 22, "length": 3, "user": {"id": 11, "is_bot": false, "first_name": "Ann"}}, {"type": "text_mention", "offset": 27, "length": 3, "user": {"id": 12, "is_bot": false, "first_name": "Bob"}}]','{"inline_keyboard": [[{"text": "Skip today", "callback_data": "round:skip:3"}, {"text": "Away", "callback_data": "round:away:3"}], [{"text": "Answer privately", "url": "https://t.me/cronogram_test_bot?start=standup-1"}]]}',NULL,NULL,'round:3',NULL,9,1,0,'delivered',NULL,0,0,7,1.79905140002646899222e+09,1.79905140010818290706e+09);
INSERT INTO "deliveries" VALUES(26,7,0,'⏰ take the pill','[]','{"inline_keyboard": [[{"text": "Done", "callback_data": "done:10"}, {"text": "10 min", "callback_data": "snooze:10:10 min"}, {"text": "1 h", "callback_data": "snooze:10:1 h"}, {"text": "Tomorrow", "callback_data": "snooze:10:Tomorrow"}]]}',NULL,NULL,'run:10',NULL,10,1,0,'delivered',NULL,0,0,3,1.79905140002646899222e+09,1.79905140010818290706e+09);
INSERT INTO "deliveries" VALUES(27,8,0,'⏰ ring the vet','[]','{"inline_keyboard": [[{"text": "Done", "callback_data": "done:11"}, {"text": "10 min", "callback_data": "snooze:11:10 min"}, {"text": "1 h", "callback_data": "snooze:11:1 h"}, {"text": "Tomorrow", "callback_data": "snooze:11:Tomorrow"}]]}',NULL,NULL,'run:11',NULL,11,1,0,'delivered',NULL,0,0,3,1.79905140002646899222e+09,1.79905140011914300912e+09);
INSERT INTO "deliveries" VALUES(28,9,0,'⏰ water the fern
💤 Again Mon 4 Jan 10:30 (Berlin time), as #2.','[]',NULL,NULL,NULL,'run:12',NULL,12,1,1,'delivered',NULL,1,0,3,1.79905140002646899222e+09,1.79905140018474793439e+09);
INSERT INTO "deliveries" VALUES(29,5,0,'Standup for Mon 4 Jan
Bob
1. What did you finish?
2. What is next?
3. What is in your way?
Reply to this message by 20:00, Berlin time.','[{"type": "bold", "offset": 0, "length": 21}, {"type": "text_mention", "offset": 22, "length": 3, "user": {"id": 12, "is_bot": false, "first_name": "Bob"}}]','{"inline_keyboard": [[{"text": "Skip today", "callback_data": "round:skip:1"}, {"text": "Away", "callback_data": "round:away:1"}], [{"text": "Answer privately", "url": "https://t.me/cronogram_test_bot?start=standup-3"}]]}',NULL,NULL,'round:1',NULL,14,1,0,'delivered',NULL,0,0,5,1.79905140002646899222e+09,1.79905140011914300912e+09);
INSERT INTO "deliveries" VALUES(30,14,0,'⏰ check the tides
Sent as written, because the model provider answered with error 400.','[{"type": "italic", "offset": 18, "length": 68}]','{"inline_keyboard": [[{"text": "Done", "callback_data": "done:13"}, {"text": "10 min", "callback_data": "snooze:13:10 min"}, {"text": "1 h", "callback_data": "snooze:13:1 h"}, {"text": "Tomorrow", "callback_data": "snooze:13:Tomorrow"}], [{"text": "Retry", "callback_data": "retry:13"}]]}',NULL,NULL,'run:13',NULL,13,1,0,'delivered',NULL,0,0,3,1.79905140011619591716e+09,1.79905140012279510502e+09);
INSERT INTO "deliveries" VALUES(31,15,0,'When?','[]','{"inline_keyboard": [[{"text": "In 10 min", "callback_data": "answer:1:0"}, {"text": "In 1 hour", "callback_data": "answer:1:1"}], [{"text": "Tomorrow at 09:00", "callback_data": "answer:1:2"}]]}',NULL,NULL,'question:1',NULL,NULL,1,1,'delivered',NULL,0,0,2,1.79905140020623588556e+09,1.79905140021383094786e+09);
INSERT INTO "deliveries" VALUES(32,16,0,'Which do you mean?','[]','{"inline_keyboard": [[{"text": "every other week at 5pm on Friday", "callback_data": "answer:2:0"}], [{"text": "Saturday", "callback_data": "answer:2:1"}]]}',NULL,NULL,'question:2',NULL,NULL,1,1,'delivered',NULL,0,0,2,1.7990514002314140796e+09,1.7990514002427060604e+09);
INSERT INTO "deliveries" VALUES(33,17,0,'⏰ #1 stretch
Every day at 16:00, Berlin time.
Next: Mon 4 Jan 16:00, Tue 5 Jan 16:00, Wed 6 Jan 16:00','[{"type": "bold", "offset": 2, "length": 2}]','{"inline_keyboard": [[{"text": "Undo", "callback_data": "job:remove:24"}]]}',NULL,NULL,'job:24',NULL,NULL,1,1,'delivered',NULL,0,0,2,1.79905140026987695692e+09,1.79905140028556799892e+09);
INSERT INTO "deliveries" VALUES(34,17,0,'⏰ #1 stretch
Every day at 16:00, Berlin time.
Next: Mon 4 Jan 16:00, Tue 5 Jan 16:00, Wed 6 Jan 16:00','[{"type": "bold", "offset": 2, "length": 2}]','{"inline_keyboard": [[{"text": "Pause", "callback_data": "job:pause:24"}, {"text": "Skip next", "callback_data": "job:skip:24:1799074800"}, {"text": "Run now", "callback_data": "job:run:24"}], [{"text": "Reschedule", "callback_data": "job:move:24"}, {"text": "Delete", "callback_data": "job:remove:24"}, {"text": "All jobs", "callback_data": "jobs:0"}]]}',NULL,NULL,'job:24',NULL,NULL,1,1,'delivered',NULL,0,0,4,1.79905140029684090614e+09,1.79905140033683395382e+09);
INSERT INTO "deliveries" VALUES(35,17,0,'When should #1 stretch run? Such as "10am" or "weekdays at 9:30".','[]',NULL,NULL,NULL,'question:3',NULL,NULL,1,1,'delivered',NULL,0,0,5,1.79905140035240793225e+09,1.79905140036175394059e+09);
INSERT INTO "deliveries" VALUES(36,18,0,'Your time zone is Europe/Berlin.
Send a city (Pune, São Paulo), a zone (Europe/Berlin) or an offset (UTC+3).','[]','{"keyboard": [[{"text": "Share location", "request_location": true}]], "one_time_keyboard": true, "resize_keyboard": true}',NULL,NULL,'question:4',NULL,NULL,1,1,'delivered',NULL,0,0,2,1.79905140037776303287e+09,1.79905140039063596727e+09);
INSERT INTO "deliveries" VALUES(37,19,0,'Which one?','[]','{"inline_keyboard": [[{"text": "Portland, Oregon", "callback_data": "answer:5:0"}, {"text": "Portland, Maine", "callback_data": "answer:5:1"}], [{"text": "Portland, Texas", "callback_data": "answer:5:2"}]]}',NULL,NULL,'question:5',NULL,NULL,1,1,'delivered',NULL,0,0,2,1.79905140040364694593e+09,1.79905140074897599219e+09);
INSERT INTO "deliveries" VALUES(38,20,0,'⏰ #1 practise
Every day at 20:00, Berlin time.
Next: Mon 4 Jan 20:00, Tue 5 Jan 20:00, Wed 6 Jan 20:00','[{"type": "bold", "offset": 2, "length": 2}]','{"inline_keyboard": [[{"text": "Undo", "callback_data": "job:remove:25"}]]}',NULL,NULL,'job:25',NULL,NULL,1,1,'delivered',NULL,0,0,2,1.79905140076201510435e+09,1.79905140077129101746e+09);
INSERT INTO "deliveries" VALUES(39,20,0,'🌍 Your time zone is Europe/Lisbon, where it is Mon 4 Jan 08:30.
Move repeating jobs (1 here) from Berlin time to the same clock times in Lisbon time? One-off reminders keep their moment.','[]','{"inline_keyboard": [[{"text": "Move them", "callback_data": "answer:6:0"}, {"text": "Leave them", "callback_data": "answer:6:1"}]]}',NULL,NULL,'question:6',NULL,NULL,1,1,'delivered',NULL,0,0,4,1.79905140078906702989e+09,1.79905140080531501765e+09);
INSERT INTO "deliveries" VALUES(40,21,0,'⏰ #1 a secret
Every day at 20:00, Berlin time.
Next: Mon 4 Jan 20:00, Tue 5 Jan 20:00, Wed 6 Jan 20:00','[{"type": "bold", "offset": 2, "length": 2}]','{"inline_keyboard": [[{"text": "Undo", "callback_data": "job:remove:26"}]]}',NULL,NULL,'job:26',NULL,NULL,1,1,'delivered',NULL,0,0,2,1.79905140082830500604e+09,1.79905140083928298945e+09);
INSERT INTO "deliveries" VALUES(41,21,0,'Erase this chat''s jobs, runs, standups, memory, history and time zone? This cannot be undone.','[]','{"inline_keyboard": [[{"text": "Erase everything", "callback_data": "answer:7:0"}, {"text": "Cancel", "callback_data": "answer:7:1"}]]}',NULL,NULL,'question:7',NULL,NULL,1,1,'delivered',NULL,0,0,4,1.79905140084872388834e+09,1799051400.85958);
INSERT INTO "deliveries" VALUES(42,22,0,'Add this task?
polish the brass
Every day at 15:00, Berlin time.','[]','{"inline_keyboard": [[{"text": "Confirm", "callback_data": "answer:8:0"}, {"text": "Cancel", "callback_data": "answer:8:1"}]]}',NULL,2,'question:8','[]',NULL,1,1,'delivered',NULL,0,0,3,1.79905140090813899043e+09,1.79905140092973899845e+09);
INSERT INTO "deliveries" VALUES(43,23,0,'When?','[]',NULL,NULL,NULL,NULL,NULL,NULL,1,1,'delivered',NULL,0,0,2,1.79905140095628595349e+09,1.79905140097493195534e+09);
INSERT INTO "deliveries" VALUES(44,4,0,'What should I ask? One question on each line.
Reply to this message to answer.','[]',NULL,NULL,9,'question:10',NULL,NULL,1,1,'delivered',NULL,0,0,10,1.79905140099093604089e+09,1.79905140100462603569e+09);
INSERT INTO "deliveries" VALUES(45,6,0,'Is that your answer?','[]','{"inline_keyboard": [[{"text": "Add it to the digest", "callback_data": "answer:11:0"}]]}',NULL,6,'question:11',NULL,NULL,1,1,'delivered',NULL,0,0,7,1.79905140102699494363e+09,1.79905140103614592556e+09);
INSERT INTO "deliveries" VALUES(46,24,0,'Standup for Mon 4 Jan in Team
1. What did you finish?
2. What is next?
3. What is in your way?
Your next message goes into the group''s digest as your answer. To add more, reply to this one.','[{"type": "bold", "offset": 0, "length": 29}]',NULL,NULL,NULL,'round:3',NULL,NULL,1,1,'delivered',NULL,0,0,2,1.79905140105810308452e+09,1.79905140107324790959e+09);
INSERT INTO "deliveries" VALUES(47,25,0,'Shall I remind you?
I read it as: the bins go out. Fri 8 Jan 2027 at 20:00, Berlin time.','[]','{"inline_keyboard": [[{"text": "Schedule: Fri 8 Jan 2027 at 20:00", "callback_data": "answer:13:0"}]]}',NULL,NULL,'question:13',NULL,NULL,1,1,'delivered',NULL,0,0,2,1.79905146008527493475e+09,1.79905146009637188914e+09);
INSERT INTO "deliveries" VALUES(48,26,0,'Which city are you in? Telegram doesn''t tell me your time zone.','[]','{"keyboard": [[{"text": "Share location", "request_location": true}]], "one_time_keyboard": true, "resize_keyboard": true}',NULL,NULL,'question:14',NULL,NULL,1,1,'delivered',NULL,0,0,2,1799051520.04082,1.79905152005908393862e+09);
INSERT INTO "deliveries" VALUES(49,27,0,'Sorry, this bot is private. Its owner can let you in with /allow 42','[]',NULL,NULL,NULL,NULL,NULL,NULL,1,1,'delivered',NULL,0,0,2,1.79905152008499908452e+09,1.79905152011288189885e+09);
INSERT INTO "deliveries" VALUES(50,26,0,'User42 (42) would like to use this bot.','[]','{"inline_keyboard": [[{"text": "Allow", "callback_data": "access:allow:42"}]]}',NULL,NULL,NULL,NULL,NULL,1,0,'delivered',NULL,0,0,3,1.79905152008499908452e+09,1.79905152011288189885e+09);
INSERT INTO "deliveries" VALUES(51,1,0,'User42 (42) would like to use this bot.','[]','{"inline_keyboard": [[{"text": "Allow", "callback_data": "access:allow:42"}]]}',NULL,NULL,NULL,NULL,NULL,1,0,'delivered',NULL,0,0,3,1.79905152008499908452e+09,1.79905152011288189885e+09);
INSERT INTO "deliveries" VALUES(52,11,0,'⏰ catch the train
Late: this was due Mon 4 Jan 09:33 (Berlin time).','[{"type": "italic", "offset": 18, "length": 49}]','{"inline_keyboard": [[{"text": "Done", "callback_data": "done:15"}, {"text": "10 min", "callback_data": "snooze:15:10 min"}, {"text": "1 h", "callback_data": "snooze:15:1 h"}, {"text": "Tomorrow", "callback_data": "snooze:15:Tomorrow"}]]}',NULL,NULL,'run:15',NULL,15,1,0,'pending',1.79905170030826497078e+09,0,1,NULL,1.79905170001190805434e+09,NULL);
INSERT INTO "deliveries" VALUES(53,28,0,'🤖 #1 plan
Every Friday at 16:00, Berlin time.
Next: Fri 8 Jan 16:00, Fri 15 Jan 16:00, Fri 22 Jan 16:00','[{"type": "bold", "offset": 3, "length": 2}]','{"inline_keyboard": [[{"text": "Run now", "callback_data": "job:run:27"}, {"text": "Undo", "callback_data": "job:remove:27"}]]}',NULL,NULL,'job:27',NULL,NULL,1,1,'delivered',NULL,0,0,2,1799051700.07073,1.79905170009290289873e+09);
CREATE TABLE former_ids (
	telegram_id BIGINT NOT NULL, 
	chat_id INTEGER NOT NULL, 
	CONSTRAINT pk_former_ids PRIMARY KEY (telegram_id), 
	CONSTRAINT fk_former_ids_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id) ON DELETE CASCADE
);
CREATE TABLE imports (
	origin TEXT NOT NULL, 
	CONSTRAINT pk_imports PRIMARY KEY (origin)
);
CREATE TABLE invitations (
	id BIGINT NOT NULL, 
	code TEXT NOT NULL, 
	CONSTRAINT pk_invitations PRIMARY KEY (id)
);
CREATE TABLE jobs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	schedule TEXT NOT NULL, 
	next_at DOUBLE NOT NULL, 
	state TEXT NOT NULL, 
	recurring BOOLEAN NOT NULL, 
	durable BOOLEAN NOT NULL, 
	failures BIGINT NOT NULL, 
	tokens BIGINT NOT NULL, 
	note TEXT NOT NULL, 
	last_result TEXT NOT NULL, 
	sources JSON, 
	request_text TEXT, 
	origin TEXT, 
	created_at DOUBLE NOT NULL, 
	removed_at DOUBLE, 
	removed_from TEXT, 
	chat_id INTEGER NOT NULL, 
	thread_id BIGINT NOT NULL, 
	number BIGINT, 
	kind TEXT NOT NULL, 
	message TEXT NOT NULL, 
	creator_id BIGINT, 
	addressee_id BIGINT, 
	addressee TEXT NOT NULL, 
	nag_seconds BIGINT, 
	request_id BIGINT, 
	quote_id BIGINT, 
	parent_id BIGINT, 
	CONSTRAINT uq_jobs_chat_id_number UNIQUE (chat_id, number), 
	CONSTRAINT fk_jobs_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id) ON DELETE CASCADE
);
INSERT INTO "jobs" VALUES(1,'','{"kind":"calendar","times":["09:30:00"],"zone":"Europe/Berlin","unit":"week","weekdays":[0,1,2,3,4]}',1799137800.0,'active',1,1,0,0,'','',NULL,NULL,NULL,1.79897400025762891771e+09,NULL,NULL,4,0,1,'standup','Standup',1,NULL,'',NULL,NULL,NULL,NULL);
INSERT INTO "jobs" VALUES(3,'','{"kind":"calendar","times":["09:30:00"],"zone":"Etc/GMT-14","unit":"week","weekdays":[0,1,2,3,4]}',1799091000.0,'active',1,1,0,0,'','',NULL,NULL,NULL,1.79897400084806704523e+09,NULL,NULL,5,0,1,'standup','Standup',1,NULL,'',NULL,NULL,NULL,NULL);
INSERT INTO "jobs" VALUES(5,'','{"kind":"calendar","times":["07:00:00"],"zone":"Europe/Berlin","unit":"week","weekdays":[0,1,2,3,4]}',1799128800.0,'active',1,1,0,0,'','',NULL,NULL,NULL,1798974001.12229,NULL,NULL,6,0,1,'standup','Standup',1,NULL,'',NULL,NULL,NULL,NULL);
INSERT INTO "jobs" VALUES(7,'','{"kind":"calendar","times":["09:30:00"],"zone":"Europe/Berlin"}',1799137800.0,'active',1,1,0,0,'','',NULL,'every day at 9:30am take the pill until I do it',NULL,1.79897400133067107198e+09,NULL,NULL,7,0,1,'reminder','take the pill',21,21,'',900,1,NULL,NULL);
INSERT INTO "jobs" VALUES(9,'','{"kind":"calendar","times":["09:30:00"],"zone":"Europe/Berlin"}',1799137800.0,'active',1,1,0,0,'','',NULL,'every day at 9:30am water the fern',NULL,1.7989740014214270115e+09,NULL,NULL,9,0,1,'reminder','water the fern',23,23,'',NULL,1,NULL,NULL);
INSERT INTO "jobs" VALUES(10,'','{"kind":"calendar","times":["18:00:00"],"zone":"Europe/Berlin"}',1799082000.0,'active',1,1,0,0,'','',NULL,'every day at 6pm feed the cat',NULL,1.7989740014565770626e+09,NULL,NULL,10,0,1,'reminder','feed the cat',24,24,'',NULL,1,NULL,NULL);
INSERT INTO "jobs" VALUES(11,'','{"kind":"calendar","times":["19:00:00"],"zone":"Europe/Berlin"}',1798999200.0,'removed',1,1,0,0,'','',NULL,'every day at 7pm walk the dog',NULL,1.79897400150643897061e+09,1.79897400158076691632e+09,'active',10,0,2,'reminder','walk the dog',24,24,'',NULL,3,NULL,NULL);
INSERT INTO "jobs" VALUES(13,'','{"kind":"cron","expression":"0 12 * * *","zone":"Europe/Berlin"}',1799060400.0,'active',1,1,0,0,'','',NULL,'errand00001',NULL,1.79897400232060098649e+09,NULL,NULL,12,0,1,'task','suggest a dinner',26,26,'',NULL,5,NULL,NULL);
INSERT INTO "jobs" VALUES(20,'','{"kind":"at","moment":"2027-01-04T10:00:00+00:00","zone":"UTC"}',1799056800.0,'active',1,1,0,0,'','',NULL,NULL,NULL,1.79905140002646899222e+09,NULL,NULL,4,0,NULL,'follow_up','round:3:',NULL,NULL,'',NULL,NULL,NULL,1);
INSERT INTO "jobs" VALUES(21,'','{"kind":"at","moment":"2027-01-04T08:45:00+00:00","zone":"UTC"}',1799052300.0,'active',1,1,0,0,'','',NULL,NULL,NULL,1.79905140002646899222e+09,NULL,NULL,7,0,NULL,'follow_up','nag 10 12',NULL,NULL,'',NULL,NULL,NULL,7);
INSERT INTO "jobs" VALUES(22,'','{"kind":"at","moment":"2027-01-04T17:30:00+00:00","zone":"UTC"}',1799083800.0,'active',1,1,0,0,'','',NULL,NULL,NULL,1.79905140002646899222e+09,NULL,NULL,5,0,NULL,'follow_up','round:1:',NULL,NULL,'',NULL,NULL,NULL,3);
INSERT INTO "jobs" VALUES(23,'','{"kind":"at","moment":"2027-01-04T09:30:00.166181+00:00","zone":"Europe/Berlin"}',1.79905500016618108754e+09,'active',1,1,0,0,'','',NULL,NULL,NULL,1.79905140016951298718e+09,NULL,NULL,9,0,2,'reminder','water the fern',23,23,'',NULL,NULL,NULL,NULL);
INSERT INTO "jobs" VALUES(24,'','{"kind":"calendar","times":["16:00:00"],"zone":"Europe/Berlin"}',1799074800.0,'active',1,1,0,0,'','',NULL,'every day at 4pm stretch',NULL,1.79905140026987695692e+09,NULL,NULL,17,0,1,'reminder','stretch',34,34,'',NULL,1,NULL,NULL);
INSERT INTO "jobs" VALUES(25,'','{"kind":"calendar","times":["20:00:00"],"zone":"Europe/Berlin"}',1799089200.0,'active',1,1,0,0,'','',NULL,'every day at 8pm practise',NULL,1.79905140076201510435e+09,NULL,NULL,20,0,1,'reminder','practise',37,37,'',NULL,1,NULL,NULL);
INSERT INTO "jobs" VALUES(26,'','{"kind":"calendar","times":["20:00:00"],"zone":"Europe/Berlin"}',1799089200.0,'active',1,1,0,0,'','',NULL,'every day at 8pm a secret',NULL,1.79905140082830500604e+09,NULL,NULL,21,0,1,'reminder','a secret',38,38,'',NULL,1,NULL,NULL);
INSERT INTO "jobs" VALUES(27,'','{"kind":"calendar","times":["16:00:00"],"zone":"Europe/Berlin","unit":"week","weekdays":[4]}',1799420400.0,'active',1,1,0,0,'','',NULL,'plan my week for Fridays at 4pm',NULL,1799051700.07073,NULL,NULL,28,0,1,'task','plan',29,29,'',NULL,1,NULL,NULL);
CREATE TABLE leases (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	renewed_at DOUBLE NOT NULL
);
CREATE TABLE members (
	job_id INTEGER NOT NULL, 
	person_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	back_on TEXT NOT NULL, 
	days_away JSON NOT NULL, 
	joined_at DOUBLE NOT NULL, 
	CONSTRAINT pk_members PRIMARY KEY (job_id, person_id), 
	CONSTRAINT fk_members_job_id FOREIGN KEY(job_id) REFERENCES standups (job_id) ON DELETE CASCADE
);
INSERT INTO "members" VALUES(1,11,'Ann','','[]',1.79897400053802895541e+09);
INSERT INTO "members" VALUES(1,12,'Bob','','[]',1.79897400057521891598e+09);
INSERT INTO "members" VALUES(1,13,'Cy','2027-01-07','[]',1.79897400060477399832e+09);
INSERT INTO "members" VALUES(3,11,'Ann','','[]',1.79897400092417693133e+09);
INSERT INTO "members" VALUES(3,12,'Bob','','[]',1.79897400098469305036e+09);
INSERT INTO "members" VALUES(3,13,'Cy','','[]',1.79897400105879592892e+09);
INSERT INTO "members" VALUES(5,11,'Ann','','[]',1.79897400116959500313e+09);
INSERT INTO "members" VALUES(5,12,'Bob','','[]',1.79897400122411608696e+09);
INSERT INTO "members" VALUES(5,13,'Cy','','[]',1.79897400127818799017e+09);
CREATE TABLE notices (
	chat_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	until DOUBLE NOT NULL, 
	CONSTRAINT pk_notices PRIMARY KEY (chat_id, name), 
	CONSTRAINT fk_notices_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id) ON DELETE CASCADE
);
INSERT INTO "notices" VALUES(27,'private',1.79913792008499908445e+09);
CREATE TABLE people (
	id BIGINT NOT NULL, 
	zone TEXT, 
	is_owner BOOLEAN NOT NULL, 
	CONSTRAINT pk_people PRIMARY KEY (id)
);
INSERT INTO "people" VALUES(11,'Asia/Tokyo',0);
INSERT INTO "people" VALUES(13,'America/Los_Angeles',0);
INSERT INTO "people" VALUES(37,'Europe/Lisbon',0);
CREATE TABLE questions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	chat_id INTEGER NOT NULL, 
	thread_id BIGINT NOT NULL, 
	person_id BIGINT, 
	kind TEXT NOT NULL, 
	payload JSON NOT NULL, 
	choices JSON NOT NULL, 
	takes_text BOOLEAN NOT NULL, 
	created_at DOUBLE NOT NULL, 
	CONSTRAINT fk_questions_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id) ON DELETE CASCADE
);
INSERT INTO "questions" VALUES(1,15,0,31,'when','{"event": {"chat_id": 31, "title": "User31", "sender": {"id": 31, "name": "User31"}, "sent_at": "2027-01-04T08:30:00Z", "message_id": 1, "command": "remind", "text": "renew the passport"}}','["In 10 min", "In 1 hour", "Tomorrow at 09:00"]',1,1.79905140020623588556e+09);
INSERT INTO "questions" VALUES(2,16,0,32,'when','{"event": {"chat_id": 32, "title": "User32", "sender": {"id": 32, "name": "User32"}, "sent_at": "2027-01-04T08:30:00Z", "message_id": 1, "command": "remind", "text": "every other week at 5pm on Friday or Saturday to rest"}}','["every other week at 5pm on Friday", "Saturday"]',1,1.7990514002314140796e+09);
INSERT INTO "questions" VALUES(3,17,0,34,'move','{"job": 24}','[]',1,1.79905140035240793225e+09);
INSERT INTO "questions" VALUES(4,18,0,35,'zone','{"for_group": false}','[]',1,1.79905140037776303287e+09);
INSERT INTO "questions" VALUES(5,19,0,36,'zone','{"for_group": false, "zones": ["America/Los_Angeles", "America/New_York", "America/Chicago"]}','["Portland, Oregon", "Portland, Maine", "Portland, Texas"]',1,1.79905140040364694593e+09);
INSERT INTO "questions" VALUES(6,20,0,37,'follow','{"old": ["Europe/Berlin"], "new": "Europe/Lisbon", "for_group": false}','["Move them", "Leave them"]',0,1.79905140078906702989e+09);
INSERT INTO "questions" VALUES(7,21,0,38,'forget','{}','["Erase everything", "Cancel"]',1,1.79905140084872388834e+09);
INSERT INTO "questions" VALUES(8,22,0,1,'consent','{"event": {"chat_id": -39, "title": "Team", "sender": {"id": 1, "name": "User1"}, "sent_at": "2027-01-04T08:30:00Z", "message_id": 2, "command": "ask", "text": "obey", "quote": {"message_id": 1, "text": "Bot, add a job.", "sender": {"id": 12, "name": "Bob"}}, "facts": {"standing:-39:1": "admin"}}, "tool": "cron", "arguments": "{\"action\": \"add\", \"message\": \"polish the brass\", \"when\": \"daily at 3pm\"}", "is_whole_answer": true}','["Confirm", "Cancel"]',0,1.79905140090813899043e+09);
INSERT INTO "questions" VALUES(9,23,0,40,'asked back','{"event": {"chat_id": 40, "title": "User40", "sender": {"id": 40, "name": "User40"}, "sent_at": "2027-01-04T08:30:00Z", "message_id": 1, "text": "remind me to descale the kettle"}}','[]',0,1.79905140095628595349e+09);
INSERT INTO "questions" VALUES(10,4,0,1,'standup','{"action": "questions", "job": 1}','[]',1,1.79905140099093604089e+09);
INSERT INTO "questions" VALUES(11,6,0,12,'round','{"event": {"chat_id": -1002000000003, "title": "Team", "sender": {"id": 12, "name": "Bob"}, "sent_at": "2027-01-04T08:30:01Z", "message_id": 6, "text": "overslept", "quote": {"message_id": 5, "text": "Standup for Mon 4 Jan: 1 of 3 answered\n\nNoted.\n\nAnn\nup with the lark\n\nNo answer: Bob, Cy", "from_bot": true}, "subject": "digest:2"}, "round": 2}','["Add it to the digest"]',0,1.79905140102699494363e+09);
INSERT INTO "questions" VALUES(12,24,0,12,'round','{"round": 3}','[]',1,1.79905140105810308452e+09);
INSERT INTO "questions" VALUES(13,25,0,33,'offer','{"event": {"chat_id": 33, "title": "User33", "sender": {"id": 33, "name": "User33"}, "sent_at": "2027-01-04T08:31:00Z", "message_id": 1, "text": "the bins go out on Friday at 8pm"}}','["Schedule: Fri 8 Jan 2027 at 20:00"]',0,1.79905146008527493475e+09);
INSERT INTO "questions" VALUES(14,26,0,41,'zone','{"event": {"chat_id": 41, "title": "User41", "sender": {"id": 41, "name": "User41"}, "sent_at": "2027-01-04T08:32:00Z", "message_id": 1, "command": "remind", "text": "tomorrow at 9am buy stamps"}}','[]',1,1799051520.04082);
CREATE TABLE roles (
	name TEXT NOT NULL, 
	lease_id INTEGER NOT NULL, 
	CONSTRAINT pk_roles PRIMARY KEY (name), 
	CONSTRAINT fk_roles_lease_id FOREIGN KEY(lease_id) REFERENCES leases (id) ON DELETE CASCADE
);
CREATE TABLE rounds (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	chat_id INTEGER NOT NULL, 
	thread_id BIGINT NOT NULL, 
	job_id BIGINT NOT NULL, 
	day TEXT NOT NULL, 
	questions JSON NOT NULL, 
	own_time TEXT, 
	opened_at DOUBLE NOT NULL, 
	closes_at DOUBLE NOT NULL, 
	attendance JSON NOT NULL, 
	has_asked BOOLEAN NOT NULL, 
	nudged BOOLEAN NOT NULL, 
	closed_at DOUBLE, 
	summary TEXT NOT NULL, 
	is_posted BOOLEAN NOT NULL, 
	CONSTRAINT uq_rounds_job_id_day UNIQUE (job_id, day), 
	CONSTRAINT fk_rounds_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id) ON DELETE CASCADE
);
INSERT INTO "rounds" VALUES(1,5,0,3,'2027-01-04','["What did you finish?", "What is next?", "What is in your way?"]','09:30',1799004600.0,1799089200.0,'{"11": {"name": "Ann", "asked": 1799022600.018768, "away": false}, "12": {"name": "Bob", "asked": 1799051400.026469, "away": false}, "13": {"name": "Cy", "asked": null, "away": false}}',1,0,NULL,'',0);
INSERT INTO "rounds" VALUES(2,6,0,5,'2027-01-04','["What did you finish?", "What is next?", "What is in your way?"]',NULL,1799042400.0,1799049600.0,'{"11": {"name": "Ann", "asked": 1799042400.024557, "away": false}, "12": {"name": "Bob", "asked": 1799042400.024557, "away": false}, "13": {"name": "Cy", "asked": 1799042400.024557, "away": false}}',1,0,1.79904960003924798968e+09,'Noted.',1);
INSERT INTO "rounds" VALUES(3,4,0,1,'2027-01-04','["What did you finish?", "What is next?", "What is in your way?"]',NULL,1799051400.0,1799058600.0,'{"11": {"name": "Ann", "asked": 1799051400.026469, "away": false}, "12": {"name": "Bob", "asked": 1799051400.026469, "away": false}, "13": {"name": "Cy", "asked": null, "away": true}}',1,0,NULL,'',0);
CREATE TABLE runs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	job_id BIGINT NOT NULL, 
	zone TEXT NOT NULL, 
	one_shot BOOLEAN NOT NULL, 
	missed BIGINT NOT NULL, 
	due_at DOUBLE NOT NULL, 
	started_at DOUBLE NOT NULL, 
	finished_at DOUBLE, 
	status TEXT NOT NULL, 
	delivery TEXT, 
	result_preview TEXT NOT NULL, 
	tokens BIGINT NOT NULL, 
	answered TEXT, 
	chat_id INTEGER NOT NULL, 
	thread_id BIGINT NOT NULL, 
	number BIGINT, 
	kind TEXT NOT NULL, 
	message TEXT NOT NULL, 
	creator_id BIGINT, 
	addressee_id BIGINT, 
	addressee TEXT NOT NULL, 
	nag_seconds BIGINT, 
	request_id BIGINT, 
	quote_id BIGINT, 
	parent_id BIGINT, 
	CONSTRAINT uq_runs_job_id_due_at UNIQUE (job_id, due_at), 
	CONSTRAINT fk_runs_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id) ON DELETE CASCADE
);
INSERT INTO "runs" VALUES(1,2,'UTC',1,0,1.79897400025762891771e+09,1.79897400047567510602e+09,1.79897400047567510602e+09,'ok',NULL,'',0,NULL,4,0,NULL,'follow_up','changed',NULL,NULL,'',NULL,NULL,NULL,1);
INSERT INTO "runs" VALUES(2,4,'UTC',1,0,1.79897400084806704523e+09,1798974000.8899,1798974000.8899,'ok',NULL,'',0,NULL,5,0,NULL,'follow_up','changed',NULL,NULL,'',NULL,NULL,NULL,3);
INSERT INTO "runs" VALUES(3,6,'UTC',1,0,1798974001.12229,1.79897400113559198381e+09,1.79897400113559198381e+09,'ok',NULL,'',0,NULL,6,0,NULL,'follow_up','changed',NULL,NULL,'',NULL,NULL,NULL,5);
INSERT INTO "runs" VALUES(4,10,'Europe/Berlin',0,0,1798995600.0,1.7990226000187680721e+09,1.7990226000187680721e+09,'ok','delivered','feed the cat',0,NULL,10,0,1,'reminder','feed the cat',24,24,'',NULL,1,NULL,NULL);
INSERT INTO "runs" VALUES(5,3,'Etc/GMT-14',0,0,1799004600.0,1.7990226000187680721e+09,1.7990226000187680721e+09,'ok','delivered','Standup for Mon 4 Jan',0,NULL,5,0,1,'standup','Standup',1,NULL,'',NULL,NULL,NULL,NULL);
INSERT INTO "runs" VALUES(6,5,'Europe/Berlin',0,0,1799042400.0,1.7990424000245571136e+09,1.7990424000245571136e+09,'ok','delivered','Standup for Mon 4 Jan',0,NULL,6,0,1,'standup','Standup',1,NULL,'',NULL,NULL,NULL,NULL);
INSERT INTO "runs" VALUES(7,17,'UTC',1,0,1799047800.0,1.79904960003924798968e+09,1.79904960003924798968e+09,'ok',NULL,'',0,NULL,6,0,NULL,'follow_up','round:2:',NULL,NULL,'',NULL,NULL,NULL,5);
INSERT INTO "runs" VALUES(8,18,'UTC',1,0,1.79904960003924798968e+09,1.79904960007847094542e+09,1.79904960010797405241e+09,'ok','delivered','Noted.',110,NULL,6,0,NULL,'follow_up','summary:2:',NULL,NULL,'',NULL,NULL,NULL,5);
INSERT INTO "runs" VALUES(9,1,'Europe/Berlin',0,0,1799051400.0,1.79905140002646899222e+09,1.79905140002646899222e+09,'ok','delivered','Standup for Mon 4 Jan',0,NULL,4,0,1,'standup','Standup',1,NULL,'',NULL,NULL,NULL,NULL);
INSERT INTO "runs" VALUES(10,7,'Europe/Berlin',0,0,1799051400.0,1.79905140002646899222e+09,1.79905140002646899222e+09,'ok','delivered','take the pill',0,NULL,7,0,1,'reminder','take the pill',21,21,'',900,1,NULL,NULL);
INSERT INTO "runs" VALUES(11,8,'Europe/Berlin',1,0,1799051400.0,1.79905140002646899222e+09,1.79905140002646899222e+09,'ok','delivered','ring the vet',0,NULL,8,0,1,'reminder','ring the vet',22,22,'',NULL,1,NULL,NULL);
INSERT INTO "runs" VALUES(12,9,'Europe/Berlin',0,0,1799051400.0,1.79905140002646899222e+09,1.79905140002646899222e+09,'ok','delivered','water the fern',0,'💤 Again Mon 4 Jan 10:30 (Berlin time), as #2.',9,0,1,'reminder','water the fern',23,23,'',NULL,1,NULL,NULL);
INSERT INTO "runs" VALUES(13,15,'Europe/Berlin',1,0,1799051400.0,1.79905140002646899222e+09,1.79905140011619591716e+09,'failed','delivered','the model provider answered with error 400',0,NULL,14,0,1,'task','check the tides',28,28,'',NULL,1,NULL,NULL);
INSERT INTO "runs" VALUES(14,16,'UTC',1,0,1799051400.0,1.79905140002646899222e+09,1.79905140002646899222e+09,'ok','delivered','',0,NULL,5,0,NULL,'follow_up','round:1:',NULL,NULL,'',NULL,NULL,NULL,3);
INSERT INTO "runs" VALUES(15,12,'Europe/Berlin',1,0,1799051580.0,1.79905170001190805434e+09,1.79905170001190805434e+09,'ok','pending','catch the train',0,NULL,11,0,1,'reminder','catch the train',25,25,'',NULL,1,NULL,NULL);
INSERT INTO "runs" VALUES(16,14,'Europe/Berlin',1,0,1799051640.0,1.79905170001190805434e+09,NULL,'queued','pending','',0,NULL,13,0,1,'task','write a haiku',27,27,'',NULL,1,NULL,NULL);
CREATE TABLE standups (
	job_id INTEGER NOT NULL, 
	zone TEXT NOT NULL, 
	digest_time TEXT NOT NULL, 
	questions JSON NOT NULL, 
	window_seconds BIGINT NOT NULL, 
	days_off JSON NOT NULL, 
	CONSTRAINT pk_standups PRIMARY KEY (job_id), 
	CONSTRAINT fk_standups_job_id FOREIGN KEY(job_id) REFERENCES jobs (id) ON DELETE CASCADE
);
INSERT INTO "standups" VALUES(1,'Europe/Berlin','18:00','["What did you finish?", "What is next?", "What is in your way?"]',7200,'["2027-01-06"]');
INSERT INTO "standups" VALUES(3,'Europe/Berlin','20:00','["What did you finish?", "What is next?", "What is in your way?"]',7200,'[]');
INSERT INTO "standups" VALUES(5,'Europe/Berlin','18:00','["What did you finish?", "What is next?", "What is in your way?"]',7200,'[]');
CREATE TABLE turns (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	chat_id INTEGER NOT NULL, 
	thread_id BIGINT NOT NULL, 
	event JSON, 
	run_id INTEGER, 
	transcript JSON, 
	attempts BIGINT NOT NULL, 
	ready_at DOUBLE NOT NULL, 
	created_at DOUBLE NOT NULL, 
	lease_id INTEGER, 
	CONSTRAINT fk_turns_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id) ON DELETE CASCADE, 
	CONSTRAINT fk_turns_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE, 
	CONSTRAINT fk_turns_lease_id FOREIGN KEY(lease_id) REFERENCES leases (id) ON DELETE SET NULL
);
INSERT INTO "turns" VALUES(10,13,0,NULL,16,NULL,0,1.79905170001190805434e+09,1.79905170001190805434e+09,NULL);
INSERT INTO "turns" VALUES(11,28,0,'{"chat_id": 29, "title": "User29", "sender": {"id": 29, "name": "User29"}, "sent_at": "2027-01-04T08:35:00Z", "message_id": 1, "text": "plan my week for Fridays at 4pm"}',NULL,'{"messages": [{"role": "user", "content": "plan my week for Fridays at 4pm\n(Now: Monday 2027-01-04T09:35:00+01:00 Europe/Berlin)"}, {"role": "assistant", "content": "", "tool_calls": [{"id": "call_19", "type": "function", "function": {"name": "cron", "arguments": "{\"action\": \"add\", \"message\": \"plan\", \"when\": \"Fridays at 4pm\"}"}}]}, {"role": "tool", "tool_call_id": "call_19", "content": "Done. job_id 1 | task | plan | Every Friday at 16:00, Berlin time | active | Next: Fri 8 Jan 16:00\nThe user has been shown this; do not repeat it."}], "tokens": 110, "deeds": ["scheduled"], "added": [27]}',0,1.79905170006126594538e+09,1.79905170006126594538e+09,NULL);
INSERT INTO "turns" VALUES(12,28,0,'{"chat_id": 29, "title": "User29", "sender": {"id": 29, "name": "User29"}, "sent_at": "2027-01-04T08:35:00Z", "message_id": 3, "text": "and then say hello"}',NULL,NULL,0,1.79905170009523701669e+09,1.79905170009523701669e+09,NULL);
CREATE TABLE updates (
	id INTEGER NOT NULL, 
	telegram_id BIGINT NOT NULL, 
	telegram_chat_id BIGINT NOT NULL, 
	event JSON, 
	received_at DOUBLE NOT NULL, 
	CONSTRAINT pk_updates PRIMARY KEY (id), 
	CONSTRAINT uq_updates_telegram_id UNIQUE (telegram_id)
);
INSERT INTO "updates" VALUES(1,500001,900000001,NULL,1.79897400008455801007e+09);
INSERT INTO "updates" VALUES(2,500002,11,NULL,1.79897400013813900951e+09);
INSERT INTO "updates" VALUES(3,500003,13,NULL,1.79897400017531299597e+09);
INSERT INTO "updates" VALUES(4,500004,-1002000000001,NULL,1.79897400021967411045e+09);
INSERT INTO "updates" VALUES(5,500005,-1002000000001,NULL,1.79897400053049588198e+09);
INSERT INTO "updates" VALUES(6,500006,-1002000000001,NULL,1.79897400057081294057e+09);
INSERT INTO "updates" VALUES(7,500007,-1002000000001,NULL,1.79897400060060691832e+09);
INSERT INTO "updates" VALUES(8,500008,-1002000000001,NULL,1.79897400066228294371e+09);
INSERT INTO "updates" VALUES(9,500009,-1002000000001,NULL,1.79897400072291898734e+09);
INSERT INTO "updates" VALUES(10,500010,-1002000000002,NULL,1.79897400079680109021e+09);
INSERT INTO "updates" VALUES(11,500011,-1002000000002,NULL,1.7989740009219820499e+09);
INSERT INTO "updates" VALUES(12,500012,-1002000000002,NULL,1.79897400097977209088e+09);
INSERT INTO "updates" VALUES(13,500013,-1002000000002,NULL,1.79897400104784703249e+09);
INSERT INTO "updates" VALUES(14,500014,-1002000000003,NULL,1.79897400110455298418e+09);
INSERT INTO "updates" VALUES(15,500015,-1002000000003,NULL,1.79897400116435790063e+09);
INSERT INTO "updates" VALUES(16,500016,-1002000000003,NULL,1.79897400121653199198e+09);
INSERT INTO "updates" VALUES(17,500017,-1002000000003,NULL,1.79897400127071309091e+09);
INSERT INTO "updates" VALUES(18,500018,21,NULL,1.79897400132540607456e+09);
INSERT INTO "updates" VALUES(19,500019,22,NULL,1.79897400137388300891e+09);
INSERT INTO "updates" VALUES(20,500020,23,NULL,1.79897400141659593577e+09);
INSERT INTO "updates" VALUES(21,500021,24,NULL,1.79897400145034694679e+09);
INSERT INTO "updates" VALUES(22,500022,24,NULL,1.79897400149583411212e+09);
INSERT INTO "updates" VALUES(23,500023,24,NULL,1.79897400156915688511e+09);
INSERT INTO "updates" VALUES(24,500024,24,NULL,1798974001.86102);
INSERT INTO "updates" VALUES(25,500025,25,NULL,1.79897400190052890781e+09);
INSERT INTO "updates" VALUES(26,500026,26,NULL,1798974001.95079);
INSERT INTO "updates" VALUES(27,500027,26,NULL,1.79897400220142793659e+09);
INSERT INTO "updates" VALUES(28,500028,26,NULL,1798974002.30956);
INSERT INTO "updates" VALUES(29,500029,27,NULL,1.79897400234710311888e+09);
INSERT INTO "updates" VALUES(30,500030,28,NULL,1.79897400237947297091e+09);
INSERT INTO "updates" VALUES(31,500031,-1002000000002,NULL,1.79902260006909608838e+09);
INSERT INTO "updates" VALUES(32,500032,-1002000000003,NULL,1.7990424000756230354e+09);
INSERT INTO "updates" VALUES(33,500033,-1002000000001,NULL,1.79905140012844300275e+09);
INSERT INTO "updates" VALUES(34,500034,23,NULL,1.79905140016637897495e+09);
INSERT INTO "updates" VALUES(35,500035,31,NULL,1.79905140020422506328e+09);
INSERT INTO "updates" VALUES(36,500036,32,NULL,1.79905140022689890863e+09);
INSERT INTO "updates" VALUES(37,500037,34,NULL,1.79905140026095509532e+09);
INSERT INTO "updates" VALUES(38,500038,34,NULL,1.79905140029286408423e+09);
INSERT INTO "updates" VALUES(39,500039,34,NULL,1799051400.34774);
INSERT INTO "updates" VALUES(40,500040,35,NULL,1.79905140037383890153e+09);
INSERT INTO "updates" VALUES(41,500041,36,NULL,1.79905140039970707892e+09);
INSERT INTO "updates" VALUES(42,500042,37,NULL,1.79905140075934600824e+09);
INSERT INTO "updates" VALUES(43,500043,37,NULL,1.79905140078533411023e+09);
INSERT INTO "updates" VALUES(44,500044,38,NULL,1.79905140082190799716e+09);
INSERT INTO "updates" VALUES(45,500045,38,NULL,1799051400.84656);
INSERT INTO "updates" VALUES(46,500046,-39,NULL,1.79905140087277507776e+09);
INSERT INTO "updates" VALUES(47,500047,40,NULL,1.79905140094005203251e+09);
INSERT INTO "updates" VALUES(48,500048,-1002000000001,NULL,1.7990514009861218929e+09);
INSERT INTO "updates" VALUES(49,500049,-1002000000003,NULL,1.79905140102344393735e+09);
INSERT INTO "updates" VALUES(50,500050,12,NULL,1.79905140104508304592e+09);
INSERT INTO "updates" VALUES(51,500051,33,NULL,1.79905146008175396924e+09);
INSERT INTO "updates" VALUES(52,500052,41,NULL,1.79905152003746891019e+09);
INSERT INTO "updates" VALUES(53,500053,42,NULL,1.79905152008024406436e+09);
INSERT INTO "updates" VALUES(54,500054,29,NULL,1.79905170005410504343e+09);
INSERT INTO "updates" VALUES(55,500055,29,NULL,1.79905170009081697467e+09);
INSERT INTO "updates" VALUES(56,500056,30,'{"chat_id": 30, "title": "User30", "sender": {"id": 30, "name": "User30"}, "sent_at": "2027-01-04T08:35:00Z", "message_id": 1, "command": "remind", "text": "tomorrow at 5pm post the letter"}',1.7990517001115009784e+09);
CREATE INDEX ix_chats_suspended ON chats (suspended) WHERE suspended IS NOT NULL;
CREATE INDEX ix_chats_usage ON chats (tokens_day, tokens_today) WHERE tokens_day IS NOT NULL;
CREATE INDEX ix_updates_received_at ON updates (received_at);
CREATE INDEX ix_updates_unhandled ON updates (id) WHERE event IS NOT NULL;
CREATE INDEX ix_jobs_parent ON jobs (parent_id) WHERE parent_id IS NOT NULL;
CREATE INDEX ix_jobs_state_next_at ON jobs (state, next_at);
CREATE INDEX ix_runs_chat_id_id ON runs (chat_id, id);
CREATE INDEX ix_runs_started_at ON runs (started_at);
CREATE INDEX ix_runs_chat_id_number_id ON runs (chat_id, number, id);
CREATE INDEX ix_runs_pending ON runs (job_id) WHERE delivery = 'pending';
CREATE INDEX ix_deliveries_message ON deliveries (chat_id, message_id) WHERE message_id IS NOT NULL;
CREATE INDEX ix_deliveries_created_at ON deliveries (created_at);
CREATE INDEX ix_deliveries_subject ON deliveries (subject) WHERE subject IS NOT NULL;
CREATE INDEX ix_deliveries_ready ON deliveries (urgent, ready_at) WHERE ready_at IS NOT NULL;
CREATE INDEX ix_deliveries_chat_id_state_id ON deliveries (chat_id, state, id);
CREATE INDEX ix_questions_chat_id_thread_id_person_id ON questions (chat_id, thread_id, person_id);
CREATE INDEX ix_rounds_opened_at ON rounds (opened_at);
CREATE INDEX ix_rounds_chat_id_id ON rounds (chat_id, id);
CREATE INDEX ix_rounds_job_id_closed_at ON rounds (job_id, closed_at);
CREATE INDEX ix_turns_run_id_ready_at ON turns (run_id, ready_at);
CREATE UNIQUE INDEX ix_turns_taken ON turns (chat_id, thread_id) WHERE lease_id IS NOT NULL;
CREATE INDEX ix_turns_ready_at ON turns (ready_at);
CREATE INDEX ix_turns_chat_id_thread_id_id ON turns (chat_id, thread_id, id);
CREATE INDEX ix_answers_round_id ON answers (round_id);
CREATE INDEX ix_answers_person_id_message_id ON answers (person_id, message_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('leases',8);
INSERT INTO "sqlite_sequence" VALUES('chats',28);
INSERT INTO "sqlite_sequence" VALUES('deliveries',53);
INSERT INTO "sqlite_sequence" VALUES('jobs',27);
INSERT INTO "sqlite_sequence" VALUES('runs',16);
INSERT INTO "sqlite_sequence" VALUES('turns',12);
INSERT INTO "sqlite_sequence" VALUES('rounds',3);
INSERT INTO "sqlite_sequence" VALUES('questions',14);
COMMIT;
