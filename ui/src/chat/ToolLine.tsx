import {
  FilePen,
  FilePlus,
  FileText,
  type LucideIcon,
  Search,
  SquareTerminal,
  Wrench,
} from "lucide-react";
import { type Words, wordDuration } from "../i18n/catalogue";
import { useWords } from "../i18n/useWords";
import type { ToolCall } from "../protocol";
import { Diff } from "./Diff";
import { Picture } from "./Picture";
import type { ItemOf } from "./rows";
import { Step } from "./Step";
import { Tail } from "./Tail";

const icons = new Map<string, LucideIcon>([
  ["shell", SquareTerminal],
  ["read_terminal", SquareTerminal],
  ["read_file", FileText],
  ["write_file", FilePlus],
  ["edit_file", FilePen],
  ["search", Search],
]);

export function ToolLine({ item }: { item: ItemOf<"tool-call"> }) {
  const t = useWords();
  const Icon = icons.get(item.tool);
  const { state, failed } = outcome(t, item);
  return (
    <Step
      item={item.id}
      line={
        <>
          {item.state === "running" ? <span className="spinner" /> : Icon ? <Icon /> : <Wrench />}
          <span className="step-verb ellipsis">{Icon ? t(`tool-${item.tool}`) : item.tool}</span>
          <code className="ellipsis">{item.title}</code>
          <span className="step-facts">
            {item.computer !== null && (
              <span className={item.computer === "bot" ? "usual" : undefined}>
                {wordComputer(t, item.computer)}
              </span>
            )}
            <span className={failed ? "failed" : undefined}>{state}</span>
            {item.duration_ms !== null && <span>{wordDuration(t, item.duration_ms)}</span>}
          </span>
        </>
      }
    >
      <Result item={item} />
    </Step>
  );
}

function Result({ item }: { item: ItemOf<"tool-call"> }) {
  const t = useWords();
  if (item.detail?.type === "picture") {
    const note = (words: string) => <p className="output prose">{words}</p>;
    return (
      <Picture
        item={item.id}
        alt={item.title}
        loading={note(t("loading"))}
        fallback={note(t("picture-failed"))}
      />
    );
  }
  if (item.detail?.type === "change" && item.detail.diff) return <Diff diff={item.detail.diff} />;
  const unfinished = item.state === "running" || item.state === "queued";
  const nothing = unfinished ? t("no-output-yet") : t("no-output");
  return (
    <>
      <Tail className="request" live={false} text={request(item)} />
      <Tail live={unfinished} text={item.text.trimEnd() || nothing} />
    </>
  );
}

/** What the model asked for, in full: the line above holds only its start. */
function request(call: ToolCall): string {
  try {
    const parsed: { command?: unknown } = JSON.parse(call.arguments);
    return typeof parsed.command === "string" ? `$ ${parsed.command}` : call.arguments;
  } catch {
    return call.arguments;
  }
}

function outcome(t: Words, { state, detail }: ToolCall): { state: string; failed: boolean } {
  const ended = state === "done" || state === "failed";
  if (ended && detail?.type === "command") {
    const status = detail.exit_status;
    if (status) return { state: t("exit-status", { status: String(status) }), failed: true };
    if (status === null && state === "done") return { state: t("in-background"), failed: false };
  }
  return { state: t(`call-${state}`), failed: state === "failed" };
}

function wordComputer(t: Words, computer: string): string {
  return computer === "bot" || computer === "host" ? t(`computer-${computer}`) : computer;
}
