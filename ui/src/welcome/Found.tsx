import { ChevronRight, KeyRound, Server } from "lucide-react";
import { useState } from "react";
import { FailureNote } from "../design/FailureNote";
import { call } from "../engine/client";
import { useAction } from "../engine/useAction";
import { useWords } from "../i18n/useWords";
import type { Discovered } from "../protocol";
import type { Attempts } from "./useAttempts";

/** The keys and model servers that this computer already has. One click takes one up. */
export function Found({ offers, attempts }: { offers: Discovered[]; attempts: Attempts }) {
  const t = useWords();
  const { run, busy, failure } = useAction();
  const [tried, setTried] = useState<string>();

  function take(name: string) {
    setTried(name);
    void run(async () => {
      // An earlier attempt may hold this name.
      await attempts.forget();
      await attempts.test(() => call("add-discovered", { name }));
    });
  }

  return (
    <section className="found fields" aria-label={t("found-here")}>
      <h2 className="list-heading">{t("found-here")}</h2>
      {offers.map(({ settings: { name, base_url }, key_variable: variable }) => (
        <button key={name} type="button" disabled={busy} onClick={() => take(name)}>
          <span className="file-icon">{variable ? <KeyRound /> : <Server />}</span>
          <span className="file-text">
            {t("found-use", { name })}
            <span className="hint ellipsis">
              {[variable && t("found-key", { variable }), base_url].filter(Boolean).join(" · ")}
            </span>
          </span>
          {busy && name === tried ? <span className="spinner" /> : <ChevronRight />}
        </button>
      ))}
      <FailureNote failure={failure} />
    </section>
  );
}
