import { Select } from "../design/fields";
import { useWords } from "../i18n/useWords";

interface Props {
  value: string | null;
  onChange(zone: string | null): void;
}

const readable = (zone: string) => zone.replaceAll("_", " ");

/** `chosen` is among them, since the engine knows zones that this browser does not list. */
export function zoneOptions(chosen: string | null) {
  const zones = new Set([...Intl.supportedValuesOf("timeZone"), "UTC", chosen ?? "UTC"]);
  return [...zones].sort().map((zone) => [zone, readable(zone)] as const);
}

export function TimeZone({ value, onChange }: Props) {
  const t = useWords();
  const system = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  return (
    <div className="setting">
      <label htmlFor="time-zone">
        {t("time-zone")}
        <span className="hint">{t("time-zone-hint")}</span>
      </label>
      <Select
        id="time-zone"
        options={[[null, t("time-zone-system", { zone: readable(system) })], ...zoneOptions(value)]}
        value={value}
        onChange={onChange}
      />
    </div>
  );
}
