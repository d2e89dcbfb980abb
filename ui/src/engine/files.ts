import type { BotId, ItemId, Problem } from "../protocol";
import { Refusal } from "./failure";
import { authorization } from "./session";

const filesOf = (bot: BotId, query: Record<string, string>) =>
  `/api/bots/${bot}/files?${new URLSearchParams(query)}`;

export async function fetchPicture(item: ItemId, position: number): Promise<Blob> {
  return (await get(`/api/pictures/${item}?position=${position}`)).blob();
}

/** The start of a file in a bot's folder, and the size of the whole. */
export async function readFile(bot: BotId, path: string, limit: number) {
  const response = await get(filesOf(bot, { path }));
  const reader = response.body?.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for (let length = 0; reader && length < limit; ) {
    const { value } = await reader.read();
    if (!value) break;
    chunks.push(value);
    length += value.length;
  }
  await reader?.cancel();
  return {
    start: new Blob(chunks).slice(0, limit),
    bytes: Number(response.headers.get("content-length")),
  };
}

/** Copies a file to a bot's computer and gives its path there. Unlike fetch, this tells progress. */
export function upload(bot: BotId, file: File, onProgress: (part: number) => void) {
  return new Promise<string>((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", filesOf(bot, { name: file.name }));
    request.setRequestHeader("authorization", authorization());
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(total ? loaded / total : 1);
    request.onloadend = () =>
      request.status === 200
        ? resolve(request.response.path)
        : reject(refusal(request.response, request.status));
    request.send(file);
  });
}

async function get(address: string): Promise<Response> {
  const response = await fetch(address, { headers: { authorization: authorization() } }).catch(() =>
    Promise.reject(new Refusal({ code: "offline" })),
  );
  if (response.ok) return response;
  throw refusal(await response.json().catch(() => null), response.status);
}

function refusal(problem: Problem | null, status: number): Refusal {
  if (status === 0) return new Refusal({ code: "offline" });
  return new Refusal(problem ?? { code: "bad-request", detail: `HTTP ${status}` });
}
