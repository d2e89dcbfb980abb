import { Select } from "../design/fields";
import { useWords } from "../i18n/useWords";

interface Props {
  value: string | null;
  onChange(zone: string | null): void;
}

export function TimeZone({ value, onChange }: Props) {
  const t = useWords();
  const system = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  // The command line can set a zone that this browser does not list.
  const zones = new Set([...Intl.supportedValuesOf("timeZone"), "UTC", value ?? "UTC"]);
  const readable = (zone: string) => zone.replaceAll("_", " ");
  return (
    <div className="setting">
      <label htmlFor="time-zone">
        {t("time-zone")}
        <span className="hint">{t("time-zone-hint")}</span>
      </label>
      <Select
        id="time-zone"
        options={[
          [null, t("time-zone-system", { zone: readable(system) })],
          ...[...zones].sort().map((zone) => [zone, readable(zone)] as const),
        ]}
        value={value}
        onChange={onChange}
      />
    </div>
  );
}
