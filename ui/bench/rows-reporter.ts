import type { Reporter, TestCase, TestError, TestResult } from "@playwright/test/reporter";

/** Leaves standard output to the benchmark's own rows. */
export default class RowsReporter implements Reporter {
  onStdOut(chunk: string | Buffer): void {
    process.stdout.write(chunk);
  }

  onError({ message }: TestError): void {
    console.error(message);
  }

  onTestEnd(_: TestCase, { errors }: TestResult): void {
    for (const error of errors) this.onError(error);
  }

  printsToStdio(): boolean {
    return true;
  }
}
