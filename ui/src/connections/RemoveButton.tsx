import { Trash2 } from "lucide-react";
import { useWords } from "../i18n/useWords";

export function RemoveButton({ onClick }: { onClick(): void }) {
  const t = useWords();
  return (
    <button type="button" className="button pill quiet danger" onClick={onClick}>
      <Trash2 />
      {t("remove")}
    </button>
  );
}
