import { Fragment } from "react";
import { Exact } from "../design/Exact";
import { useWords } from "../i18n/useWords";
import type { Subject } from "../protocol";
import { ONE_LINE } from "./arguments";
import { Exhibit } from "./Exhibit";

/** The tool and its arguments go by the server's own names, which are not translated. */
export function ServerCall({ tool, arguments: given }: Subject & { type: "server-tool" }) {
  const t = useWords();
  return (
    <>
      <Exhibit text={tool} />
      {given.length === 0 && <p className="hint">{t("no-arguments")}</p>}
      <dl className="facts app-arguments server-arguments">
        {given.map(([name, value]) => (
          <Fragment key={name}>
            <dt>
              <Exact text={name} />
            </dt>
            <dd>
              {ONE_LINE.test(value) ? (
                <Exact text={value || '""'} />
              ) : (
                <Exhibit text={value} block />
              )}
            </dd>
          </Fragment>
        ))}
      </dl>
    </>
  );
}
