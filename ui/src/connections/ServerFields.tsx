import { Plus, TriangleAlert, X } from "lucide-react";
import { Fold, Input, TextArea, TextField } from "../design/fields";
import { IconButton } from "../design/IconButton";
import { focusOnMount } from "../design/Popover";
import { useWords } from "../i18n/useWords";
import type { ServerDraft, ValueRow } from "./draft";

interface Props {
  draft: ServerDraft;
  onChange(draft: ServerDraft): void;
  /** The saved command or address, masked. It stays unless another is typed. */
  kept?: string;
}

export function ServerFields({ draft, onChange, kept }: Props) {
  const t = useWords();
  const bind = (key: Exclude<keyof ServerDraft, "rows" | "transport">) => ({
    value: draft[key],
    onChange: (typed: string) => onChange({ ...draft, [key]: typed }),
  });
  const isProgram = draft.transport === "stdio";
  const place = { ...bind("place"), required: kept === undefined };
  const keeping = kept === undefined ? undefined : t("server-target-kept");
  return (
    <>
      <TextField
        label={t("name")}
        placeholder={t("server-name-placeholder")}
        required
        data-autofocus
        {...bind("name")}
      />
      {isProgram ? (
        <TextArea
          code
          label={t("server-command")}
          hint={keeping ?? t("server-command-hint")}
          placeholder={kept ?? "npx -y @modelcontextprotocol/server-memory"}
          {...place}
        />
      ) : (
        <TextField
          label={t("server-address")}
          hint={keeping ?? t("server-address-hint")}
          placeholder={kept ?? "https://example.com/mcp"}
          inputMode="url"
          {...place}
        />
      )}
      {isProgram && <RightsNotice />}
      <Values
        isProgram={isProgram}
        rows={draft.rows}
        onChange={(rows) => onChange({ ...draft, rows })}
      />
      {(kept === undefined || draft.place.trim() !== "") && (
        <Fold label={t("advanced")}>
          {isProgram ? (
            <TextField label={t("server-cwd")} placeholder={t("optional")} {...bind("cwd")} />
          ) : (
            <>
              <TextField
                label={t("client-id")}
                hint={t("client-id-hint")}
                placeholder={t("optional")}
                {...bind("clientId")}
              />
              <TextField
                type="password"
                label={t("client-secret")}
                placeholder={t("optional")}
                {...bind("clientSecret")}
              />
            </>
          )}
        </Fold>
      )}
    </>
  );
}

export function RightsNotice() {
  const t = useWords();
  return (
    <div className="note warning">
      <TriangleAlert />
      <p>{t("server-rights")}</p>
    </div>
  );
}

interface ValuesProps {
  isProgram: boolean;
  rows: ValueRow[];
  onChange(rows: ValueRow[]): void;
}

function Values({ isProgram, rows, onChange }: ValuesProps) {
  const t = useWords();
  const blank = { key: (rows.at(-1)?.key ?? -1) + 1, name: "", value: "", saved: false };
  return (
    <fieldset className="field server-values">
      <legend>{isProgram ? t("server-variables") : t("server-headers")}</legend>
      {rows.map((row, index) => (
        <div key={row.key} className="input-with-button">
          <Input
            ref={row.saved ? undefined : focusOnMount}
            aria-label={isProgram ? t("variable-name") : t("header-name")}
            placeholder={isProgram ? "API_KEY" : "Authorization"}
            readOnly={row.saved}
            value={row.name}
            onChange={(name) => onChange(rows.with(index, { ...row, name }))}
          />
          <Input
            type="password"
            aria-label={t("server-value")}
            placeholder={row.saved ? t("server-value-kept") : t("server-value")}
            value={row.value}
            onChange={(value) => onChange(rows.with(index, { ...row, value }))}
          />
          <IconButton
            label={t("remove-entry", row.name ? { name: row.name } : { name: index + 1 })}
            onClick={() => onChange(rows.toSpliced(index, 1))}
          >
            <X />
          </IconButton>
        </div>
      ))}
      {rows.length > 0 && <p className="hint">{t("server-values-hint")}</p>}
      <button type="button" className="button pill" onClick={() => onChange([...rows, blank])}>
        <Plus />
        {isProgram ? t("add-variable") : t("add-header")}
      </button>
    </fieldset>
  );
}
