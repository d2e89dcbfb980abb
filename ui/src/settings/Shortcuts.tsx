import { keysOf } from "../app/shortcuts";
import { useWords } from "../i18n/useWords";

export function Shortcuts() {
  const t = useWords();
  const shortcuts = [
    [t("new-bot"), keysOf("new-bot")],
    [t("shortcut-search"), keysOf("search")],
    [t("shortcut-step"), keysOf("previous-bot"), keysOf("next-bot")],
    [t("shortcut-jump"), keysOf("nth-bot")],
    [t("stop"), keysOf("stop")],
    [t("settings"), keysOf("settings")],
  ];
  return (
    <section className="shortcuts">
      <h3 className="list-heading">{t("shortcuts")}</h3>
      <dl className="setting-group">
        {shortcuts.map(([label, ...keys]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>
              {keys.map((key) => (
                <kbd key={key}>{key.replace("+", " + ")}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
