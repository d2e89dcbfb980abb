import { useCallback, useState } from "react";
import { ConfirmRemoval } from "../design/ConfirmRemoval";
import { Dialog } from "../design/Dialog";
import { Exact } from "../design/Exact";
import { FailureNote } from "../design/FailureNote";
import { call } from "../engine/client";
import { useAction } from "../engine/useAction";
import { useLoaded } from "../engine/useLoaded";
import { useWords } from "../i18n/useWords";
import type { Skill, SkillOrigin } from "../protocol";
import { BotSwitches } from "./BotSwitches";
import { RemoveButton } from "./RemoveButton";
import { SkillFiles } from "./SkillFiles";

export function SkillDialog({ skill, onClose }: { skill: Skill; onClose(): void }) {
  const t = useWords();
  const { name } = skill;
  const [removing, setRemoving] = useState(false);
  const { run, failure } = useAction();
  const files = useLoaded(useCallback(() => call("read-skill", { name }), [name]));
  return (
    <Dialog
      title={name}
      className="connection-dialog"
      onClose={onClose}
      action={<RemoveButton onClick={() => setRemoving(true)} />}
    >
      <div className="dialog-body fields">
        <FailureNote failure={failure ?? files.failure} />
        <dl className="setting-group facts connection-facts">
          <dt>{t("description")}</dt>
          <dd dir="auto">{skill.description}</dd>
          <dt>{t("skill-origin")}</dt>
          <dd>
            <Origin origin={skill.origin} />
          </dd>
        </dl>
        <BotSwitches
          chosen={skill.bots}
          onSwitch={(bot, on) => run(() => call("switch-skill", { name, bot, on }))}
        />
        {files.value && (
          <fieldset className="field">
            <legend>{t("skill-files")}</legend>
            <SkillFiles files={files.value} />
          </fieldset>
        )}
      </div>
      {removing && (
        <ConfirmRemoval
          name={name}
          remove={() => call("remove-skill", { name }).then(onClose)}
          onClose={() => setRemoving(false)}
        >
          <p>{t("remove-skill-effect")}</p>
        </ConfirmRemoval>
      )}
    </Dialog>
  );
}

function Origin({ origin }: { origin: SkillOrigin }) {
  const t = useWords();
  if (origin.type === "bot") return t("skill-by-bot", origin);
  if (origin.type === "template") return t("skill-from-template", origin);
  return (
    <code>
      <Exact text={origin.type === "git" ? origin.address : origin.path} />
    </code>
  );
}
