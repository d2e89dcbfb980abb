import { CircleCheck } from "lucide-react";
import { type SubmitEvent, useState } from "react";
import { Dialog } from "../design/Dialog";
import { FailureNote } from "../design/FailureNote";
import { FormFooter } from "../design/FormFooter";
import { TextField } from "../design/fields";
import { focusOnMount } from "../design/Popover";
import { call } from "../engine/client";
import { failureOf } from "../engine/failure";
import { useAction } from "../engine/useAction";
import { useFormats, useWords } from "../i18n/useWords";
import type { BotId, SkillsAdded } from "../protocol";
import { BotSwitches, useChosenBots } from "./BotSwitches";

/** A skill that is there already is an outcome, since the person can go on to replace it. */
async function install(source: string, replace: boolean): Promise<SkillsAdded> {
  try {
    return await call("add-skills", { source, bot: null, replace });
  } catch (error) {
    const refusal = failureOf(error);
    if (refusal.code !== "skill-exists") throw error;
    return { added: [], skipped: [refusal] };
  }
}

export function AddSkills({ bot, onClose }: { bot?: BotId; onClose(): void }) {
  const t = useWords();
  const [source, setSource] = useState("");
  const [outcome, setOutcome] = useState<SkillsAdded | null>(null);
  const switches = useChosenBots(bot);
  const { run, busy, failure } = useAction();

  async function add(replace: boolean) {
    const result = await install(source.trim(), replace);
    for (const { name } of result.added)
      for (const bot of switches.chosen) await call("switch-skill", { name, bot, on: true });
    if (result.skipped.length === 0) onClose();
    else setOutcome(result);
  }

  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    void run(() => add(false));
  }

  return (
    <Dialog title={t("add-skills")} className="connection-dialog" onClose={onClose}>
      {outcome ? (
        <>
          <Outcome {...outcome} />
          <div className="dialog-footer">
            <FailureNote failure={failure} />
            <div className="button-row">
              {outcome.skipped.some(({ code }) => code === "skill-exists") && (
                <button
                  type="button"
                  className="button quiet danger leading"
                  disabled={busy}
                  onClick={() => run(() => add(true))}
                >
                  {t("replace-skills")}
                </button>
              )}
              {busy && <span className="spinner" />}
              <button type="button" className="button primary" onClick={onClose}>
                {t("done")}
              </button>
            </div>
          </div>
        </>
      ) : (
        <form onSubmit={onSubmit}>
          <div className="dialog-body fields">
            <TextField
              label={t("skill-source")}
              hint={t("skill-source-hint")}
              placeholder={t("skill-source-placeholder")}
              required
              data-autofocus
              readOnly={busy}
              value={source}
              onChange={setSource}
            />
            <BotSwitches {...switches} />
          </div>
          <FormFooter failure={failure} busy={busy} onCancel={onClose}>
            {t("install")}
          </FormFooter>
        </form>
      )}
    </Dialog>
  );
}

function Outcome({ added, skipped }: SkillsAdded) {
  const t = useWords();
  const names = useFormats().list(added.map(({ name }) => name));
  return (
    <div ref={focusOnMount} className="dialog-body fields skills-added" tabIndex={-1}>
      {added.length > 0 && (
        <div className="note success">
          <CircleCheck />
          <p>{t("skills-installed", { names })}</p>
        </div>
      )}
      {skipped.map((problem) => (
        <FailureNote key={JSON.stringify(problem)} failure={problem} past />
      ))}
    </div>
  );
}
