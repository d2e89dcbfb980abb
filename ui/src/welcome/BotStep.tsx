import { useEffect, useRef } from "react";
import { openChat } from "../app/navigation";
import { BasicFields } from "../bots/BasicFields";
import { useBotDraft } from "../bots/useBotDraft";
import { FailureNote } from "../design/FailureNote";
import { useWords } from "../i18n/useWords";
import type { Model, ProviderId } from "../protocol";

/** Models that a provider lists but that cannot chat. */
const NOT_FOR_CHAT =
  /embed|rerank|whisper|tts|audio|realtime|dall-e|image|moderation|davinci|babbage/i;

/** The preset's model if the provider has it, so that Enter alone gets a newcomer to a chat. */
function likelyModel(preset: string, models: Model[]): string {
  const ids = models.map(({ id }) => id).filter((id) => !NOT_FOR_CHAT.test(id));
  return ids.includes(preset) ? preset : (ids[0] ?? preset);
}

export function BotStep({ provider, models }: { provider: ProviderId; models: Model[] }) {
  const t = useWords();
  const form = useRef<HTMLFormElement>(null);
  const { draft, change, submit, busy, failure } = useBotDraft(
    provider,
    ({ id }) => openChat(id),
    ({ model }) => ({
      name: t("first-bot-name"),
      model: likelyModel(model, models),
    }),
  );
  useEffect(() => {
    const name = form.current?.querySelector<HTMLInputElement>("[data-autofocus]");
    name?.focus();
    name?.select();
  }, []);
  return (
    <form ref={form} className="welcome-step fields" onSubmit={submit}>
      <header>
        <h1>{t("first-bot")}</h1>
        <p>{t("first-bot-help")}</p>
      </header>
      <BasicFields draft={draft} change={change} />
      <FailureNote failure={failure} />
      <button type="submit" className="button primary" disabled={busy}>
        {t("start-chatting")}
      </button>
    </form>
  );
}
