import { Lightbulb } from "lucide-react";
import { useWords } from "../i18n/useWords";
import type { ItemOf } from "./rows";
import { Step } from "./Step";
import { Tail } from "./Tail";

export function Thinking({ item }: { item: ItemOf<"thinking"> }) {
  const t = useWords();
  const streaming = item.state === "streaming";
  // Some providers send only a signature for their reasoning.
  if (!streaming && item.text.trim() === "") return null;
  return (
    <Step
      item={item.id}
      line={
        <>
          {streaming ? <span className="spinner" /> : <Lightbulb />}
          <span>{streaming ? t("thinking") : t("thought")}</span>
        </>
      }
    >
      <Tail className="prose" live={streaming} text={item.text.trim()} />
    </Step>
  );
}
