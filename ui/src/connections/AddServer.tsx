import { type SubmitEvent, useState } from "react";
import { Dialog } from "../design/Dialog";
import { FormFooter } from "../design/FormFooter";
import { Segments } from "../design/fields";
import { call } from "../engine/client";
import { useAction } from "../engine/useAction";
import { useWords } from "../i18n/useWords";
import type { BotId, Transport } from "../protocol";
import { BotSwitches, useChosenBots } from "./BotSwitches";
import { draftOf, targetOf, valuesOf } from "./draft";
import { PastedServers, usePasted } from "./PastedServers";
import { ServerFields } from "./ServerFields";

export function AddServer({ bot, onClose }: { bot?: BotId; onClose(): void }) {
  const t = useWords();
  const [way, setWay] = useState<Transport | "json">("stdio");
  // Each has its own, so that a program's keys are never sent to an address as headers.
  const [drafts, setDrafts] = useState({ stdio: draftOf("stdio"), http: draftOf("http") });
  const pasted = usePasted();
  const switches = useChosenBots(bot);
  const { run, busy, failure } = useAction();

  async function add() {
    const bots = switches.chosen;
    if (way === "json") {
      if (await pasted.add(bots)) onClose();
      return;
    }
    const draft = drafts[way];
    const [name, target, values] = [draft.name.trim(), targetOf(draft), valuesOf(draft.rows)];
    await call("add-server", { name, target, values, bots });
    onClose();
  }

  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    void run(add);
  }

  return (
    <Dialog title={t("add-server-title")} className="connection-dialog tall" onClose={onClose}>
      <form onSubmit={onSubmit}>
        <div className="dialog-body fields">
          <Segments<typeof way>
            label={t("server-way")}
            options={[
              ["stdio", t("server-command")],
              ["http", t("server-address")],
              ["json", t("paste-json")],
            ]}
            value={way}
            onChange={setWay}
          />
          {way === "json" ? (
            <PastedServers {...pasted} />
          ) : (
            <ServerFields
              key={way}
              draft={drafts[way]}
              onChange={(draft) => setDrafts({ ...drafts, [way]: draft })}
            />
          )}
          <BotSwitches {...switches} />
        </div>
        <FormFooter
          failure={failure}
          busy={busy}
          disabled={way === "json" && pasted.sound === 0}
          onCancel={onClose}
        >
          {way === "json" && pasted.sound > 1
            ? t("add-servers", { count: pasted.sound })
            : t("add")}
        </FormFooter>
      </form>
    </Dialog>
  );
}
