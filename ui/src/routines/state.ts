import type { BotId, Problem, Routine, Run, RunOutcome } from "../protocol";

export type RunState = RunOutcome | "waiting" | "running";

export const routineStates = [
  "on",
  "paused",
  "waiting",
  "running",
  "failing",
  "needs-you",
  "finished",
] as const;
export type RoutineState = (typeof routineStates)[number];

export function stateOfRun({ outcome, started_ms }: Run): RunState {
  return outcome ?? (started_ms === null ? "waiting" : "running");
}

export function stateOf({ paused, problem, last_run, next_ms, settings }: Routine): RoutineState {
  const last = last_run && stateOfRun(last_run);
  if (last === "running") return last;
  if (problem && !paused) return problem.code === "no-webhook-secret" ? "needs-you" : "failing";
  if (last === "waiting") return last;
  if (paused) return "paused";
  if (last === "error") return "failing";
  if (last === "needs-you") return last;
  return settings.schedule && next_ms.length === 0 ? "finished" : "on";
}

export function isTroubled(routine: Routine): boolean {
  return ["failing", "needs-you"].includes(stateOf(routine));
}

export function countTroubled(routines: Routine[], bot: BotId): number {
  return routines.filter((routine) => routine.bot === bot && isTroubled(routine)).length;
}

/** What is wrong with it as it stands, or else with its last run. */
export function problemOf(routine: Routine): Problem | null {
  return routine.problem ?? ((isTroubled(routine) && routine.last_run?.problem) || null);
}

/** Newest first. Of two copies of a run, the one that has got further stays. */
export function mergeRuns(...lists: Run[][]): Run[] {
  const progress = (run: Run) => (run.outcome ? 1 + run.count : Number(run.started_ms !== null));
  const runs = new Map<number, Run>();
  for (const run of lists.flat()) {
    const known = runs.get(run.id);
    if (!known || progress(run) >= progress(known)) runs.set(run.id, run);
  }
  return [...runs.values()].sort((a, b) => b.id - a.id);
}
