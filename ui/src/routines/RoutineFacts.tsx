import type { ReactNode } from "react";
import { wordComputer } from "../computers/names";
import { Exact } from "../design/Exact";
import { scrollable } from "../design/scrollable";
import { useFormats, useWords } from "../i18n/useWords";
import type { RoutineSettings } from "../protocol";
import { Exhibit } from "../requests/Exhibit";
import { Times } from "./parts";

interface Props {
  settings: RoutineSettings;
  next?: number[];
  /** Someone else wrote it, so nothing in its task may stay out of sight. */
  foreign?: boolean;
}

export function RoutineFacts({ settings, next = [], foreign }: Props) {
  const t = useWords();
  const formats = useFormats();
  const { prompt, trigger, check, cap } = settings;
  const caps = [
    cap.tokens !== null && t("token-count", { count: cap.tokens }),
    cap.dollars !== null && formats.dollars(cap.dollars),
  ].filter(Boolean);
  const code = (text: string) => (
    <code>
      <Exact text={text} block />
    </code>
  );
  const facts: [string, ReactNode][] = [
    [
      t("routine-prompt"),
      foreign ? (
        <Exhibit key="prompt" text={prompt} block />
      ) : (
        <p key="prompt" className="prompt" {...scrollable}>
          {prompt}
        </p>
      ),
    ],
    [trigger ? t("next-looks") : t("next-runs"), next.length > 0 && <Times times={next} />],
    [t("watch-command"), trigger?.type === "watch" && code(trigger.command)],
    [t("page-address"), trigger?.type === "page" && code(trigger.url)],
    [t("page-selector"), trigger?.type === "page" && trigger.selector && code(trigger.selector)],
    [t("folder-computer"), trigger?.type === "folder" && wordComputer(t, trigger.computer)],
    [
      t("webhook-events"),
      trigger?.type === "webhook" && (trigger.events.join(", ") || t("all-events")),
    ],
    [t("routine-check"), check && code(check)],
    [t("run-cap"), caps.join(" · ")],
  ];
  return (
    <dl className="setting-group facts routine-facts">
      {facts
        .filter(([, value]) => value)
        .flatMap(([name, value]) => [
          <dt key={name}>{name}</dt>,
          <dd key={`${name}:`}>{value}</dd>,
        ])}
    </dl>
  );
}
