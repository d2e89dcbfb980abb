import { expect, test, vi } from "vitest";
import { draftOf, loadDraft } from "./drafts";

vi.mock("../engine/client", () => ({ call: async () => "stored" }));

test("two loads that overlap do not double a draft", async () => {
  await Promise.all([loadDraft(1), loadDraft(1)]);
  expect(draftOf(1)).toBe("stored");
});
