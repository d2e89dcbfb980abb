import { Plus } from "lucide-react";
import { type SubmitEvent, useId, useState } from "react";
import { BotAvatar } from "../avatar/BotAvatar";
import { ConfirmRemoval } from "../design/ConfirmRemoval";
import { Dialog } from "../design/Dialog";
import { FailureNote } from "../design/FailureNote";
import { Select, TextField } from "../design/fields";
import { call } from "../engine/client";
import { useEngine } from "../engine/store";
import { useAction } from "../engine/useAction";
import { useFormats, useWords } from "../i18n/useWords";
import type { Bot, Profile } from "../protocol";
import { Section } from "../settings/Section";
import { inSidebarOrder } from "../sidebar/sections";
import { useProfiles } from "./useProfiles";

export function Profiles() {
  const t = useWords();
  const bots = inSidebarOrder(useEngine((state) => state.bots));
  const { profiles, failure } = useProfiles();
  const [adding, setAdding] = useState(false);
  const named = profiles.filter(({ name }) => name !== null);
  const ownOf = (bot: Bot) => profiles.filter(({ name, maker }) => !name && maker === bot.id);
  return (
    <Section
      title={t("profiles")}
      hint={t("profiles-hint")}
      action={
        <button type="button" className="button" onClick={() => setAdding(true)}>
          <Plus />
          {t("add-profile")}
        </button>
      }
    >
      <FailureNote failure={failure} />
      {profiles.length > 0 && (
        <ul className="setting-group profiles" aria-label={t("profiles")}>
          {[...named, ...bots.flatMap(ownOf)].map((profile) => (
            <ProfileRow key={profile.id} profile={profile} bots={bots} />
          ))}
        </ul>
      )}
      {named.length > 0 && (
        <div className="setting-group profiles in-use">
          <h4>{t("profile-in-use")}</h4>
          <ul>
            {bots.map((bot) => (
              <Choice key={bot.id} bot={bot} profiles={[...ownOf(bot), ...named]} />
            ))}
          </ul>
        </div>
      )}
      {adding && <AddProfile onClose={() => setAdding(false)} />}
    </Section>
  );
}

function ProfileRow({ profile, bots }: { profile: Profile; bots: Bot[] }) {
  const t = useWords();
  const formats = useFormats();
  const label = useId();
  const { id, name, maker, has_logins, used_by, window_open } = profile;
  const { run, busy, failure } = useAction();
  const [removing, setRemoving] = useState(false);
  const owner = bots.find(({ id }) => id === maker)?.settings.name ?? "";
  const users = bots.filter(({ id }) => used_by.includes(id)).map(({ settings }) => settings.name);
  const title = name ?? t("default-profile-of", { name: owner });
  const facts = [
    users.length > 0 ? t("profile-used-by", { names: formats.list(users) }) : t("profile-unused"),
    has_logins && t("profile-has-logins"),
  ];
  return (
    <li>
      <div className="entry">
        <span id={label}>
          {title}
          <span className="hint">
            {window_open ? t("profile-window-open") : facts.filter(Boolean).join(" · ")}
          </span>
        </span>
        {busy && <span className="spinner" />}
        <button
          type="button"
          className="button"
          aria-describedby={label}
          aria-disabled={busy || window_open}
          onClick={() =>
            busy || window_open || run(() => call("open-profile-window", { profile: id }))
          }
        >
          {t("open-window")}
        </button>
        <button
          type="button"
          className="button quiet danger"
          aria-describedby={label}
          onClick={() => setRemoving(true)}
        >
          {t("remove")}
        </button>
      </div>
      <FailureNote failure={failure} />
      {removing && (
        <ConfirmRemoval
          name={title}
          remove={() => call("remove-profile", { profile: id })}
          onClose={() => setRemoving(false)}
        >
          <p>{name === null ? t("remove-default-effect") : t("remove-profile-effect")}</p>
        </ConfirmRemoval>
      )}
    </li>
  );
}

function Choice({ bot, profiles }: { bot: Bot; profiles: Profile[] }) {
  const t = useWords();
  const id = useId();
  const { run, failure } = useAction();
  const current = profiles.find(({ used_by }) => used_by.includes(bot.id)) ?? profiles[0];
  if (!current) return null;
  return (
    <li>
      <div className="entry">
        <BotAvatar avatar={bot.settings.avatar} size={20} />
        <label htmlFor={id}>{bot.settings.name}</label>
        <Select
          id={id}
          options={profiles.map(({ id, name }) => [id, name ?? t("default-profile")])}
          value={current.id}
          onChange={(profile) => run(() => call("use-profile", { bot: bot.id, profile }))}
        />
      </div>
      <FailureNote failure={failure} />
    </li>
  );
}

function AddProfile({ onClose }: { onClose(): void }) {
  const t = useWords();
  const [name, setName] = useState("");
  const { run, busy, failure } = useAction();

  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    void run(() => call("add-profile", { name: name.trim() }).then(onClose));
  }

  return (
    <Dialog title={t("add-profile")} className="confirm" onClose={onClose}>
      <form onSubmit={onSubmit}>
        <div className="dialog-body fields">
          <TextField
            label={t("name")}
            hint={t("profile-name-hint")}
            placeholder={t("profile-name-placeholder")}
            required
            data-autofocus
            value={name}
            onChange={setName}
          />
          <FailureNote failure={failure} />
          <div className="button-row">
            <button type="button" className="button" onClick={onClose}>
              {t("cancel")}
            </button>
            <button type="submit" className="button primary" disabled={busy}>
              {t("add")}
            </button>
          </div>
        </div>
      </form>
    </Dialog>
  );
}
