import { useRef, useState } from "react";
import { call } from "../engine/client";
import type { Model, Provider, ProviderId } from "../protocol";

export type Attempts = ReturnType<typeof useAttempts>;

/** Tries providers until one answers. One that failed is dropped, with its key, for the next. */
export function useAttempts() {
  const failed = useRef<ProviderId | null>(null);
  /** A provider has been saved, and must pass its test before the first run moves on. */
  const [testing, setTesting] = useState(false);
  const [models, setModels] = useState<Model[]>([]);

  async function replace(next: ProviderId | null) {
    const provider = failed.current;
    failed.current = next;
    if (provider !== null && provider !== next) await call("remove-provider", { provider });
  }

  function accept() {
    failed.current = null;
    setTesting(false);
  }

  return {
    testing,
    models,
    async test(save: () => Promise<Provider>) {
      setTesting(true);
      const { id } = await save();
      await replace(id);
      setModels(await call("list-models", { provider: id }));
      accept();
    },
    accept,
    forget: () => replace(null),
  };
}
