import { Hand } from "lucide-react";
import { FailureNote } from "../design/FailureNote";
import { call } from "../engine/client";
import { useEngine } from "../engine/store";
import { useAction } from "../engine/useAction";
import { useWords } from "../i18n/useWords";
import { enlarge, handBack, takeOver } from "../live/control";
import type { BotId, ItemId, Surface } from "../protocol";
import { useGuard } from "./useGuard";

export interface Answering {
  request: ItemId;
  bot: BotId;
  onAnswered?(): void;
  onLater?(): void;
}

/** The answers to a request to take over. It grants nothing, so there is no "always". */
export function StepIn(props: Answering & { surface: Surface }) {
  const { request, bot, surface, onAnswered, onLater } = props;
  const t = useWords();
  const mine = useEngine(
    (state) => state.bots.find(({ id }) => id === bot)?.status.taken_over === surface,
  );
  const { ready, guard } = useGuard();
  const { run, busy, failure } = useAction();
  const inert = !ready || busy;
  const button = (className: string, act: () => unknown) => ({
    className,
    "aria-disabled": inert,
    onClick: () => inert || act(),
  });
  const decline = () =>
    run(() =>
      call("answer-request", { request, answer: { type: "deny", reason: "" } }).then(onAnswered),
    );
  const finish = () => run(() => handBack(bot).then(onAnswered));

  return (
    <div className="answers" {...guard}>
      <FailureNote failure={failure?.code === "request-closed" ? null : failure} />
      <div className="answer-row">
        <button type="button" {...button("button", mine ? () => enlarge(bot, surface) : decline)}>
          {mine ? t("return-to-it") : t("decline")}
        </button>
        <button
          type="button"
          {...button("button primary", mine ? finish : () => takeOver(bot, surface))}
        >
          {!mine && <Hand />}
          {mine ? t("hand-back") : t("take-over")}
        </button>
      </div>
      <div className="answer-links">
        {onLater && (
          <button type="button" {...button("text-button later", onLater)}>
            {t("decide-later")}
          </button>
        )}
      </div>
    </div>
  );
}
