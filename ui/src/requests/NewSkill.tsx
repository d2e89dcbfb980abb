import { TriangleAlert } from "lucide-react";
import { useWords } from "../i18n/useWords";
import { AppArguments } from "./AppArguments";
import { Exhibit } from "./Exhibit";

/** A skill that a bot wrote. Its instructions get the card's whole width. */
export function NewSkill({ given }: { given: [string, string][] }) {
  const t = useWords();
  const { instructions = "", replace } = Object.fromEntries(given);
  return (
    <>
      {replace === "true" && (
        <div className="note warning">
          <TriangleAlert />
          <p>{t("skill-replaces")}</p>
        </div>
      )}
      <AppArguments
        given={given.filter(([name]) => name !== "instructions" && name !== "replace")}
      />
      <div className="new-skill">
        <Exhibit text={instructions} block />
      </div>
      <p className="hint">{t("why-save-skill")}</p>
    </>
  );
}
