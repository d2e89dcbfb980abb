import { FailureNote } from "../design/FailureNote";
import { useEngine } from "../engine/store";
import { useAction } from "../engine/useAction";
import { useWords } from "../i18n/useWords";
import type { Rule } from "../protocol";
import { EditableList } from "../settings/EditableList";
import { Section } from "../settings/Section";
import { saveSettings } from "../settings/save";
import { builtInRules, wordRule } from "./words";

/** Auto-review's two lists. */
export function Rules() {
  const t = useWords();
  const { allow_rules, ask_rules } = useEngine((state) => state.settings);
  const { run, failure } = useAction();
  const missing = builtInRules
    .filter((type) => !ask_rules.some((rule) => rule.type === type))
    .map((type) => ({ type }));
  const ofRules = {
    label: t("new-rule"),
    textOf: (rule: Rule) => wordRule(t, rule),
    fromText: (text: string): Rule => ({ type: "own", text }),
    isBuiltIn: (rule: Rule) => rule.type !== "own",
  };
  return (
    <>
      <Section title={t("allow-rules")} hint={t("allow-rules-hint")}>
        <EditableList
          {...ofRules}
          entries={allow_rules}
          placeholder={t("allow-rules-example")}
          save={(allow_rules) => saveSettings({ allow_rules })}
        />
      </Section>
      <Section
        title={t("ask-rules")}
        hint={t("ask-rules-hint")}
        action={
          missing.length > 0 && (
            <button
              type="button"
              className="button"
              onClick={() => run(() => saveSettings({ ask_rules: [...missing, ...ask_rules] }))}
            >
              {t("restore-rules")}
            </button>
          )
        }
      >
        <FailureNote failure={failure} />
        <EditableList
          {...ofRules}
          entries={ask_rules}
          placeholder={t("ask-rules-example")}
          save={(ask_rules) => saveSettings({ ask_rules })}
        />
      </Section>
    </>
  );
}
