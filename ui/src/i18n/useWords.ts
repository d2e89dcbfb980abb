import { useEngine } from "../engine/store";
import type { Language, Settings } from "../protocol";
import { catalogue, systemLanguage, type Words } from "./catalogue";
import { type Formats, formats } from "./formats";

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

const made: Partial<Record<string, Formats>> = {};

export function useFormats(): Formats {
  const language = useEngine((state) => languageOf(state.settings));
  const zone = useEngine((state) => state.settings.time_zone);
  const key = `${language} ${zone}`;
  made[key] ??= formats(language, zone, navigator.languages);
  return made[key];
}
