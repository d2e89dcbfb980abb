import { create } from "zustand";
import { callInChat } from "../engine/client";
import type { BotId } from "../protocol";

const useDrafts = create<Partial<Record<BotId, string>>>(() => ({}));

export function useDraft(bot: BotId): string {
  return useDrafts((drafts) => drafts[bot] ?? "");
}

export function setDraft(bot: BotId, text: string): void {
  useDrafts.setState({ [bot]: text });
}

/** Empties the box at once, so that typing can go on, and puts the text back if it is refused. */
export async function sendDraft(bot: BotId): Promise<void> {
  const text = useDrafts.getState()[bot] ?? "";
  setDraft(bot, "");
  if (await callInChat("send-message", { bot, text, attachments: [] })) return;
  const typedSince = useDrafts.getState()[bot];
  setDraft(bot, typedSince ? `${text}\n${typedSince}` : text);
}
