import { Check, Copy, X } from "lucide-react";
import { useEffect, useState } from "react";
import { useWords } from "../i18n/useWords";

const FEEDBACK_MS = 1600;

export function CopyButton({ text }: { text: string }) {
  const t = useWords();
  const [state, setState] = useState<"ready" | "copied" | "refused">("ready");
  useEffect(() => {
    if (state === "ready") return;
    const timer = setTimeout(() => setState("ready"), FEEDBACK_MS);
    return () => clearTimeout(timer);
  }, [state]);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setState("copied");
    } catch {
      setState("refused");
    }
  }

  const { Icon, label } = {
    ready: { Icon: Copy, label: t("copy") },
    copied: { Icon: Check, label: t("copied") },
    refused: { Icon: X, label: t("copy-refused") },
  }[state];
  return (
    <button
      type="button"
      className="icon-button small"
      aria-label={label}
      title={label}
      onClick={copy}
    >
      <Icon />
    </button>
  );
}
