import { useFormats, useWords } from "../i18n/useWords";
import type { Measure, Tally } from "./tally";

/** Words one measure of a tally. A cost with a part missing never passes for the whole. */
export function useAmounts(): (tally: Tally, measure: Measure) => string {
  const t = useWords();
  const formats = useFormats();
  return ({ tokens, dollars, unpriced }, measure) => {
    if (measure === "tokens") return formats.count(tokens);
    if (!unpriced) return formats.dollars(dollars);
    return dollars > 0 ? t("at-least", { amount: formats.dollars(dollars) }) : t("unknown");
  };
}
