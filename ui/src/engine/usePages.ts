import { useEffect, useState } from "react";
import { type Failure, failureOf } from "./failure";

/**
 * Loads a list page by page, until it has more than `wanted` entries or a page is empty.
 * The one extra tells whether there is more to ask for.
 */
export function usePages<Entry>(pageAfter: (last?: Entry) => Promise<Entry[]>, wanted: number) {
  const [{ entries, ended }, setList] = useState({ entries: [] as Entry[], ended: false });
  const [failure, setFailure] = useState<Failure | null>(null);
  const loading = !ended && !failure && entries.length <= wanted;
  useEffect(() => {
    if (!loading) return;
    let current = true;
    pageAfter(entries.at(-1)).then(
      (page) => current && setList({ entries: [...entries, ...page], ended: page.length === 0 }),
      (error) => current && setFailure(failureOf(error)),
    );
    return () => {
      current = false;
    };
  }, [pageAfter, entries, loading]);
  return { entries, ended, failure, retry: () => setFailure(null) };
}
