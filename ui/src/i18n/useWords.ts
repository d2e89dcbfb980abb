import { useEngine } from "../engine/store";
import type { Language, Settings } from "../protocol";
import { catalogue, systemLanguage, type Words } from "./catalogue";

const system = systemLanguage(navigator.languages);
const opened: Partial<Record<Language, Words>> = {};

export function languageOf(settings: Settings): Language {
  return settings.language ?? system;
}

export function useWords(): Words {
  const language = useEngine((state) => languageOf(state.settings));
  opened[language] ??= catalogue(language);
  return opened[language];
}
