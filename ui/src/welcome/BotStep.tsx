import { useEffect, useRef } from "react";
import { openChat } from "../app/navigation";
import { BasicFields } from "../bots/BasicFields";
import { useBotDraft } from "../bots/useBotDraft";
import { FailureNote } from "../design/FailureNote";
import { useWords } from "../i18n/useWords";
import type { ProviderId } from "../protocol";

export function BotStep({ provider }: { provider: ProviderId }) {
  const t = useWords();
  const form = useRef<HTMLFormElement>(null);
  const { draft, change, submit, busy, failure } = useBotDraft(provider, ({ id }) => openChat(id));
  useEffect(() => form.current?.querySelector<HTMLElement>("[data-autofocus]")?.focus(), []);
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
