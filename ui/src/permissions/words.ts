import type { Words } from "../i18n/catalogue";
import type { Coverage, OpenAsk, Rule, Ruling } from "../protocol";

export const builtInRules = ["deleting", "paying", "posting", "new-site"] as const;
export const levels = ["ask-first", "ask-every-time", "always", "never"] as const;

export function wordRule(t: Words, rule: Rule): string {
  return rule.type === "own" ? rule.text : t(`rule-${rule.type}`);
}

export function wordCoverage(t: Words, coverage: Coverage): string {
  switch (coverage.type) {
    case "files":
      return t("covers-files", coverage);
    case "command": {
      const { folder } = coverage;
      const prefix = coverage.prefix.map(asOneWord).join(" ");
      return folder === null
        ? t("covers-command", { prefix })
        : t("covers-command-in", { prefix, folder });
    }
    case "site":
      return t("covers-place", { place: coverage.host });
    case "address":
      return t("covers-place", { place: hostAndPort(coverage) });
    case "profile":
      return wordProfile(t, coverage.name);
    case "server-tool":
      return t("covers-server-tool", coverage);
    case "see-screen":
    case "control-screen":
    case "read-browser":
      return t(`right-${coverage.type}`);
  }
}

export function wordProfile(t: Words, name: string | null): string {
  return t("covers-profile", { name: name ?? t("default-profile") });
}

/** What these requests want of the person, in a few words. */
export function wordWaiting(t: Words, open: OpenAsk[]): string {
  const stepIn = open.length > 0 && open.every(({ ask }) => ask.subject.type === "take-over");
  return stepIn ? t("needs-take-over") : t("needs-approval");
}

export function wordRuling(t: Words, ruling: Ruling): string {
  return t(`ruling-${ruling.type}`, {
    rule: "rule" in ruling ? wordRule(t, ruling.rule) : "",
    coverage: "coverage" in ruling ? wordCoverage(t, ruling.coverage) : "",
  });
}

const APP_ACTION =
  /^((?:create|update)_(?:routine|bot)|delete_routine|run_routine_now|message_bot|update_settings|save_skill)(?: (.*))?$/;

const STEP_BEYOND_FILES =
  /^(browser_(?:open|read|act|screenshot|profiles)|request_takeover|computer_use_(?:screenshot|click|mouse_move|drag|scroll|typing|press_key))(?: (.*))?$/;

/** An app tool is summed up as its name and a title, and filed under the bot's computer. */
export function wordAppAction(t: Words, computer: string, summary: string): string | null {
  const own = computer === "bot" && summary.match(APP_ACTION);
  const beyond = (computer === "bot" || computer === "host") && summary.match(STEP_BEYOND_FILES);
  const [, tool, title = ""] = own || beyond || [];
  return tool ? [t(`tool-${tool}`), title].filter(Boolean).join(own ? " " : " · ") : null;
}

export function forbids({ type }: Ruling): boolean {
  return type === "denied" || type === "never" || type === "refused";
}

export function hostAndPort({ host, port }: { host: string; port: number }): string {
  return host.includes(":") && !host.startsWith("[") ? `[${host}]:${port}` : `${host}:${port}`;
}

/** In 198.18.0.0/15, from which some VPNs answer every lookup. */
export function isFakeIp(address: string): boolean {
  return /^198\.1[89]\.\d+\.\d+$/.test(address);
}

function asOneWord(word: string): string {
  return /^[^\s"']+$/.test(word) ? word : JSON.stringify(word);
}
