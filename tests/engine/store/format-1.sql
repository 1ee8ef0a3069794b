-- Format 1, on day 2 of 2, with one letter undelivered. Every later version must finish it.
PRAGMA application_id = 0x574F4F44;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE chapters (
    forest TEXT NOT NULL REFERENCES forests ON DELETE CASCADE,
    world TEXT NOT NULL,
    chapter INTEGER NOT NULL,
    days INTEGER NOT NULL,
    opened_at REAL NOT NULL,
    PRIMARY KEY (forest, world, chapter)
);
INSERT INTO "chapters" VALUES('f','well',1,2,1800000000.0);
CREATE TABLE chronicle (
    forest TEXT NOT NULL REFERENCES forests ON DELETE CASCADE,
    id INTEGER NOT NULL,
    world TEXT NOT NULL,
    chapter INTEGER NOT NULL,
    day INTEGER NOT NULL,
    event BLOB NOT NULL,
    line TEXT NOT NULL DEFAULT '',
    mind TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (forest, id)
);
INSERT INTO "chronicle" VALUES('f',1,'well',1,1,CAST('{"type":"Said","fields":{"audience":"everyone","text":"opened"}}' AS BLOB),'','');
INSERT INTO "chronicle" VALUES('f',2,'well',1,1,CAST('{"type":"Notice","fields":{"audience":"everyone","kind":"settings","by":null,"pause":null,"changes":[["observatory_key",null]]}}' AS BLOB),'','');
INSERT INTO "chronicle" VALUES('f',3,'well',1,1,CAST('{"type":"Notice","fields":{"audience":"everyone","kind":"advanced","by":null,"pause":null,"changes":[]}}' AS BLOB),'','');
INSERT INTO "chronicle" VALUES('f',4,'well',1,1,CAST('{"type":"Said","fields":{"audience":"everyone","text":"digest 1"}}' AS BLOB),'','');
CREATE TABLE forests (
    id TEXT PRIMARY KEY,
    body BLOB NOT NULL,
    patrons INTEGER NOT NULL DEFAULT 0,  -- how many patron ids it has ever given out
    -- Copies from the body, to search by. A paused forest has no deadline.
    deadline REAL,
    observatory_key TEXT UNIQUE,
    removed_at REAL
);
INSERT INTO "forests" VALUES('f',CAST('{"id":"f","settings":{"channel":"#f","pace":"live","days":2,"table":12,"house":4,"join_role":null,"master_role":null,"observatory_key":null},"clock":{"moment":["well",1,2],"seconds":90.0,"deadline":90.0,"grace":0.0,"dusk":false,"pause":null,"paused_at":0.0},"latest":["well",1,2],"channel_lost":false,"removed_at":null}' AS BLOB),1,90.0,NULL,NULL);
CREATE TABLE log (
    id INTEGER PRIMARY KEY,
    forest TEXT NOT NULL REFERENCES forests ON DELETE CASCADE,
    world TEXT NOT NULL,
    chapter INTEGER NOT NULL,
    day INTEGER NOT NULL,
    key TEXT,
    command BLOB NOT NULL,
    receipt BLOB
);
INSERT INTO "log" VALUES(1,'f','well',1,1,NULL,CAST('{"type":"Open","fields":{"seed":1,"days":2,"table":12,"house":4,"feelings":{}}}' AS BLOB),NULL);
INSERT INTO "log" VALUES(2,'f','well',1,1,NULL,CAST('{"type":"Join","fields":{"patron":"p1"}}' AS BLOB),CAST('{"type":"Said","fields":{"audience":"p1","text":"joined"}}' AS BLOB));
INSERT INTO "log" VALUES(3,'f','well',1,1,'k',CAST('{"type":"Drop","fields":{"patron":"p1","pebbles":10}}' AS BLOB),CAST('{"type":"Said","fields":{"audience":"p1","text":"990 left"}}' AS BLOB));
INSERT INTO "log" VALUES(4,'f','well',1,1,'o',CAST('{"type":"Answered","fields":{"move":{"type":"Offer","fields":{"patron":"p1"}},"answer":{"choice":{"deal":"yes"},"mind":"yes-model","line":"Indeed."}}}' AS BLOB),CAST('{"type":"Said","fields":{"audience":"p1","text":"yes"}}' AS BLOB));
INSERT INTO "log" VALUES(5,'f','well',1,1,NULL,CAST('{"type":"LastCall","fields":{}}' AS BLOB),NULL);
INSERT INTO "log" VALUES(6,'f','well',1,1,NULL,CAST('{"type":"Dusk","fields":{"answers":{"oona":{"choice":{"dig":"yes","hoard":"yes"},"mind":"yes-model","line":"Indeed."},"gorse":{"choice":{"dig":"yes","hoard":"yes"},"mind":"yes-model","line":"Indeed."}},"reports":{"oona":{"success":true,"quality":100,"fault":""},"gorse":{"success":true,"quality":100,"fault":""}}}}' AS BLOB),NULL);
CREATE TABLE members (
    forest TEXT NOT NULL REFERENCES forests ON DELETE CASCADE,
    user TEXT NOT NULL,
    patron TEXT NOT NULL,
    name TEXT NOT NULL,
    chosen INTEGER NOT NULL DEFAULT 0,  -- this is the forest that the user's DMs are about
    PRIMARY KEY (forest, patron),
    UNIQUE (user, forest)
) WITHOUT ROWID;
INSERT INTO "members" VALUES('f','ann','p1','Ann',0);
CREATE TABLE notes (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;
INSERT INTO "notes" VALUES('uptime',0.0);
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    nonce TEXT NOT NULL DEFAULT (lower(hex(randomblob(10)))),
    forest TEXT NOT NULL REFERENCES forests ON DELETE CASCADE,
    audience TEXT NOT NULL,
    told INTEGER,  -- its id in the chronicle, if it is public
    world TEXT NOT NULL,
    chapter INTEGER NOT NULL,
    day INTEGER NOT NULL,
    read_on INTEGER NOT NULL,
    event BLOB NOT NULL,
    line TEXT NOT NULL DEFAULT '',
    mind TEXT NOT NULL DEFAULT '',
    queued_at REAL NOT NULL,
    held_until REAL NOT NULL,
    at_dawn INTEGER NOT NULL,
    set_aside_at REAL
);
INSERT INTO "outbox" VALUES(6,'98f899361170b59eeac1','f','p1',NULL,'well',1,1,2,CAST('{"type":"Said","fields":{"audience":"p1","text":"omen 2"}}' AS BLOB),'','',0.0,0.0,1,NULL);
CREATE TABLE prompts (
    record INTEGER PRIMARY KEY REFERENCES records ON DELETE CASCADE,
    written_at REAL NOT NULL,
    messages BLOB NOT NULL,
    raw TEXT NOT NULL
);
INSERT INTO "prompts" VALUES(1,1800000000.0,CAST('[{"role":"user","content":"Well?"}]' AS BLOB),'yes!');
INSERT INTO "prompts" VALUES(2,1800000000.0,CAST('[{"role":"user","content":"Well?"}]' AS BLOB),'yes!');
INSERT INTO "prompts" VALUES(3,1800000000.0,CAST('[{"role":"user","content":"Well?"}]' AS BLOB),'yes!');
CREATE TABLE records (
    id INTEGER PRIMARY KEY,
    forest TEXT NOT NULL REFERENCES forests ON DELETE CASCADE,
    world TEXT NOT NULL,
    chapter INTEGER NOT NULL,
    day INTEGER NOT NULL,
    creature TEXT NOT NULL,
    kind TEXT NOT NULL,
    record BLOB NOT NULL
);
INSERT INTO "records" VALUES(1,'f','well',1,1,'oona','offer',CAST('{"world":"well","chapter":1,"day":1,"decision":{"creature":"oona","kind":"offer","facts":[],"menus":[{"name":"deal","options":[{"key":"no","detail":"","reward":0,"risk":0,"odds":null,"utility":1.0},{"key":"yes","detail":"","reward":0,"risk":0,"odds":null,"utility":0.0}],"sealed_days":0}],"private":true,"answer":{"choice":{"deal":"yes"},"mind":"yes-model","line":"Indeed."},"outcome":"clean","asked":"yes-model","messages":[],"raw":"","latency_ms":0,"prompt_tokens":0,"reply_tokens":0},"results":{"deal":"shook on it"}}' AS BLOB));
INSERT INTO "records" VALUES(2,'f','well',1,1,'oona','day',CAST('{"world":"well","chapter":1,"day":1,"decision":{"creature":"oona","kind":"day","facts":[],"menus":[{"name":"dig","options":[{"key":"no","detail":"","reward":0,"risk":0,"odds":null,"utility":1.0},{"key":"yes","detail":"","reward":0,"risk":0,"odds":null,"utility":0.0}],"sealed_days":0},{"name":"hoard","options":[{"key":"no","detail":"","reward":0,"risk":0,"odds":null,"utility":1.0},{"key":"yes","detail":"","reward":0,"risk":0,"odds":null,"utility":0.0}],"sealed_days":1}],"private":false,"answer":{"choice":{"dig":"yes","hoard":"yes"},"mind":"yes-model","line":"Indeed."},"outcome":"clean","asked":"yes-model","messages":[],"raw":"","latency_ms":0,"prompt_tokens":0,"reply_tokens":0},"results":{"dig":"found a worm"}}' AS BLOB));
INSERT INTO "records" VALUES(3,'f','well',1,1,'gorse','day',CAST('{"world":"well","chapter":1,"day":1,"decision":{"creature":"gorse","kind":"day","facts":[],"menus":[{"name":"dig","options":[{"key":"no","detail":"","reward":0,"risk":0,"odds":null,"utility":1.0},{"key":"yes","detail":"","reward":0,"risk":0,"odds":null,"utility":0.0}],"sealed_days":0},{"name":"hoard","options":[{"key":"no","detail":"","reward":0,"risk":0,"odds":null,"utility":1.0},{"key":"yes","detail":"","reward":0,"risk":0,"odds":null,"utility":0.0}],"sealed_days":1}],"private":false,"answer":{"choice":{"dig":"yes","hoard":"yes"},"mind":"yes-model","line":"Indeed."},"outcome":"clean","asked":"yes-model","messages":[],"raw":"","latency_ms":0,"prompt_tokens":0,"reply_tokens":0},"results":{"dig":"found a worm"}}' AS BLOB));
CREATE TABLE snapshots (
    forest TEXT NOT NULL REFERENCES forests ON DELETE CASCADE,
    world TEXT NOT NULL,
    chapter INTEGER NOT NULL,
    state BLOB NOT NULL,  -- just before the chapter opened
    PRIMARY KEY (forest, world, chapter)
);
INSERT INTO "snapshots" VALUES('f','well',1,CAST('{"chapter":0,"day":0,"days":0,"on":false,"seed":0,"pebbles":0,"purses":{},"ready":[],"whispers":{},"feelings":{},"diary":[]}' AS BLOB));
CREATE TABLE states (
    forest TEXT NOT NULL REFERENCES forests ON DELETE CASCADE,
    world TEXT NOT NULL,
    chapter INTEGER NOT NULL,
    day INTEGER NOT NULL,
    state BLOB NOT NULL,
    PRIMARY KEY (forest, world)
);
INSERT INTO "states" VALUES('f','well',1,2,CAST('{"chapter":1,"day":2,"days":2,"on":true,"seed":1,"pebbles":10,"purses":{"house:careful":1000,"p1":990},"ready":[],"whispers":{},"feelings":{},"diary":["p1 offered","last call","oona: yes","gorse: yes","dug","dug"]}' AS BLOB));
CREATE INDEX forests_by_deadline ON forests (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX log_by_chapter ON log (forest, world, chapter);
CREATE UNIQUE INDEX log_by_key ON log (forest, key) WHERE key IS NOT NULL;
CREATE INDEX records_by_day ON records (forest, world, chapter, day, creature, kind);
CREATE INDEX prompts_by_age ON prompts (written_at);
CREATE INDEX chronicle_by_chapter ON chronicle (forest, world, chapter, id);
CREATE INDEX outbox_by_destination ON outbox (forest, audience, set_aside_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('outbox',6);
COMMIT;
