import { Refusal } from "../engine/failure";
import { asText } from "../files/kinds";

/** The engine's limit. A much larger message would close the socket before it could be refused. */
const MEGABYTES = 8;

export async function templateText(file: File): Promise<string> {
  if (file.size > MEGABYTES * 1e6)
    throw new Refusal({ code: "template-too-large", megabytes: MEGABYTES });
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refusal({ code: "unreadable", name: file.name });
  });
  const text = asText(bytes, false);
  if (text === null) throw new Refusal({ code: "not-a-template", detail: "" });
  return text;
}
