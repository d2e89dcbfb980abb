import { useEngine } from "../engine/store";
import { languageOf } from "../i18n/useWords";
import type { Settings } from "../protocol";

const REMEMBERED = "anybot.settings";

/** Keeps the page's theme, accent and language in step with the settings and the system. */
export function followAppearance(): void {
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const { settings } = useEngine.getState();
    const root = document.documentElement;
    const system = systemIsDark.matches ? "dark" : "light";
    root.dataset.theme = settings.theme === "system" ? system : settings.theme;
    root.dataset.accent = settings.accent;
    root.lang = languageOf(settings);
  };

  useEngine.setState(({ settings }) => ({ settings: { ...settings, ...remembered() } }));
  apply();
  systemIsDark.addEventListener("change", apply);
  useEngine.subscribe(({ settings }, before) => {
    if (settings === before.settings) return;
    apply();
    localStorage.setItem(REMEMBERED, JSON.stringify(settings));
  });
}

/** The last settings seen, so that the screens before the engine's greeting look right too. */
function remembered(): Partial<Settings> {
  try {
    return JSON.parse(localStorage.getItem(REMEMBERED) ?? "{}");
  } catch {
    return {};
  }
}
