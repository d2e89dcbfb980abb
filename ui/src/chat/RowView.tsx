import { memo, type ReactNode } from "react";
import { shallow } from "zustand/shallow";
import { useFormats } from "../i18n/useWords";
import type { BotId } from "../protocol";
import { ChangedFiles } from "./Files";
import { BotMessage, OwnMessage } from "./Messages";
import { NoticeLine } from "./NoticeLine";
import type { Row } from "./rows";
import { Thinking } from "./Thinking";
import { ToolLine } from "./ToolLine";

type Props = Row & { bot: BotId; found: boolean; offers: ReactNode };

/** Memoised, so that a streaming reply redraws no other row. */
export const RowView = memo(
  (row: Props) => {
    const { bot, item, dated, turnsAround, found, files } = row;
    const formats = useFormats();
    return (
      <div className="row" data-item={item.id} data-turns={turnsAround} data-found={found}>
        {dated && (
          <p className="dateline">
            <strong>{formats.day(item.at_ms)}</strong> {formats.time(item.at_ms)}
          </p>
        )}
        <Content {...row} />
        {item.kind !== "assistant-text" && <ChangedFiles bot={bot} files={files} />}
      </div>
    );
  },
  // A finished turn's files change only by growing, as its earlier pages load.
  (before, now) =>
    shallow({ ...before, files: before.files.length }, { ...now, files: now.files.length }),
);

function Content(row: Props) {
  const { item } = row;
  switch (item.kind) {
    case "user":
      return <OwnMessage {...row} item={item} />;
    case "assistant-text":
      return <BotMessage {...row} item={item} />;
    case "thinking":
      return <Thinking item={item} />;
    case "tool-call":
      return <ToolLine item={item} />;
    case "notice":
      return <NoticeLine {...row} item={item} />;
  }
}
