import { TriangleAlert } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { Exact } from "../design/Exact";
import { wordFailure } from "../i18n/catalogue";
import { useWords } from "../i18n/useWords";
import { siteOf } from "../live/address";
import { hostAndPort, isFakeIp, wordCoverage, wordRule } from "../permissions/words";
import type { Ask, Caution, Submission } from "../protocol";
import { AppArguments } from "./AppArguments";
import { Exhibit } from "./Exhibit";
import { NewSkill } from "./NewSkill";
import { ServerCall } from "./ServerCall";

/** All that the person needs in order to answer. Cautions lead, so a long command cannot hide one. */
export function Particulars({ ask }: { ask: Ask }) {
  const t = useWords();
  const { subject, cautions, always } = ask;
  return (
    <>
      {cautions.length > 0 && (
        <div className="note warning">
          <TriangleAlert />
          <div>
            {cautions.map((caution) => (
              <CautionText key={JSON.stringify(caution)} caution={caution} />
            ))}
          </div>
        </div>
      )}
      <Action subject={subject} />
      <dl className="facts">
        {subject.type === "command" && subject.cwd !== null && (
          <Fact name={t("runs-in")} paths={[subject.cwd]} />
        )}
        {subject.type === "command" && (
          <Fact name={t("may-change")} paths={subject.writes ?? []}>
            {subject.writes === null && <dd>{t("may-change-anything")}</dd>}
            {subject.writes?.length === 0 && <dd>{t("may-change-nothing")}</dd>}
          </Fact>
        )}
        {subject.type === "address" && subject.address !== subject.host && (
          <Fact name={t("leads-to")} paths={[subject.address]} />
        )}
        {always?.[0] && (
          <Fact name={t("always-keeps")}>
            {always.map((coverage) => (
              <dd key={JSON.stringify(coverage)}>
                <Exact text={wordCoverage(t, coverage)} />
              </dd>
            ))}
          </Fact>
        )}
      </dl>
    </>
  );
}

function CautionText({ caution }: { caution: Caution }) {
  const t = useWords();
  const rule = caution.type === "rule" ? wordRule(t, caution.rule) : "";
  const name = caution.type === "for-bot" ? caution.name : "";
  const problem = caution.type === "no-sandbox" ? caution.problem : null;
  return (
    <>
      <p>{t(`caution-${caution.type}`, { rule, name })}</p>
      {problem && <p className="fix">{wordFailure(t, problem)}</p>}
      {problem && "detail" in problem && <p className="fix">{problem.detail}</p>}
    </>
  );
}

function Action({ subject }: Pick<Ask, "subject">) {
  const t = useWords();
  switch (subject.type) {
    case "computer-tools":
      return <p>{t("why-computer-tools")}</p>;
    case "local-execution":
      return <p>{t("why-local-execution")}</p>;
    case "command":
      return <Exhibit text={subject.command} block />;
    case "change":
      return <Exhibit text={subject.path} diff={subject.diff} />;
    case "app":
      if (subject.tool === "save_skill") return <NewSkill given={subject.arguments} />;
      return <AppArguments given={subject.arguments} />;
    case "server-tool":
      return <ServerCall {...subject} />;
    case "site":
      return (
        <>
          <Exhibit text={subject.host} />
          <p>{t("why-site")}</p>
        </>
      );
    case "address":
      return (
        <>
          <Exhibit text={hostAndPort(subject)} />
          <p>{t("why-address")}</p>
          {isFakeIp(subject.address) && <p>{t("why-fake-ip")}</p>}
        </>
      );
    case "profile":
      return <p>{t("why-profile")}</p>;
    case "see-screen":
      return <p>{t("why-see-screen")}</p>;
    case "control-screen":
      return (
        <>
          <div className="note warning">
            <TriangleAlert />
            <p>{t("control-screen-warning")}</p>
          </div>
          <p>{t("why-control-screen")}</p>
        </>
      );
    case "read-browser":
      return <p>{t("why-read-browser")}</p>;
    case "submit":
      return <Submitted {...subject.submission} />;
    case "take-over":
      return (
        <>
          <blockquote className="reason" dir="auto">
            {subject.reason}
          </blockquote>
          <p className="hint">{t("typing-is-private", { surface: subject.surface })}</p>
        </>
      );
  }
}

function Submitted({ url, control, fields }: Submission) {
  const t = useWords();
  return (
    <>
      <dl className="facts">
        <dt>{t("submit-site")}</dt>
        <dd>
          <strong>{siteOf(url)}</strong>
          <span className="hint address">
            <Exact text={url} />
          </span>
        </dd>
        <dt>{t("submit-control")}</dt>
        <dd>
          <strong>
            <Exact text={control} />
          </strong>
        </dd>
      </dl>
      {fields.length > 0 && (
        <dl className="facts exhibit submitted">
          {fields.map(([label, value], index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a page may repeat a label
            <Fragment key={index}>
              <dt>
                <Exact text={label} />
              </dt>
              <dd>
                <Exact text={value} block />
              </dd>
            </Fragment>
          ))}
        </dl>
      )}
      <p className="hint">{t("why-submit")}</p>
    </>
  );
}

function Fact(props: { name: string; paths?: string[]; children?: ReactNode }) {
  return (
    <>
      <dt>{props.name}</dt>
      {props.paths?.map((path) => (
        <dd key={path}>
          <code>
            <Exact text={path} />
          </code>
        </dd>
      ))}
      {props.children}
    </>
  );
}
