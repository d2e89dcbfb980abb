import { call } from "../engine/client";
import { failureOf } from "../engine/failure";
import { setTrouble } from "../engine/store";
import type { BotId } from "../protocol";
import { changeHeld, heldBy, uploadAll } from "./attachments";
import { draftOf, saveDrafts, setDraft } from "./drafts";

/** Empties the box as soon as the files are there, and puts everything back if it is refused. */
export async function sendDraft(bot: BotId): Promise<void> {
  const files = heldBy(bot);
  let text = "";
  setTrouble(bot, undefined);
  try {
    const attachments = files.length > 0 ? await uploadAll(bot, files) : [];
    text = draftOf(bot);
    setDraft(bot, "");
    await call("send-message", { bot, text, attachments });
    changeHeld(bot, (held) => held.filter(({ key }) => !files.some((sent) => sent.key === key)));
  } catch (error) {
    const failure = failureOf(error);
    setTrouble(bot, failure);
    setDraft(bot, [text, draftOf(bot)].filter(Boolean).join("\n"));
    // The bot may have moved a copy from an earlier attempt.
    const lost = failure.code === "file-unavailable" ? failure.path : null;
    changeHeld(bot, (held) =>
      held.map(({ key, file, path }) => ({ key, file, path: path === lost ? undefined : path })),
    );
  }
  saveDrafts();
}
