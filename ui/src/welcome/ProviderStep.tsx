import { type SubmitEvent, useState } from "react";
import { BotAvatar } from "../avatar/BotAvatar";
import { FailureNote } from "../design/FailureNote";
import { call } from "../engine/client";
import { useAction } from "../engine/useAction";
import { useLoaded } from "../engine/useLoaded";
import { useWords } from "../i18n/useWords";
import type { Avatar, ProviderKind } from "../protocol";
import { ConnectionFields } from "../providers/ConnectionFields";
import { kinds } from "../providers/kinds";
import { useProviderDraft } from "../providers/useProviderDraft";
import { Found } from "./Found";
import type { Attempts } from "./useAttempts";

const team: [Avatar, size: number][] = [
  [{ shape: "flower", colour: "magenta" }, 40],
  [{ shape: "leaf", colour: "green" }, 48],
  [{ shape: "squircle", colour: "blue" }, 64],
  [{ shape: "star", colour: "orange" }, 48],
  [{ shape: "cloud", colour: "purple" }, 40],
];

const discover = () => call("discover", {});

export function ProviderStep({ attempts }: { attempts: Attempts }) {
  const t = useWords();
  const { value: offers, failure } = useLoaded(discover);
  const [byHand, setByHand] = useState(false);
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
      {offers?.[0] && !byHand && <Found offers={offers} attempts={attempts} />}
      {(byHand || failure || offers?.length === 0) && <ByHand attempts={attempts} />}
      {offers?.[0] && (
        <button type="button" className="button quiet" onClick={() => setByHand(!byHand)}>
          {byHand ? t("back") : t("found-other")}
        </button>
      )}
    </div>
  );
}

function ByHand({ attempts }: { attempts: Attempts }) {
  const t = useWords();
  const [kind, setKind] = useState<ProviderKind>("xai");
  return (
    <>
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
      <Connect key={kind} kind={kind} attempts={attempts} />
    </>
  );
}

function Connect({ kind, attempts }: { kind: ProviderKind; attempts: Attempts }) {
  const t = useWords();
  const draft = useProviderDraft(kind, null);
  const { run, busy, failure } = useAction();

  function submit(event: SubmitEvent) {
    event.preventDefault();
    void run(() => attempts.test(draft.save));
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
        <button type="button" className="button quiet" onClick={attempts.accept}>
          {t("continue-anyway")}
        </button>
      )}
    </form>
  );
}
