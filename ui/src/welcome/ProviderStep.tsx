import { type SubmitEvent, useRef, useState } from "react";
import { BotAvatar } from "../avatar/BotAvatar";
import { FailureNote } from "../design/FailureNote";
import { call } from "../engine/client";
import { useAction } from "../engine/useAction";
import { useWords } from "../i18n/useWords";
import type { Avatar, ProviderId, ProviderKind } from "../protocol";
import { ConnectionFields } from "../providers/ConnectionFields";
import { kinds } from "../providers/kinds";
import { useProviderDraft } from "../providers/useProviderDraft";

const team: [Avatar, size: number][] = [
  [{ shape: "flower", colour: "magenta" }, 40],
  [{ shape: "leaf", colour: "green" }, 48],
  [{ shape: "squircle", colour: "blue" }, 64],
  [{ shape: "star", colour: "orange" }, 48],
  [{ shape: "cloud", colour: "purple" }, 40],
];

interface Props {
  onStart(): void;
  onDone(): void;
}

export function ProviderStep({ onStart, onDone }: Props) {
  const t = useWords();
  const [kind, setKind] = useState<ProviderKind>("xai");
  const attempt = useRef<ProviderId | null>(null);

  /** An attempt that failed its test is dropped, with its key, once another takes its place. */
  async function onSaved(provider: ProviderId) {
    const earlier = attempt.current;
    attempt.current = provider;
    if (earlier !== null && earlier !== provider)
      await call("remove-provider", { provider: earlier });
  }

  return (
    <div className="welcome-step fields">
      <header>
        <div className="team">
          {team.map(([avatar, size]) => (
            <BotAvatar key={avatar.shape} avatar={avatar} size={size} />
          ))}
        </div>
        <h1>{t("welcome")}</h1>
        <p>{t("welcome-provider")}</p>
      </header>
      <div className="kinds" role="radiogroup" aria-label={t("provider")}>
        {kinds.map((option) => (
          <label key={option} className="choice">
            <input
              type="radio"
              name="kind"
              checked={option === kind}
              onChange={() => setKind(option)}
            />
            {t(`kind-${option}`)}
          </label>
        ))}
      </div>
      {/* A form of its own for each kind, so that a key is never offered to another provider. */}
      <Connect key={kind} kind={kind} onStart={onStart} onSaved={onSaved} onDone={onDone} />
    </div>
  );
}

function Connect({
  kind,
  onStart,
  onSaved,
  onDone,
}: Props & { kind: ProviderKind; onSaved(provider: ProviderId): Promise<void> }) {
  const t = useWords();
  const draft = useProviderDraft(kind, null);
  const { run, busy, failure } = useAction();

  function submit(event: SubmitEvent) {
    event.preventDefault();
    onStart();
    void run(async () => {
      const { id } = await draft.save();
      await onSaved(id);
      await call("list-models", { provider: id });
      onDone();
    });
  }

  return (
    <form className="fields" onSubmit={submit}>
      <ConnectionFields draft={draft} />
      <FailureNote failure={failure} />
      <button type="submit" className="button primary" disabled={busy}>
        {busy ? t("connecting") : t("connect")}
      </button>
      {/* Some servers answer chats but cannot list their models. */}
      {failure && !draft.unsaved && (
        <button type="button" className="button quiet" onClick={onDone}>
          {t("continue-anyway")}
        </button>
      )}
    </form>
  );
}
