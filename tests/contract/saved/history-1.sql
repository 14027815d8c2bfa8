-- A trainer's history of schema version 1. It must always open: never edit it.
PRAGMA application_id = 1987076384;
PRAGMA user_version = 1;
CREATE TABLE answers (
    answered_at TEXT NOT NULL, game TEXT NOT NULL, state TEXT NOT NULL, deal TEXT NOT NULL,
    hand TEXT NOT NULL, hold TEXT NOT NULL, rule TEXT NOT NULL, is_right INTEGER NOT NULL,
    had_hint INTEGER NOT NULL, cost REAL NOT NULL
) STRICT;
INSERT INTO answers VALUES
    ('2026-01-02T10:00:00-08:00', 'job-9-6', '"fresh"', '2c 2d 4h Kh As', 'As 2d Kc 4c 2h', '',
        'low pair', 0, 0, 1.25),
    ('2026-01-03T10:00:00+01:00', 'job-9-6', '"fresh"', '3c 5d 6c 7h Qs', '7s 3c 6c 5h Qd', 'Qd',
        'one high card', 1, 0, 0.0);
