BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE answers (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	attempt_id INTEGER NOT NULL, 
	step INTEGER NOT NULL, 
	person_id BIGINT NOT NULL, 
	item_id INTEGER NOT NULL, 
	purpose VARCHAR(32) NOT NULL, 
	shown_options JSON NOT NULL, 
	option_id INTEGER, 
	response TEXT NOT NULL, 
	response_key TEXT, 
	hinted BOOLEAN NOT NULL, 
	verdict VARCHAR(32) NOT NULL, 
	judge_version TEXT, 
	shown_at DATETIME NOT NULL, 
	answered_at DATETIME NOT NULL, 
	CONSTRAINT fk_answers_attempt_id FOREIGN KEY(attempt_id) REFERENCES attempts (id) ON DELETE CASCADE, 
	CONSTRAINT fk_answers_item_id FOREIGN KEY(item_id) REFERENCES items (id) ON DELETE CASCADE, 
	CONSTRAINT fk_answers_option_id FOREIGN KEY(option_id) REFERENCES options (id) ON DELETE CASCADE, 
	CONSTRAINT fk_answers_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE, 
	CONSTRAINT uq_answers_attempt_id_step UNIQUE (attempt_id, step)
);
INSERT INTO "answers" VALUES(1,1,1,2001,1,'first','[]',NULL,'the dog','the dog',0,'correct','rules-3','2030-01-07 10:00:02.000253','2030-01-07 10:00:02.000273');
INSERT INTO "answers" VALUES(2,1,2,2001,2,'first','[]',NULL,'the cat','the cat',0,'correct','rules-3','2030-01-07 10:00:02.000286','2030-01-07 10:00:02.000305');
INSERT INTO "answers" VALUES(3,1,3,2001,3,'first','[]',NULL,'the pony','the pony',0,'wrong','rules-3','2030-01-07 10:00:02.000313','2030-01-07 10:00:02.000337');
INSERT INTO "answers" VALUES(4,2,1,2002,1,'first','[]',NULL,'the dog','the dog',0,'correct','rules-3','2030-01-07 10:00:12.000547','2030-01-07 10:00:12.000567');
INSERT INTO "answers" VALUES(5,2,2,2002,2,'first','[]',NULL,'the cat','the cat',0,'correct','rules-3','2030-01-07 10:00:12.000575','2030-01-07 10:00:12.000597');
INSERT INTO "answers" VALUES(6,2,3,2002,3,'first','[]',NULL,'the hose','the hose',0,'wrong','rules-3','2030-01-07 10:00:12.000607','2030-01-07 10:00:12.000629');
INSERT INTO "answers" VALUES(7,3,1,2001,4,'first','["barks", "boils", "floats", "melts"]',1,'floats',NULL,0,'correct',NULL,'2030-01-07 10:00:14.000697','2030-01-07 10:00:16.000727');
INSERT INTO "answers" VALUES(8,3,2,2001,5,'first','["spoon", "pillow", "cloud", "bridge"]',6,'spoon',NULL,0,'wrong',NULL,'2030-01-07 10:00:16.000727','2030-01-07 10:00:18.000757');
CREATE TABLE appeals (
	answer_id INTEGER NOT NULL, 
	made_at DATETIME NOT NULL, 
	CONSTRAINT pk_appeals PRIMARY KEY (answer_id), 
	CONSTRAINT fk_appeals_answer_id FOREIGN KEY(answer_id) REFERENCES answers (id) ON DELETE CASCADE
);
INSERT INTO "appeals" VALUES(3,'2030-01-07 10:00:06.000446');
CREATE TABLE assignments (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	set_id INTEGER NOT NULL, 
	class_id INTEGER NOT NULL, 
	mode VARCHAR(32) NOT NULL, 
	opens_at DATETIME NOT NULL, 
	opened BOOLEAN NOT NULL, 
	due_at DATETIME, 
	remind_at DATETIME, 
	reminded_at DATETIME, 
	group_id BIGINT, 
	item_ids JSON NOT NULL, 
	CONSTRAINT fk_assignments_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	CONSTRAINT fk_assignments_set_id FOREIGN KEY(set_id) REFERENCES sets (id) ON DELETE CASCADE
);
INSERT INTO "assignments" VALUES(1,1,1,'homework','2030-01-07 10:00:00.000218',1,NULL,NULL,NULL,NULL,'[1, 2, 3]');
INSERT INTO "assignments" VALUES(2,2,1,'homework','2030-01-07 10:00:12.000664',1,NULL,NULL,NULL,NULL,'[4, 5, 6]');
CREATE TABLE attempts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	assignment_id INTEGER, 
	person_id BIGINT NOT NULL, 
	mode VARCHAR(32) NOT NULL, 
	title TEXT NOT NULL, 
	item_ids JSON NOT NULL, 
	place INTEGER NOT NULL, 
	step INTEGER NOT NULL, 
	item_id INTEGER, 
	shown_options JSON NOT NULL, 
	shown_at DATETIME NOT NULL, 
	message_id BIGINT, 
	posted_at DATETIME, 
	uncounted TEXT, 
	hinted BOOLEAN NOT NULL, 
	held BOOLEAN NOT NULL, 
	finished_at DATETIME, 
	reported BOOLEAN NOT NULL, 
	CONSTRAINT fk_attempts_assignment_id FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE, 
	CONSTRAINT fk_attempts_item_id FOREIGN KEY(item_id) REFERENCES items (id) ON DELETE SET NULL, 
	CONSTRAINT fk_attempts_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE, 
	CONSTRAINT uq_attempts_assignment_id_person_id UNIQUE (assignment_id, person_id)
);
INSERT INTO "attempts" VALUES(1,1,2001,'homework','Animals','[3]',0,4,3,'[]','2030-01-07 10:00:04.000415',22,'2030-01-07 10:00:04.000000',NULL,0,0,'2030-01-07 10:00:02.000337',0);
INSERT INTO "attempts" VALUES(2,1,2002,'homework','Animals','[3]',0,4,3,'[]','2030-01-07 10:00:12.000639',30,'2030-01-07 10:00:12.000000',NULL,0,0,'2030-01-07 10:00:12.000629',0);
INSERT INTO "attempts" VALUES(3,2,2001,'homework','Rivers','[4, 5, 6]',2,3,6,'["wings", "gills", "horns", "paws"]','2030-01-07 10:00:18.000757',33,NULL,NULL,0,0,NULL,0);
CREATE TABLE class_decisions (
	ruling_id INTEGER NOT NULL, 
	class_id INTEGER NOT NULL, 
	accepted BOOLEAN NOT NULL, 
	CONSTRAINT pk_class_decisions PRIMARY KEY (ruling_id, class_id), 
	CONSTRAINT fk_class_decisions_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	CONSTRAINT fk_class_decisions_ruling_id FOREIGN KEY(ruling_id) REFERENCES rulings (id) ON DELETE CASCADE
);
CREATE TABLE classes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	owner_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	code TEXT NOT NULL, 
	joinable BOOLEAN NOT NULL, 
	archived BOOLEAN NOT NULL, 
	zone TEXT, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT fk_classes_owner_id FOREIGN KEY(owner_id) REFERENCES people (id) ON DELETE CASCADE, 
	CONSTRAINT uq_classes_code UNIQUE (code)
);
INSERT INTO "classes" VALUES(1,1001,'8a','02c9e391b77fec94',1,0,NULL,'2030-01-07 10:00:00.000042');
CREATE TABLE co_teachers (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	class_id INTEGER NOT NULL, 
	person_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	CONSTRAINT fk_co_teachers_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	CONSTRAINT fk_co_teachers_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE, 
	CONSTRAINT uq_co_teachers_class_id_person_id UNIQUE (class_id, person_id)
);
CREATE TABLE departures (
	class_id INTEGER NOT NULL, 
	fingerprint TEXT NOT NULL, 
	CONSTRAINT pk_departures PRIMARY KEY (class_id, fingerprint), 
	CONSTRAINT fk_departures_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
CREATE TABLE drafts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	owner_id BIGINT NOT NULL, 
	set_id INTEGER, 
	kind VARCHAR(32), 
	title TEXT NOT NULL, 
	text TEXT NOT NULL, 
	"order" JSON NOT NULL, 
	begun_at DATETIME NOT NULL, 
	ends_at DATETIME, 
	CONSTRAINT fk_drafts_owner_id FOREIGN KEY(owner_id) REFERENCES people (id) ON DELETE CASCADE, 
	CONSTRAINT fk_drafts_set_id FOREIGN KEY(set_id) REFERENCES sets (id) ON DELETE CASCADE, 
	CONSTRAINT uq_drafts_owner_id UNIQUE (owner_id)
);
CREATE TABLE extensions (
	assignment_id INTEGER NOT NULL, 
	person_id BIGINT NOT NULL, 
	due_at DATETIME NOT NULL, 
	CONSTRAINT pk_extensions PRIMARY KEY (assignment_id, person_id), 
	CONSTRAINT fk_extensions_assignment_id FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE, 
	CONSTRAINT fk_extensions_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE
);
CREATE TABLE inbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	topic VARCHAR(32) NOT NULL, 
	update_id BIGINT, 
	sender_id BIGINT, 
	payload JSON, 
	due_at DATETIME NOT NULL, 
	handled_at DATETIME, 
	CONSTRAINT uq_inbox_update_id UNIQUE (update_id)
);
INSERT INTO "inbox" VALUES(1,'update',700000001,NULL,NULL,'2030-01-07 10:00:00.000014','2030-01-07 10:00:00.000042');
INSERT INTO "inbox" VALUES(2,'update',700000002,NULL,NULL,'2030-01-07 10:00:00.000062','2030-01-07 10:00:00.000070');
INSERT INTO "inbox" VALUES(3,'update',700000003,NULL,NULL,'2030-01-07 10:00:00.000092','2030-01-07 10:00:00.000100');
INSERT INTO "inbox" VALUES(4,'update',700000004,NULL,NULL,'2030-01-07 10:00:00.000122','2030-01-07 10:00:00.000130');
INSERT INTO "inbox" VALUES(5,'update',700000005,NULL,NULL,'2030-01-07 10:00:00.000152','2030-01-07 10:00:00.000160');
INSERT INTO "inbox" VALUES(6,'update',700000006,NULL,NULL,'2030-01-07 10:00:00.000182','2030-01-07 10:00:00.000188');
INSERT INTO "inbox" VALUES(7,'update',700000007,NULL,NULL,'2030-01-07 10:00:00.000212','2030-01-07 10:00:00.000218');
INSERT INTO "inbox" VALUES(8,'update',700000008,NULL,NULL,'2030-01-07 10:00:02.000242','2030-01-07 10:00:02.000245');
INSERT INTO "inbox" VALUES(9,'update',700000009,NULL,NULL,'2030-01-07 10:00:02.000268','2030-01-07 10:00:02.000273');
INSERT INTO "inbox" VALUES(10,'update',700000010,NULL,NULL,'2030-01-07 10:00:02.000302','2030-01-07 10:00:02.000305');
INSERT INTO "inbox" VALUES(11,'update',700000011,NULL,NULL,'2030-01-07 10:00:02.000332','2030-01-07 10:00:02.000337');
INSERT INTO "inbox" VALUES(12,'verdict_overdue',NULL,NULL,NULL,'2030-01-07 10:00:04.000337','2030-01-07 10:00:04.000407');
INSERT INTO "inbox" VALUES(13,'update',700000012,NULL,NULL,'2030-01-07 10:00:06.000431','2030-01-07 10:00:06.000446');
INSERT INTO "inbox" VALUES(14,'update',700000013,NULL,NULL,'2030-01-07 10:00:08.000468','2030-01-07 10:00:08.000474');
INSERT INTO "inbox" VALUES(15,'update',700000014,NULL,NULL,'2030-01-07 10:00:10.000499','2030-01-07 10:00:10.000509');
INSERT INTO "inbox" VALUES(16,'update',700000015,NULL,NULL,'2030-01-07 10:00:12.000533','2030-01-07 10:00:12.000538');
INSERT INTO "inbox" VALUES(17,'update',700000016,NULL,NULL,'2030-01-07 10:00:12.000564','2030-01-07 10:00:12.000567');
INSERT INTO "inbox" VALUES(18,'update',700000017,NULL,NULL,'2030-01-07 10:00:12.000590','2030-01-07 10:00:12.000597');
INSERT INTO "inbox" VALUES(19,'update',700000018,NULL,NULL,'2030-01-07 10:00:12.000621','2030-01-07 10:00:12.000629');
INSERT INTO "inbox" VALUES(20,'update',700000019,NULL,NULL,'2030-01-07 10:00:12.000655','2030-01-07 10:00:12.000664');
INSERT INTO "inbox" VALUES(21,'update',700000020,NULL,NULL,'2030-01-07 10:00:14.000690','2030-01-07 10:00:14.000697');
INSERT INTO "inbox" VALUES(22,'update',700000021,NULL,NULL,'2030-01-07 10:00:16.000720','2030-01-07 10:00:16.000727');
INSERT INTO "inbox" VALUES(23,'update',700000022,NULL,NULL,'2030-01-07 10:00:18.000752','2030-01-07 10:00:18.000757');
INSERT INTO "inbox" VALUES(24,'update',700000023,NULL,NULL,'2030-01-07 10:00:18.000780','2030-01-07 10:00:18.000788');
CREATE TABLE invitations (
	code TEXT NOT NULL, 
	sender_id BIGINT, 
	class_id INTEGER, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_invitations PRIMARY KEY (code), 
	CONSTRAINT fk_invitations_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	CONSTRAINT fk_invitations_sender_id FOREIGN KEY(sender_id) REFERENCES people (id) ON DELETE CASCADE
);
CREATE TABLE items (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	set_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	retired BOOLEAN NOT NULL, 
	void BOOLEAN NOT NULL, 
	form VARCHAR(32) NOT NULL, 
	prompt TEXT NOT NULL, 
	answer TEXT NOT NULL, 
	hint TEXT NOT NULL, 
	grammar BOOLEAN NOT NULL, 
	CONSTRAINT fk_items_set_id FOREIGN KEY(set_id) REFERENCES sets (id) ON DELETE CASCADE
);
INSERT INTO "items" VALUES(1,1,1,1,0,0,'card','der Hund','the dog','',0);
INSERT INTO "items" VALUES(2,1,2,1,0,0,'card','die Katze','the cat','',0);
INSERT INTO "items" VALUES(3,1,3,1,0,0,'card','das Pferd','the horse','',0);
INSERT INTO "items" VALUES(4,2,1,1,0,0,'choice','A boat ____ on the water.','floats','',0);
INSERT INTO "items" VALUES(5,2,2,1,0,0,'choice','We crossed the river by the old stone ____.','bridge','',0);
INSERT INTO "items" VALUES(6,2,3,1,0,0,'choice','Fish breathe through their ____.','gills','',0);
CREATE TABLE jobs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	kind VARCHAR(32) NOT NULL, 
	owner_id BIGINT NOT NULL, 
	set_id INTEGER, 
	ruling_id INTEGER, 
	title TEXT NOT NULL, 
	state VARCHAR(32) NOT NULL, 
	tries INTEGER NOT NULL, 
	ordered_at DOUBLE NOT NULL, 
	worker TEXT, 
	leased_until DOUBLE, 
	percent INTEGER NOT NULL, 
	request JSON NOT NULL, 
	result JSON, 
	file BLOB, 
	CONSTRAINT fk_jobs_owner_id FOREIGN KEY(owner_id) REFERENCES people (id) ON DELETE CASCADE, 
	CONSTRAINT fk_jobs_ruling_id FOREIGN KEY(ruling_id) REFERENCES rulings (id) ON DELETE CASCADE, 
	CONSTRAINT fk_jobs_set_id FOREIGN KEY(set_id) REFERENCES sets (id) ON DELETE CASCADE
);
INSERT INTO "jobs" VALUES(1,'judge',1001,1,3,'','waiting',0,1798903418.0,NULL,NULL,0,'{"card": ["das Pferd", "the horse"], "typed": "the pony", "language": "en", "strictness": {"articles": true, "capitals": false}, "others": [["der Hund", "the dog"], ["die Katze", "the cat"]], "accepted": []}',NULL,NULL);
INSERT INTO "jobs" VALUES(2,'import',1001,NULL,NULL,'Colours','waiting',0,1798903420.0,NULL,NULL,0,'{"as_text": false, "order": {}}',NULL,X'726F743B7265640A6772C3BC6E3B677265656E0A');
CREATE TABLE labelled_messages (
	label TEXT NOT NULL, 
	message_id BIGINT NOT NULL, 
	poll_id TEXT, 
	sent_at DATETIME NOT NULL, 
	CONSTRAINT pk_labelled_messages PRIMARY KEY (label)
);
INSERT INTO "labelled_messages" VALUES('job 2',36,NULL,'2030-01-07 10:00:18.000796');
CREATE TABLE members (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	class_id INTEGER NOT NULL, 
	person_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	standing VARCHAR(32) NOT NULL, 
	returned BOOLEAN NOT NULL, 
	joined_at DATETIME NOT NULL, 
	CONSTRAINT fk_members_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	CONSTRAINT fk_members_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE, 
	CONSTRAINT uq_members_class_id_person_id UNIQUE (class_id, person_id)
);
INSERT INTO "members" VALUES(1,1,2001,'Learner 1','active',0,'2030-01-07 10:00:00.000100');
INSERT INTO "members" VALUES(2,1,2002,'Learner 2','active',0,'2030-01-07 10:00:00.000160');
CREATE TABLE memories (
	person_id BIGINT NOT NULL, 
	item_id INTEGER NOT NULL, 
	last_answer_id INTEGER NOT NULL, 
	due_at DATETIME, 
	learned BOOLEAN NOT NULL, 
	CONSTRAINT pk_memories PRIMARY KEY (person_id, item_id), 
	CONSTRAINT fk_memories_item_id FOREIGN KEY(item_id) REFERENCES items (id) ON DELETE CASCADE, 
	CONSTRAINT fk_memories_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE
);
CREATE TABLE option_ratings (
	option_id INTEGER NOT NULL, 
	person_id BIGINT NOT NULL, 
	plausibility INTEGER, 
	CONSTRAINT pk_option_ratings PRIMARY KEY (option_id, person_id), 
	CONSTRAINT fk_option_ratings_option_id FOREIGN KEY(option_id) REFERENCES options (id) ON DELETE CASCADE, 
	CONSTRAINT fk_option_ratings_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE
);
CREATE TABLE options (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	item_id INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	is_key BOOLEAN NOT NULL, 
	spare BOOLEAN NOT NULL, 
	origin TEXT NOT NULL, 
	remark VARCHAR(32), 
	CONSTRAINT fk_options_item_id FOREIGN KEY(item_id) REFERENCES items (id) ON DELETE CASCADE
);
INSERT INTO "options" VALUES(1,4,'floats',1,0,'key',NULL);
INSERT INTO "options" VALUES(2,4,'boils',0,0,'test',NULL);
INSERT INTO "options" VALUES(3,4,'melts',0,0,'test',NULL);
INSERT INTO "options" VALUES(4,4,'barks',0,0,'test',NULL);
INSERT INTO "options" VALUES(5,5,'bridge',1,0,'key',NULL);
INSERT INTO "options" VALUES(6,5,'spoon',0,0,'test',NULL);
INSERT INTO "options" VALUES(7,5,'pillow',0,0,'test',NULL);
INSERT INTO "options" VALUES(8,5,'cloud',0,0,'test',NULL);
INSERT INTO "options" VALUES(9,6,'gills',1,0,'key',NULL);
INSERT INTO "options" VALUES(10,6,'wings',0,0,'test',NULL);
INSERT INTO "options" VALUES(11,6,'paws',0,0,'test',NULL);
INSERT INTO "options" VALUES(12,6,'horns',0,0,'test',NULL);
CREATE TABLE outbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	method TEXT NOT NULL, 
	parameters JSON NOT NULL, 
	chat_id BIGINT, 
	broadcast BOOLEAN NOT NULL, 
	label TEXT, 
	file_name TEXT, 
	file BLOB, 
	job_id INTEGER, 
	attempt_id INTEGER, 
	step INTEGER
);
CREATE TABLE panellists (
	set_id INTEGER NOT NULL, 
	person_id BIGINT NOT NULL, 
	CONSTRAINT pk_panellists PRIMARY KEY (set_id, person_id), 
	CONSTRAINT fk_panellists_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE, 
	CONSTRAINT fk_panellists_set_id FOREIGN KEY(set_id) REFERENCES panels (set_id) ON DELETE CASCADE
);
CREATE TABLE panels (
	set_id INTEGER NOT NULL, 
	code TEXT NOT NULL, 
	CONSTRAINT pk_panels PRIMARY KEY (set_id), 
	CONSTRAINT fk_panels_set_id FOREIGN KEY(set_id) REFERENCES sets (id) ON DELETE CASCADE, 
	CONSTRAINT uq_panels_code UNIQUE (code)
);
CREATE TABLE people (
	id BIGINT NOT NULL, 
	invited_to_teach BOOLEAN NOT NULL, 
	teacher_name TEXT, 
	invited_by BIGINT, 
	reachable BOOLEAN NOT NULL, 
	app_language TEXT, 
	chosen_language TEXT, 
	zone TEXT, 
	reminder_hour INTEGER, 
	remind_at DATETIME, 
	menu TEXT NOT NULL, 
	awaited VARCHAR(32), 
	subject JSON NOT NULL, 
	tapped_at DATETIME, 
	latest_message_id BIGINT NOT NULL, 
	rested_at DATETIME, 
	seen_at DATETIME NOT NULL, 
	CONSTRAINT pk_people PRIMARY KEY (id)
);
INSERT INTO "people" VALUES(1001,0,NULL,NULL,1,NULL,NULL,NULL,NULL,NULL,'en cloze vocab push stats assignments review sets newclass classes invite settings cancel help',NULL,'[]','2030-01-07 10:00:10.000499',35,NULL,'2030-01-07 10:00:18.000780');
INSERT INTO "people" VALUES(2001,0,NULL,NULL,1,NULL,NULL,NULL,NULL,NULL,'','answer','[3]','2030-01-07 10:00:18.000752',33,NULL,'2030-01-07 10:00:18.000752');
INSERT INTO "people" VALUES(2002,0,NULL,NULL,1,NULL,NULL,NULL,NULL,NULL,'','answer','[2]','2030-01-07 10:00:12.000533',29,NULL,'2030-01-07 10:00:12.000621');
CREATE TABLE plans (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	teacher_id BIGINT NOT NULL, 
	set_id INTEGER, 
	words TEXT NOT NULL, 
	class_ids JSON NOT NULL, 
	mode VARCHAR(32) NOT NULL, 
	opens_at DATETIME, 
	due_at DATETIME, 
	group_id BIGINT, 
	CONSTRAINT fk_plans_set_id FOREIGN KEY(set_id) REFERENCES sets (id) ON DELETE CASCADE, 
	CONSTRAINT fk_plans_teacher_id FOREIGN KEY(teacher_id) REFERENCES people (id) ON DELETE CASCADE
);
CREATE TABLE polls (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	item_id INTEGER NOT NULL, 
	label TEXT NOT NULL, 
	options JSON NOT NULL, 
	votes JSON NOT NULL, 
	CONSTRAINT fk_polls_item_id FOREIGN KEY(item_id) REFERENCES items (id) ON DELETE CASCADE, 
	CONSTRAINT uq_polls_label UNIQUE (label)
);
CREATE TABLE ratings_readers (
	set_id INTEGER NOT NULL, 
	person_id BIGINT NOT NULL, 
	CONSTRAINT pk_ratings_readers PRIMARY KEY (set_id, person_id), 
	CONSTRAINT fk_ratings_readers_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE, 
	CONSTRAINT fk_ratings_readers_set_id FOREIGN KEY(set_id) REFERENCES sets (id) ON DELETE CASCADE
);
CREATE TABLE rulings (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	item_id INTEGER NOT NULL, 
	response_key TEXT NOT NULL, 
	response TEXT NOT NULL, 
	verdict VARCHAR(32) NOT NULL, 
	reason JSON NOT NULL, 
	judge_version TEXT NOT NULL, 
	settled BOOLEAN NOT NULL, 
	asked_at DATETIME, 
	accepted BOOLEAN, 
	decided_at DATETIME, 
	CONSTRAINT fk_rulings_item_id FOREIGN KEY(item_id) REFERENCES items (id) ON DELETE CASCADE, 
	CONSTRAINT uq_rulings_item_id_response_key UNIQUE (item_id, response_key)
);
INSERT INTO "rulings" VALUES(1,1,'the dog','the dog','correct','{"sentence": ["That\u2019s right.", {}]}','rules-3',1,NULL,NULL,NULL);
INSERT INTO "rulings" VALUES(2,2,'the cat','the cat','correct','{"sentence": ["That\u2019s right.", {}]}','rules-3',1,NULL,NULL,NULL);
INSERT INTO "rulings" VALUES(3,3,'the pony','the pony','wrong','{"sentence": ["The card has a different answer.", {}]}','rules-3',0,'2030-01-07 10:00:02.000337',1,'2030-01-07 10:00:10.000509');
INSERT INTO "rulings" VALUES(4,3,'the hose','the hose','wrong','{"sentence": ["\u201c{typed}\u201d is a different word.", {"typed": "hose"}]}','rules-3',1,NULL,NULL,NULL);
CREATE TABLE sets (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	owner_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	personal BOOLEAN NOT NULL, 
	language TEXT, 
	prompt_language TEXT, 
	typo_mark DOUBLE NOT NULL, 
	needs_articles BOOLEAN NOT NULL, 
	needs_capitals BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	notes JSON NOT NULL, 
	source JSON, 
	CONSTRAINT fk_sets_owner_id FOREIGN KEY(owner_id) REFERENCES people (id) ON DELETE CASCADE
);
INSERT INTO "sets" VALUES(1,1001,'Animals',0,'en','de',0.5,1,0,'2030-01-07 10:00:00.000188','[]',NULL);
INSERT INTO "sets" VALUES(2,1001,'Rivers',0,NULL,NULL,0.5,1,0,'2030-01-07 10:00:12.000648','[]',NULL);
CREATE INDEX ix_inbox_events ON inbox (due_at) WHERE handled_at IS NULL AND topic != 'update';
CREATE INDEX ix_inbox_handled ON inbox (handled_at) WHERE handled_at IS NOT NULL;
CREATE INDEX ix_inbox_updates ON inbox (sender_id, id) WHERE handled_at IS NULL AND topic = 'update';
CREATE INDEX ix_labelled_messages_poll_id ON labelled_messages (poll_id);
CREATE INDEX ix_classes_owner_id ON classes (owner_id);
CREATE INDEX ix_sets_owner_id ON sets (owner_id);
CREATE INDEX ix_assignments_class_id ON assignments (class_id);
CREATE INDEX ix_assignments_set_id ON assignments (set_id);
CREATE INDEX ix_co_teachers_person_id ON co_teachers (person_id);
CREATE INDEX ix_drafts_set_id ON drafts (set_id);
CREATE INDEX ix_invitations_class_id ON invitations (class_id);
CREATE INDEX ix_invitations_sender_id ON invitations (sender_id);
CREATE INDEX ix_items_set_id_number ON items (set_id, number);
CREATE INDEX ix_members_person_id ON members (person_id);
CREATE INDEX ix_plans_set_id ON plans (set_id);
CREATE INDEX ix_plans_teacher_id ON plans (teacher_id);
CREATE INDEX ix_ratings_readers_person_id ON ratings_readers (person_id);
CREATE INDEX ix_attempts_item_id ON attempts (item_id);
CREATE INDEX ix_attempts_person_id ON attempts (person_id);
CREATE INDEX ix_extensions_person_id ON extensions (person_id);
CREATE INDEX ix_memories_item_id ON memories (item_id);
CREATE INDEX ix_options_item_id ON options (item_id);
CREATE INDEX ix_panellists_person_id ON panellists (person_id);
CREATE INDEX ix_polls_item_id ON polls (item_id);
CREATE INDEX ix_answers_item_id ON answers (item_id);
CREATE INDEX ix_answers_option_id ON answers (option_id);
CREATE INDEX ix_answers_person_id_item_id ON answers (person_id, item_id);
CREATE INDEX ix_class_decisions_class_id ON class_decisions (class_id);
CREATE INDEX ix_jobs_owner_id ON jobs (owner_id);
CREATE INDEX ix_jobs_ruling_id ON jobs (ruling_id);
CREATE INDEX ix_jobs_set_id ON jobs (set_id);
CREATE INDEX ix_option_ratings_person_id ON option_ratings (person_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('outbox',41);
INSERT INTO "sqlite_sequence" VALUES('inbox',24);
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('members',2);
INSERT INTO "sqlite_sequence" VALUES('drafts',1);
INSERT INTO "sqlite_sequence" VALUES('sets',2);
INSERT INTO "sqlite_sequence" VALUES('items',6);
INSERT INTO "sqlite_sequence" VALUES('plans',2);
INSERT INTO "sqlite_sequence" VALUES('assignments',2);
INSERT INTO "sqlite_sequence" VALUES('attempts',3);
INSERT INTO "sqlite_sequence" VALUES('rulings',4);
INSERT INTO "sqlite_sequence" VALUES('answers',8);
INSERT INTO "sqlite_sequence" VALUES('jobs',2);
INSERT INTO "sqlite_sequence" VALUES('options',12);
COMMIT;
