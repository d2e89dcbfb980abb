import { type SubmitEvent, useState } from "react";
import { Dialog } from "../design/Dialog";
import { FormFooter } from "../design/FormFooter";
import { call } from "../engine/client";
import { useAction } from "../engine/useAction";
import { useWords } from "../i18n/useWords";
import type { Server } from "../protocol";
import { draftOf, targetOf, valuesOf } from "./draft";
import { ServerFields } from "./ServerFields";

export function EditServer({ server, onClose }: { server: Server; onClose(): void }) {
  const t = useWords();
  const [first] = useState(() => draftOf(server.transport, server));
  const [draft, setDraft] = useState(first);
  const { run, busy, failure } = useAction();
  const lost =
    server.state.type === "failed" && server.state.problem.code === "server-setup-missing";

  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    const changes = {
      name: draft.name.trim(),
      target: draft.place.trim() ? targetOf(draft) : null,
      values: draft.rows === first.rows ? null : valuesOf(draft.rows),
    };
    void run(() => call("update-server", { server: server.id, ...changes }).then(onClose));
  }

  return (
    <Dialog title={t("edit-server")} className="connection-dialog" onClose={onClose}>
      <form onSubmit={onSubmit}>
        <div className="dialog-body fields">
          <ServerFields
            draft={draft}
            onChange={setDraft}
            kept={lost ? undefined : server.summary}
          />
        </div>
        <FormFooter failure={failure} busy={busy} onCancel={onClose}>
          {t("save")}
        </FormFooter>
      </form>
    </Dialog>
  );
}
