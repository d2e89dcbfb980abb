import type { Words } from "../i18n/catalogue";
import type { Provider, ProviderKind } from "../protocol";

export const kinds: ProviderKind[] = [
  "xai",
  "openai",
  "anthropic",
  "gemini",
  "openrouter",
  "ollama",
  "compatible",
];

/** The kind's own name, numbered if a provider already has it. */
export function suggestName(t: Words, kind: ProviderKind, providers: Provider[]): string {
  const base = kind === "compatible" ? t("custom-provider-name") : t(`kind-${kind}`);
  const taken = new Set(providers.map(({ name }) => name.toLowerCase()));
  let name = base;
  for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${base} ${number}`;
  return name;
}
