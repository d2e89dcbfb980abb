import {
  AppWindow,
  BookMarked,
  BookOpenText,
  BookPlus,
  Bot,
  Brain,
  CalendarClock,
  CalendarPlus,
  CalendarX2,
  Camera,
  Command,
  Eraser,
  EyeOff,
  FilePen,
  FilePlus,
  FileText,
  Globe,
  Hand,
  History,
  IdCard,
  Keyboard,
  Laptop,
  type LucideIcon,
  Mouse,
  MousePointer2,
  MousePointerClick,
  Move,
  Plug,
  Search,
  Send,
  Settings,
  SquareTerminal,
  Wrench,
  Zap,
} from "lucide-react";
import { wordComputer } from "../computers/names";
import { Exact } from "../design/Exact";
import { type Words, wordDuration } from "../i18n/catalogue";
import { useWords } from "../i18n/useWords";
import { forbids, wordRuling } from "../permissions/words";
import type { BotId, ToolCall } from "../protocol";
import { RoutineCard } from "../routines/RoutineCard";
import { Diff } from "./Diff";
import { Downloads } from "./Files";
import { argumentOf } from "./folds";
import { isFenced, isOnAServer, isOnTheWeb, isOutside, unfenced } from "./outside";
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
  ["list_routines", CalendarClock],
  ["create_routine", CalendarPlus],
  ["update_routine", CalendarClock],
  ["delete_routine", CalendarX2],
  ["run_routine_now", Zap],
  ["list_bots", Bot],
  ["create_bot", Bot],
  ["update_bot", Bot],
  ["message_bot", Send],
  ["list_computers", Laptop],
  ["update_settings", Settings],
  ["load_tools", Wrench],
  ["find_tools", Wrench],
  ["remember", Brain],
  ["forget", Eraser],
  ["search_history", History],
  ["use_skill", BookMarked],
  ["save_skill", BookPlus],
  ["web_fetch", Globe],
  ["web_search", Search],
  ["browser_open", AppWindow],
  ["browser_read", BookOpenText],
  ["browser_act", MousePointerClick],
  ["browser_screenshot", Camera],
  ["browser_profiles", IdCard],
  ["request_takeover", Hand],
  ["computer_use_screenshot", Camera],
  ["computer_use_click", MousePointerClick],
  ["computer_use_mouse_move", MousePointer2],
  ["computer_use_drag", Move],
  ["computer_use_scroll", Mouse],
  ["computer_use_typing", Keyboard],
  ["computer_use_press_key", Command],
]);

export function wordTool(t: Words, tool: string): string {
  return icons.has(tool) ? t(`tool-${tool}`) : tool;
}

/** A tool with many actions is named by the one that it takes. */
function headOf(t: Words, call: ToolCall): { verb: string; title: string } {
  const { tool, title } = call;
  if (isOnAServer(tool)) return { verb: t("use-server"), title: title || tool };
  // Its request, just below, gives the reason.
  if (tool === "request_takeover") return { verb: wordTool(t, tool), title: "" };
  const action = tool.startsWith("browser_") && argumentOf(call, "action");
  const verb = action && t("browser-action", { action });
  if (!verb) return { verb: wordTool(t, tool), title };
  return { verb, title: tool === "browser_act" ? title.replace(action, "").trim() : title };
}

interface Props {
  bot: BotId;
  item: ItemOf<"tool-call">;
  asking: boolean;
}

