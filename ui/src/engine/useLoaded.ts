import { useEffect, useState } from "react";
import { type Failure, failureOf } from "./failure";

/** Runs `load` whenever it changes, and gives what the latest one brought. */
export function useLoaded<Value>(load: () => Promise<Value>) {
  const [outcome, setOutcome] = useState<{ value?: Value; failure?: Failure }>({});
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setOutcome({ value }),
      (error) => wanted && setOutcome({ failure: failureOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [load]);
  return outcome;
}
