import { ArrowUp } from "lucide-react";
import { openDialog } from "../app/navigation";
import { FailureNote } from "../design/FailureNote";
import { useEngine } from "../engine/store";
import { useAction } from "../engine/useAction";
import { useFormats, useWords } from "../i18n/useWords";
import { restart } from "./restart";
import "./update.css";

export function Version() {
  const build = useEngine((state) => state.build);
  const formats = useFormats();
  if (!build) return null;
  return (
    <span className="version ellipsis">
      {build.version} · {formats.stamp(build.built_ms)}
    </span>
  );
}

export function RestartToUpdate({ folded }: { folded: boolean }) {
  const t = useWords();
  const formats = useFormats();
  const update = useEngine((state) => state.update);
  const restarting = useEngine((state) => state.restarting);
  const { run, failure } = useAction();
  if (!update) return null;
  const label = restarting ? t("restarting") : t("restart-to-update");
  // The rail has no room to say what a click would interrupt, or why it failed.
  const act = () => (folded ? openDialog({ name: "settings" }) : run(restart));
  return (
    <div className="update-offer">
      <button
        type="button"
        title={folded ? label : t("restart-hint")}
        aria-disabled={restarting}
        onClick={() => restarting || act()}
      >
        <span className="update-mark">
          <ArrowUp />
        </span>
        <span className={folded ? "unseen" : "update-words"}>
          <span className="ellipsis">{label}</span>
          <span className="version ellipsis">
            {update.version} · {formats.stamp(update.built_ms)}
          </span>
        </span>
      </button>
      {!folded && <FailureNote failure={failure} />}
    </div>
  );
}
