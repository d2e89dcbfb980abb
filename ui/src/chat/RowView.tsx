import { memo, type ReactNode } from "react";
import { shallow } from "zustand/shallow";
import { useFormats } from "../i18n/useWords";
import type { BotId } from "../protocol";
import { RequestCard } from "../requests/RequestCard";
import { ChangesCard } from "../undo/ChangesCard";
import { BotToBot } from "./BotToBot";
import { WrittenFiles } from "./Files";
import { HelperLine } from "./HelperLine";
import { BotMessage, OwnMessage } from "./Messages";
import { NoticeLine } from "./NoticeLine";
import { QuietRuns } from "./RunLines";
import type { Row } from "./rows";
import { Thinking } from "./Thinking";
import { ToolLine } from "./ToolLine";

type Props = Row & { bot: BotId; found: boolean; offers: ReactNode };

/** Memoised, so that a streaming reply redraws no other row. */
export const RowView = memo((row: Props) => {
  const { item, dated, turnsAround, found } = row;
  const formats = useFormats();
  return (
    <div className="row" data-item={item.id} data-turns={turnsAround} data-found={found}>
      {dated && (
        <p className="dateline">
          <strong>{formats.day(item.at_ms)}</strong> {formats.time(item.at_ms)}
        </p>
      )}
      <Content {...row} />
      {row.written && <WrittenFiles bot={row.bot} calls={row.written} />}
    </div>
  );
}, isSame);

/** A row's lists are made afresh each time, from items that are not. */
function isSame(before: Props, now: Props): boolean {
  const keys = Object.keys({ ...before, ...now }) as (keyof Props)[];
  return keys.every((key) =>
    Array.isArray(now[key]) ? shallow(before[key], now[key]) : before[key] === now[key],
  );
}

function Content(row: Props) {
  const { item } = row;
  if (row.quiet) return <QuietRuns ends={row.quiet} unfolded={row.unfolded ?? false} />;
  if (row.helped) return <HelperLine {...row} />;
  switch (item.kind) {
    case "user":
      return <OwnMessage {...row} item={item} />;
    case "assistant-text":
      return <BotMessage {...row} item={item} />;
    case "thinking":
      return <Thinking item={item} />;
    case "tool-call":
      return <ToolLine bot={row.bot} item={item} asking={row.asking} />;
    case "notice":
      return <NoticeLine item={item} pending={row.live && row.latest} />;
    case "send-message":
      return <BotToBot {...row} item={item} />;
    case "request":
      return <RequestCard bot={row.bot} item={item} />;
    case "changes":
      return <ChangesCard bot={row.bot} item={item} atEnd={row.atEnd} />;
  }
}
