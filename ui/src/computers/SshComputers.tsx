import { CircleCheck, Plus } from "lucide-react";
import { useState } from "react";
import { ConfirmRemoval } from "../design/ConfirmRemoval";
import { FailureNote } from "../design/FailureNote";
import { call } from "../engine/client";
import { useEngine } from "../engine/store";
import { useAction } from "../engine/useAction";
import { useWords } from "../i18n/useWords";
import type { SshComputer } from "../protocol";
import { Section } from "../settings/Section";
import { AddComputer } from "./AddComputer";

export function SshComputers() {
  const t = useWords();
  const computers = useEngine((state) => state.computers);
  const [adding, setAdding] = useState(false);
  const [removing, setRemoving] = useState<string | null>(null);
  return (
    <Section
      title={t("ssh-computers")}
      hint={t("ssh-hint")}
      action={
        <button type="button" className="button" onClick={() => setAdding(true)}>
          <Plus />
          {t("add-computer")}
        </button>
      }
    >
      {computers.length > 0 && (
        <ul className="setting-group">
          {computers.map((computer) => (
            <Computer key={computer.name} {...computer} onRemove={setRemoving} />
          ))}
        </ul>
      )}
      {adding && <AddComputer onClose={() => setAdding(false)} />}
      {removing !== null && (
        <ConfirmRemoval
          name={removing}
          remove={() => call("remove-computer", { name: removing })}
          onClose={() => setRemoving(null)}
        >
          <p>{t("remove-computer-effect")}</p>
        </ConfirmRemoval>
      )}
    </Section>
  );
}

function Computer({ name, destination, onRemove }: SshComputer & { onRemove(name: string): void }) {
  const t = useWords();
  const { run, busy, failure } = useAction();
  const [tested, setTested] = useState(false);

  function test() {
    if (busy) return;
    setTested(true);
    void run(() => call("test-computer", { name }));
  }

  return (
    <li>
      <div className="entry">
        <span>
          {name}
          <span className="hint">{destination}</span>
        </span>
        {busy && <span className="spinner" />}
        {tested && !busy && !failure && (
          <span className="all-well" role="status">
            <CircleCheck />
            {t("ssh-connected")}
          </span>
        )}
        <button type="button" className="button" aria-disabled={busy} onClick={test}>
          {t("test")}
        </button>
        <button type="button" className="button quiet danger" onClick={() => onRemove(name)}>
          {t("remove")}
        </button>
      </div>
      <FailureNote failure={failure} />
    </li>
  );
}
