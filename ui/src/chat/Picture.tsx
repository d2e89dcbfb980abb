import { useEffect, useState } from "react";
import { fetchPicture } from "../engine/session";
import { useWords } from "../i18n/useWords";
import type { ItemId } from "../protocol";

/** An img element cannot send the token, so the picture is fetched and shown from memory. */
export function Picture({ item, title }: { item: ItemId; title: string }) {
  const t = useWords();
  const [source, setSource] = useState<string | null>(null);
  const [failed, setFailed] = useState(false);
  useEffect(() => {
    const address = fetchPicture(item).then(URL.createObjectURL);
    address.then(setSource, () => setFailed(true));
    return () => void address.then(URL.revokeObjectURL, () => {});
  }, [item]);

  if (failed) return <p className="output prose">{t("picture-failed")}</p>;
  if (!source) return <p className="output prose">{t("loading")}</p>;
  return <img src={source} alt={title} onError={() => setFailed(true)} />;
}
