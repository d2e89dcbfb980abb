import { Brain, Eraser } from "lucide-react";
import { Step } from "../chat/Step";
import { Exact } from "../design/Exact";
import { useFormats, useWords } from "../i18n/useWords";
import type { ItemId, Notice } from "../protocol";
import { wordSources } from "./sources";

interface Props {
  item: ItemId;
  notice: Notice & { code: "remembered" | "forgot" };
}

/** A bot's write to its memory, in the chat. */
export function NoteLine({ item, notice: { code, note } }: Props) {
  const t = useWords();
  const formats = useFormats();
  const sources = code === "remembered" && wordSources(t, formats, note);
  return (
    <Step
      item={item}
      note={sources && <p className="step-notes">{sources}</p>}
      line={
        <>
          {code === "remembered" ? <Brain /> : <Eraser />}
          <span className="step-verb">{t(`notice-${code}`)}</span>
          <span className="step-title ellipsis">{note.text}</span>
        </>
      }
    >
      <p className="output prose">
        <Exact text={note.text} />
      </p>
    </Step>
  );
}
