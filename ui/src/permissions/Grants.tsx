import { useEffect, useId, useState } from "react";
import { BotAvatar } from "../avatar/BotAvatar";
import { wordComputer } from "../computers/names";
import { Exact } from "../design/Exact";
import { FailureNote } from "../design/FailureNote";
import { Select } from "../design/fields";
import { call } from "../engine/client";
import { useEngine } from "../engine/store";
import { useAction } from "../engine/useAction";
import { useWords } from "../i18n/useWords";
import type { Grant } from "../protocol";
import { Section } from "../settings/Section";
import { levels, wordCoverage } from "./words";

export function Grants() {
  const t = useWords();
  const bots = useEngine((state) => state.bots);
  const [grants, setGrants] = useState<Grant[] | null>(null);
  const { run, failure } = useAction();
  useEffect(() => void run(() => call("list-grants", {}).then(setGrants)), [run]);
  const change = (request: Promise<unknown>) =>
    run(() => request.finally(() => call("list-grants", {}).then(setGrants)));

  return (
    <Section title={t("grants")} hint={t("grants-hint")}>
      <FailureNote failure={failure} />
      {grants?.length === 0 && <p className="setting-group nothing">{t("no-grants")}</p>}
      {bots.map(({ id, settings: { name, avatar } }) => {
        const held = grants?.filter(({ bot }) => bot === id) ?? [];
        if (held.length === 0) return null;
        return (
          <div key={id} className="setting-group grants">
            <h4>
              <BotAvatar avatar={avatar} size={20} />
              <span className="ellipsis">{name}</span>
            </h4>
            <ul aria-label={name}>
              {held.map((grant) => (
                <GrantRow key={grant.id} grant={grant} change={change} />
              ))}
            </ul>
          </div>
        );
      })}
    </Section>
  );
}

function GrantRow({ grant, change }: { grant: Grant; change(request: Promise<unknown>): void }) {
  const t = useWords();
  const id = useId();
  const { computer, coverage, level, without_undo, for_bot } = grant;
  const anywhere =
    coverage.type === "server-tool"
      ? t("server-named", coverage)
      : coverage.type === "profile"
        ? t("its-browser")
        : t("every-computer");
  const caller = useEngine((state) => state.bots.find(({ id }) => id === for_bot)?.settings.name);
  return (
    <li className="entry">
      <label id={`${id}-label`} htmlFor={id}>
        <Exact text={wordCoverage(t, coverage)} />
        <span className="hint">
          {computer === null ? anywhere : wordComputer(t, computer)}
          {for_bot !== null && ` · ${t("only-for-bot", { name: caller ?? `#${for_bot}` })}`}
          {without_undo && ` · ${t("no-undo")}`}
        </span>
      </label>
      <Select
        id={id}
        options={levels.map((level) => [level, t(`level-${level}`)])}
        value={level}
        onChange={(level) => change(call("set-grant", { grant: grant.id, level }))}
      />
      <button
        type="button"
        className="button quiet danger"
        aria-describedby={`${id}-label`}
        // The next row moves up under the second half of a double click.
        onClick={({ detail }) => detail < 2 && change(call("remove-grant", { grant: grant.id }))}
      >
        {t("revoke")}
      </button>
    </li>
  );
}
