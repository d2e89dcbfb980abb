import type { Problem } from "../protocol";

/** The engine's problem, or the one thing that it cannot report itself. */
export type Failure = Problem | { code: "offline" };

export class Refusal extends Error {
  constructor(readonly failure: Failure) {
    super(failure.code);
  }
}

export function failureOf(error: unknown): Failure {
  return error instanceof Refusal ? error.failure : { code: "internal", detail: String(error) };
}
