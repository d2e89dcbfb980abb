import { wordComputer } from "../computers/names";
import { SelectField, TextArea, TextField } from "../design/fields";
import { useWords } from "../i18n/useWords";
import { type FormProps, sources } from "./draft";

const EVENT_EXAMPLES = {
  github: "push, pull_request",
  sentry: "issue, error",
  pagerduty: "incident.triggered",
  bearer: "",
};

export function TriggerFields({ form, change }: FormProps) {
  const t = useWords();
  switch (form.start) {
    case "schedule":
      return null;
    case "webhook":
      return (
        <div className="field-row">
          <SelectField
            label={t("webhook-source")}
            options={sources.map((source) => [source, t(`source-${source}`)])}
            value={form.source}
            onChange={(source) => change({ source })}
          />
          <TextField
            label={t("webhook-events")}
            hint={t("webhook-events-hint")}
            placeholder={EVENT_EXAMPLES[form.source]}
            value={form.events}
            onChange={(events) => change({ events })}
          />
        </div>
      );
    case "watch":
      return (
        <TextArea
          label={t("watch-command")}
          placeholder="curl -s https://example.com/status"
          code
          required
          value={form.command}
          onChange={(command) => change({ command })}
        />
      );
    case "page":
      return (
        <>
          <TextField
            label={t("page-address")}
            placeholder="https://example.com/prices"
            inputMode="url"
            required
            value={form.url}
            onChange={(url) => change({ url })}
          />
          <TextField
            label={t("page-selector")}
            hint={t("page-selector-hint")}
            placeholder="#price"
            value={form.selector}
            onChange={(selector) => change({ selector })}
          />
        </>
      );
    case "folder":
      return (
        <div className="field-row">
          <SelectField
            label={t("folder-computer")}
            options={["bot", "host"].map((computer) => [computer, wordComputer(t, computer)])}
            value={form.computer}
            onChange={(computer) => change({ computer })}
          />
          <TextField
            label={t("folder-path")}
            placeholder={form.computer === "bot" ? "inbox" : "~/Downloads"}
            required
            value={form.path}
            onChange={(path) => change({ path })}
          />
        </div>
      );
  }
}
