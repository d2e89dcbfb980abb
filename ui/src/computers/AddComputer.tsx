import { type SubmitEvent, useState } from "react";
import { Dialog } from "../design/Dialog";
import { FailureNote } from "../design/FailureNote";
import { Fold, TextField } from "../design/fields";
import { focusOnMount } from "../design/Popover";
import { call } from "../engine/client";
import { failureOf } from "../engine/failure";
import { useAction } from "../engine/useAction";
import { useWords } from "../i18n/useWords";
import type { Problem } from "../protocol";

type UnknownKey = Extract<Problem, { code: "unknown-host-key" }>;

/** The engine tests the connection before it adds a computer, and may show a key to accept. */
export function AddComputer({ onClose }: { onClose(): void }) {
  const t = useWords();
  const [fields, setFields] = useState({ name: "", destination: "", config: "" });
  const [unknown, setUnknown] = useState<UnknownKey | null>(null);
  const { run, busy, failure } = useAction();
  const bind = (key: keyof typeof fields) => ({
    value: fields[key],
    readOnly: busy,
    onChange: (typed: string) => setFields({ ...fields, [key]: typed }),
  });

  async function add(accept_key: string | null) {
    const computer = {
      name: fields.name.trim(),
      destination: fields.destination.trim(),
      config: fields.config.trim() || null,
    };
    try {
      await call("add-computer", { computer, accept_key });
      onClose();
    } catch (error) {
      const refusal = failureOf(error);
      setUnknown(refusal.code === "unknown-host-key" ? refusal : null);
      if (refusal.code !== "unknown-host-key") throw error;
    }
  }

  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    if (!busy) void run(() => add(null));
  }

  return (
    <Dialog title={t("add-computer-title")} onClose={onClose}>
      {unknown ? (
        <HostKey
          unknown={unknown}
          busy={busy}
          onBack={() => setUnknown(null)}
          onAccept={() => run(() => add(unknown.fingerprint))}
        />
      ) : (
        <form onSubmit={onSubmit}>
          <div className="dialog-body fields">
            <TextField
              ref={focusOnMount}
              label={t("name")}
              hint={t("computer-name-hint")}
              placeholder="nas"
              data-autofocus
              {...bind("name")}
            />
            <TextField
              label={t("ssh-destination")}
              hint={t("ssh-destination-hint")}
              placeholder="user@host"
              {...bind("destination")}
            />
            <Fold label={t("advanced")}>
              <TextField
                label={t("ssh-config")}
                hint={t("ssh-config-hint")}
                placeholder={t("optional")}
                {...bind("config")}
              />
            </Fold>
          </div>
          <div className="dialog-footer">
            <FailureNote failure={failure} />
            <div className="button-row">
              {busy && <span className="spinner" />}
              <button type="button" className="button" onClick={onClose}>
                {t("cancel")}
              </button>
              <button type="submit" className="button primary" aria-disabled={busy}>
                {t("test-and-add")}
              </button>
            </div>
          </div>
        </form>
      )}
    </Dialog>
  );
}

interface HostKeyProps {
  unknown: UnknownKey;
  busy: boolean;
  onBack(): void;
  onAccept(): void;
}

function HostKey({ unknown, busy, onBack, onAccept }: HostKeyProps) {
  const t = useWords();
  return (
    <>
      <div ref={focusOnMount} className="dialog-body fields host-key" tabIndex={-1}>
        <p>{t("host-key-unknown", unknown)}</p>
        <p className="folder">
          <span className="hint">{unknown.key_type}</span>
          {unknown.fingerprint}
        </p>
        <p className="hint">{t("host-key-help")}</p>
      </div>
      <div className="dialog-footer">
        <div className="button-row">
          {busy && <span className="spinner" />}
          <button type="button" className="button" disabled={busy} onClick={onBack}>
            {t("back")}
          </button>
          <button
            type="button"
            className="button primary"
            disabled={busy}
            // The second half of a double click on "Test and add" accepts nothing.
            onClick={({ detail: clicks }) => clicks < 2 && onAccept()}
          >
            {t("host-key-accept")}
          </button>
        </div>
      </div>
    </>
  );
}
