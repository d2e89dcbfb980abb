import { FileUp } from "lucide-react";
import { useEffect, useState } from "react";
import { useNavigation } from "../app/navigation";
import { useWords } from "../i18n/useWords";
import { useLarge } from "../live/control";
import type { Bot } from "../protocol";
import { hold } from "./attachments";
import { focusMessageBox } from "./focus";

const carriesFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");

/** Left alone, a browser would leave the app to show a dropped file. */
export function keepDropsFromNavigating(): void {
  for (const type of ["dragover", "drop"] as const) {
    addEventListener(type, (event) => carriesFiles(event) && event.preventDefault());
  }
}

/** Takes files dropped anywhere in the window, and covers the chat while some are over it. */
export function DropZone({ bot: { id, settings } }: { bot: Bot }) {
  const t = useWords();
  const enlarged = useLarge((large) => large !== null);
  const covered = useNavigation((state) => state.dialog !== null) || enlarged;
  const [over, setOver] = useState(false);
  useEffect(() => {
    if (covered) return;
    const listening = new AbortController();
    const on = (type: "dragenter" | "dragleave" | "drop", react: (event: DragEvent) => void) =>
      addEventListener(type, (event) => carriesFiles(event) && react(event), listening);
    // Each element is entered before the last is left, so only leaving the latest ends the drag.
    let entered: EventTarget | null = null;
    on("dragenter", ({ target }) => {
      entered = target;
      setOver(true);
    });
    on("dragleave", ({ target }) => target === entered && setOver(false));
    on("drop", ({ dataTransfer }) => {
      setOver(false);
      void hold(id, [...(dataTransfer?.files ?? [])]);
      focusMessageBox();
    });
    // A drag can end without a word, and neither of these is heard while one lasts.
    for (const type of ["pointermove", "keydown"])
      addEventListener(type, () => setOver(false), listening);
    return () => listening.abort();
  }, [id, covered]);

  if (!over) return null;
  return (
    <div className="drop-zone">
      <FileUp />
      <p>{t("drop-files", { name: settings.name })}</p>
    </div>
  );
}
