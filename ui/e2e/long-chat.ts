import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Engine } from "./engine";

const RUN_SQL = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])";

/**
 * Adds copies of the newest turn, a message and its reply, with `{n}` in them numbered from 1.
 * It writes to the store itself, since this many real turns would take minutes. Search does not
 * find the copies, and the model is not sent them.
 */
export async function repeatLastTurn(engine: Engine, times: number): Promise<void> {
  const sql = `
    BEGIN;
    CREATE TEMP TABLE last AS SELECT * FROM turns ORDER BY id DESC LIMIT 1;
    CREATE TEMP TABLE said AS SELECT * FROM items WHERE turn_id = (SELECT id FROM last);
    CREATE TEMP TABLE copies AS
      WITH RECURSIVE count(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM count WHERE n < ${times})
      SELECT n FROM count;
    INSERT INTO turns (id, bot_id, origin, started_at_ms, outcome, settled_at_ms)
      SELECT id + n, bot_id, origin, started_at_ms, outcome, settled_at_ms FROM last, copies;
    INSERT INTO items (bot_id, turn_id, at_ms, is_open, body, text)
      SELECT bot_id, turn_id + n, at_ms, 0, body, replace(text, '{n}', n)
      FROM copies, said ORDER BY n, id;
    COMMIT;`;
  await engine.kill();
  execFileSync("python3", ["-c", RUN_SQL, join(engine.home, "anybot.db"), sql]);
  await engine.start();
}
