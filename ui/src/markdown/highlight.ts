export interface Order {
  code: string;
  language: string;
}

/** Runs of text, each with its class. */
export type Coloured = [text: string, kind: string][];

/** A grammar can take for ever on odd input. */
const GIVE_UP_MS = 10_000;
const IDLE_MS = 15_000;
const CHARACTERS_PER_REST_MS = 200;

let worker: Worker | null = null;
let deadline: ReturnType<typeof setTimeout> | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** Colours code in a worker, which is loaded on first use and ends when idle. Null leaves it plain. */
export function highlight(order: Order, wanted: () => boolean): Promise<Coloured | null> {
  const answer = queue.then(() => (wanted() ? ask(order) : null));
  // A long block that is still growing would otherwise keep a core busy.
  const restMs = order.code.length / CHARACTERS_PER_REST_MS;
  queue = answer.then((runs) => runs && new Promise((rested) => setTimeout(rested, restMs)));
  return answer;
}

function ask(order: Order): Promise<Coloured | null> {
  return new Promise((resolve) => {
    const end = () => {
      worker?.terminate();
      worker = null;
      resolve(null);
    };
    const endIn = (ms: number) => {
      clearTimeout(deadline);
      deadline = setTimeout(end, ms);
    };
    worker ??= new Worker(new URL("./highlighter.ts", import.meta.url));
    worker.onerror = end;
    worker.onmessage = ({ data }: MessageEvent<Coloured | null>) => {
      endIn(IDLE_MS);
      resolve(data);
    };
    endIn(GIVE_UP_MS);
    worker.postMessage(order);
  });
}
