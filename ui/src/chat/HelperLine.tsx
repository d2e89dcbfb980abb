import { GitBranch } from "lucide-react";
import { Exact } from "../design/Exact";
import { wordDuration } from "../i18n/catalogue";
import { useWords } from "../i18n/useWords";
import { Markdown } from "../markdown/Markdown";
import type { BotId, Item } from "../protocol";
import { Clipped } from "./Clipped";
import { argumentOf } from "./folds";
import { NoticeLine } from "./NoticeLine";
import type { Row } from "./rows";
import { Step } from "./Step";
import { Tail } from "./Tail";
import { Thinking } from "./Thinking";
import { outcome, ToolLine } from "./ToolLine";

const CHARACTERS = 3000;

/** A side task on one line, which opens to all that its helper did. */
export function HelperLine({ bot, item, helped = [], asking, live }: Row & { bot: BotId }) {
  const t = useWords();
  const call = item.helper === null && item.kind === "tool-call" ? item : null;
  const { state, tone } = call ? outcome(t, call, asking) : {};
  const steps = helped.filter(({ kind }) => kind === "tool-call").length;
  return (
    <Step
      item={item.helper ?? item.id}
      line={
        <>
          {call?.state === "running" ? <span className="spinner" /> : <GitBranch />}
          <span className="step-verb">{t("helper")}</span>
          {call && (
            <span className="step-title ellipsis">
              <Exact text={call.title} />
            </span>
          )}
          <span className="step-facts">
            {steps > 0 && <span>{t("helper-steps", { count: steps })}</span>}
            {state && <span className={tone}>{state}</span>}
            {call && call.duration_ms !== null && <span>{wordDuration(t, call.duration_ms)}</span>}
          </span>
        </>
      }
    >
      {call && (
        <Tail
          className="request prose"
          live={false}
          text={argumentOf(call, "task") ?? call.title}
        />
      )}
      <div className="helper-work">
        {helped.map((step) => (
          <Work key={step.id} bot={bot} item={step} pending={live && step === helped.at(-1)} />
        ))}
      </div>
      {call?.state === "failed" && <Tail className="prose" live={false} text={call.text} />}
    </Step>
  );
}

function Work({ bot, item, pending }: { bot: BotId; item: Item; pending: boolean }) {
  switch (item.kind) {
    case "thinking":
      return <Thinking item={item} />;
    case "tool-call":
      return <ToolLine bot={bot} item={item} asking={false} />;
    case "notice":
      return <NoticeLine item={item} pending={pending} />;
    case "assistant-text":
      return (
        item.text.trim() !== "" && (
          <div className="helper-words">
            <Clipped item={item} limit={CHARACTERS}>
              {(shown) => <Markdown text={shown} />}
            </Clipped>
          </div>
        )
      );
    default:
      return null;
  }
}
