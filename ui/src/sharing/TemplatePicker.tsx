import { useRef } from "react";
import { openDialog } from "../app/navigation";
import { useWords } from "../i18n/useWords";

export function TemplatePicker() {
  const t = useWords();
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button
        type="button"
        className="button quiet leading"
        onClick={() => picker.current?.click()}
      >
        {t("choose-template")}
      </button>
      <input
        ref={picker}
        type="file"
        accept=".json"
        hidden
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) openDialog({ name: "import-template", file });
          target.value = "";
        }}
      />
    </>
  );
}
