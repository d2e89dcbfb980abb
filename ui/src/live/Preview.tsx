import type { ReactNode } from "react";
import { useNavigation } from "../app/navigation";
import type { BotId, Surface } from "../protocol";
import { siteOf } from "./address";
import { useLarge } from "./control";
import { useFeed } from "./useFeed";

const REST_MS = 250;
const WIDEST = 384;

export function Preview(props: { bot: BotId; surface: Surface; title: ReactNode }) {
  const enlarged = useLarge((large) => large !== null);
  const covered = useNavigation((state) => state.dialog !== null);
  const { canvas, page } = useFeed(props.bot, props.surface, {
    wanted: !enlarged && !covered,
    restMs: REST_MS,
    widest: WIDEST,
  });
  const tab = page.tabs.find(({ current }) => current);
  const site = siteOf(tab?.url ?? "");
  return (
    <>
      <canvas ref={canvas} className="dock-picture" />
      <span className="dock-text">
        {props.title}
        {site && tab?.title && <bdi className="ellipsis">{tab.title}</bdi>}
        {site && <span className="hint ellipsis">{site}</span>}
      </span>
    </>
  );
}