export function ToolLine({ bot, item, asking }: Props) {
  const t = useWords();
  const Icon = isOnAServer(item.tool) ? Plug : icons.get(item.tool);
  const { state, tone } = outcome(t, item, asking);
  const { verb, title } = headOf(t, item);
  const busy = (item.state === "running" && tone !== "asking") || item.recording !== null;
  // These name a routine, a bot or a page, where the others give a command or a path.
  const Title = item.computer === null || isOnTheWeb(item.tool) ? "span" : "code";
  return (
    <>
      <Step
        item={item.id}
        note={<Notes call={item} />}
        line={
          <>
            {busy ? <span className="spinner" /> : Icon ? <Icon /> : <Wrench />}
            <span className="step-verb ellipsis">{verb}</span>
            {title !== "" && (
              <Title className="step-title ellipsis">
                <Exact text={title} />
              </Title>
            )}
            <span className="step-facts">
              {item.computer !== null && (
                <span className={item.computer === "bot" ? "usual" : undefined}>
                  {wordComputer(t, item.computer)}
                </span>
              )}
              <span className={tone}>{state}</span>
              {item.duration_ms !== null && (item.computer !== null || isOutside(item.tool)) && (
                <span>{wordDuration(t, item.duration_ms)}</span>
              )}
            </span>
          </>
        }
      >
        <Result item={item} />
      </Step>
      {item.detail?.type === "routine" && <RoutineCard id={item.detail.routine} />}
      {item.detail?.type === "downloads" && <Downloads bot={bot} files={item.detail.files} />}
    </>
  );
}

/** Why it went ahead unasked or not at all, and what undo makes of it. */
function Notes({ call: { ruling, no_undo, recording } }: { call: ToolCall }) {
  const t = useWords();
  // Reading needs no excuse, and the person's own answer has a line of its own.
  const notable = ruling && !["only-reads", "person", "denied"].includes(ruling.type);
  if (!notable && !no_undo && !recording) return null;
  return (
    <p className="step-notes">
      {notable && <Exact text={wordRuling(t, ruling)} />}
      {no_undo && <span className="no-undo">{t("no-undo")}</span>}
      {recording && (
        // It changes too often to be read out.
        <span className="recording" aria-live="off">
          <progress
            aria-label={t("recording")}
            value={recording.files}
            max={Math.max(recording.of, 1)}
          />
          {t("recording-progress", recording)}
        </span>
      )}
    </p>
  );
}

function Result({ item }: { item: ItemOf<"tool-call"> }) {
  const t = useWords();
  if (item.detail?.type === "screenshot" && !item.detail.kept) {
    return (
      <p className="output prose unkept">
        <EyeOff />
        {t("screenshot-not-saved")}
      </p>
    );
  }
  if (item.detail?.type === "picture" || item.detail?.type === "screenshot") {
    const note = (words: string) => <p className="output prose">{words}</p>;
    return (
      <Picture
        item={item.id}
        alt={item.detail.type === "picture" ? item.title : t("screenshot")}
        loading={note(t("loading"))}
        fallback={note(t("picture-failed"))}
      />
    );
  }
  if (item.detail?.type === "change" && item.detail.diff) return <Diff diff={item.detail.diff} />;
  const unfinished = item.state === "running" || item.state === "queued";
  const text = isFenced(item.tool) ? unfenced(item.text) : item.text;
  const nothing = unfinished ? t("no-output-yet") : t("no-output");
  return (
    <>
      <Tail className="request" live={false} text={request(item)} />
      <Tail live={unfinished} text={text.trimEnd() || nothing} />
    </>
  );
}

/** What the model asked for, in full: the line above holds only its start. */
function request(call: ToolCall): string {
  const command = argumentOf(call, "command");
  return command === null ? call.arguments : `$ ${command}`;
}

export function outcome(
  t: Words,
  call: ToolCall,
  asking: boolean,
): { state: string; tone?: string } {
  const { state, detail, ruling, recording } = call;
  if (call.tool === "request_takeover" && state === "running")
    return { state: t("awaiting-you"), tone: "asking" };
  if (asking) return { state: t("awaiting-permission"), tone: "asking" };
  if (recording) return { state: t("recording") };
  if (ruling && forbids(ruling)) return { state: t("not-allowed"), tone: "failed" };
  // Declining is no failure to the person who did it.
  if (call.tool === "request_takeover" && state === "failed") return { state: t("call-stopped") };
  const ended = state === "done" || state === "failed";
  if (ended && detail?.type === "command") {
    const status = detail.exit_status;
    if (status) return { state: t("exit-status", { status: String(status) }), tone: "failed" };
    if (status === null && state === "done") return { state: t("in-background") };
  }
  return { state: t(`call-${state}`), tone: state === "failed" ? "failed" : undefined };
}
