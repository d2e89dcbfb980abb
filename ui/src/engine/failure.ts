import type { Problem } from "../protocol";

/** The engine's problem, or one that only the view can see. */
export type Failure = Problem | { code: "offline" } | { code: "unreadable"; name: string };

export class Refusal extends Error {
  constructor(readonly failure: Failure) {
    super(failure.code);
  }
}

export function failureOf(error: unknown): Failure {
  return error instanceof Refusal ? error.failure : { code: "internal", detail: String(error) };
}
