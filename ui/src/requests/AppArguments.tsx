import { Fragment } from "react";
import { wordComputer } from "../computers/names";
import { Exact } from "../design/Exact";
import { wordPhrase } from "../i18n/catalogue";
import { useWords } from "../i18n/useWords";
import { starts } from "../routines/draft";
import { usePreview } from "../routines/Preview";
import { ONE_LINE, spread } from "./arguments";
import { Exhibit } from "./Exhibit";

const SWITCHES = ["paused", "pinned"];
const COMMANDS = ["check", "trigger_command"];

/** Every argument of an app tool's call. One that the view has no word for keeps its own name. */
export function AppArguments({ given }: { given: [string, string][] }) {
  const t = useWords();
  return (
    <dl className="facts app-arguments">
      {given.flatMap(spread).map(([name, value]) => (
        <Fragment key={`${name} ${value}`}>
          <dt>{t("argument-name", { name })}</dt>
          <dd className={COMMANDS.includes(name) ? undefined : "words"}>
            <Value name={name} value={value} />
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}

function Value({ name, value }: { name: string; value: string }) {
  const t = useWords();
  const schedule = usePreview(name === "schedule" ? value : null).value;
  if (schedule) return wordPhrase(t, schedule.description);
  if (name === "trigger_type" && starts.some((start) => start === value))
    return t(`start-${value}`);
  if (name.endsWith("_computer") && (value === "bot" || value === "host"))
    return wordComputer(t, value);
  if (COMMANDS.includes(name) || !ONE_LINE.test(value)) return <Exhibit text={value} block />;
  if (SWITCHES.includes(name) && (value === "true" || value === "false"))
    return value === "true" ? t("yes") : t("no");
  return value === "" ? t("none") : <Exact text={value} />;
}
