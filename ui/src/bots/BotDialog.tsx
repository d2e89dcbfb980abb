import { useState } from "react";
import { closeChat, closeDialog, openChat } from "../app/navigation";
import { BotAvatar } from "../avatar/BotAvatar";
import { ConnectionSettings } from "../connections/ConnectionSettings";
import { ConfirmRemoval } from "../design/ConfirmRemoval";
import { Dialog } from "../design/Dialog";
import { FailureNote } from "../design/FailureNote";
import { Switch, TextArea, TextField } from "../design/fields";
import { Tabs } from "../design/Tabs";
import { call } from "../engine/client";
import { useWords } from "../i18n/useWords";
import { MemoryPage } from "../memory/MemoryPage";
import type { Bot, ProviderId } from "../protocol";
import { TemplatePicker } from "../sharing/TemplatePicker";
import { AdvancedFields } from "./AdvancedFields";
import { BasicFields } from "./BasicFields";
import { ComputerFields } from "./ComputerFields";
import { useBotDraft } from "./useBotDraft";

/** Edits a bot or, given a provider to start on, makes a new one. */
export function BotDialog({ start }: { start: Bot | ProviderId }) {
  const t = useWords();
  const bot = typeof start === "number" ? null : start;
  const [removing, setRemoving] = useState(false);
  const [page, setPage] = useState(0);
  const { draft, changed, change, submit, busy, failure } = useBotDraft(start, ({ id }) => {
    closeDialog();
    openChat(id);
  });

  return (
    <Dialog
      title={bot ? t("bot-settings") : t("new-bot")}
      className={bot ? "bot-settings" : undefined}
      action={
        bot && (
          <span className="whose-settings">
            <BotAvatar avatar={bot.settings.avatar} size={20} />
            <span className="ellipsis">{bot.settings.name}</span>
          </span>
        )
      }
      onClose={closeDialog}
    >
      {bot && (
        <Tabs
          titles={[t("general"), t("memory"), t("connections")]}
          shown={page}
          onShow={setPage}
        />
      )}
      {bot && page === 1 && <MemoryPage bot={bot.id} />}
      {bot && page === 2 && <ConnectionSettings bot={bot.id} />}
      {/* The other pages save at once, so they must not let this one's edits be forgotten. */}
      {page > 0 && changed && (
        <div className="dialog-footer">
          <div className="setting">
            <span className="hint">{t("general-unsaved")}</span>
            <button type="button" className="button" onClick={() => setPage(0)}>
              {t("review-changes")}
            </button>
          </div>
        </div>
      )}
      <form hidden={page > 0} onSubmit={submit}>
        <div className="dialog-body fields">
          <BasicFields draft={draft} change={change} />
          <TextField
            label={t("description")}
            placeholder={t("description-placeholder")}
            value={draft.description}
            onChange={(description) => change({ description })}
          />
          <TextArea
            label={t("instructions")}
            placeholder={t("instructions-placeholder")}
            value={draft.instructions}
            onChange={(instructions) => change({ instructions })}
          />
          <Switch label={t("pin")} value={draft.pinned} onChange={(pinned) => change({ pinned })} />
          <Switch
            label={t("make-primary")}
            hint={bot?.primary ? t("already-primary") : undefined}
            disabled={bot?.primary}
            value={draft.primary}
            onChange={(primary) => change({ primary })}
          />
          <ComputerFields draft={draft} change={change} />
          <AdvancedFields draft={draft} change={change} />
        </div>
        <div className="dialog-footer">
          <FailureNote failure={failure} />
          <div className="button-row">
            {!bot && <TemplatePicker />}
            {bot && (
              <button
                type="button"
                className="button quiet danger leading"
                onClick={() => setRemoving(true)}
              >
                {t("remove-bot")}
              </button>
            )}
            <button type="button" className="button" onClick={closeDialog}>
              {t("cancel")}
            </button>
            <button type="submit" className="button primary" disabled={busy}>
              {bot ? t("save") : t("create")}
            </button>
          </div>
        </div>
      </form>
      {removing && bot && (
        <ConfirmRemoval
          name={bot.settings.name}
          remove={() => call("remove-bot", { bot: bot.id }).then(closeDialog).then(closeChat)}
          onClose={() => setRemoving(false)}
        >
          <p>{t("remove-bot-effect")}</p>
          <code className="folder">{bot.folder}</code>
        </ConfirmRemoval>
      )}
    </Dialog>
  );
}
