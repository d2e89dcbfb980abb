import { useEffect, useId } from "react";
import { useNavigation } from "../app/navigation";
import { isForInputMethod } from "../composer/keys";
import { useModal } from "../design/useModal";
import { useEngine } from "../engine/store";
import { useLarge } from "../live/control";
import type { OpenAsk } from "../protocol";
import { Answers } from "./Answers";
import { Particulars } from "./Particulars";
import { Question } from "./Question";
import { inLine, postpone, useQueue } from "./queue";
import { usePause, useStrayKeys } from "./typing";
import { useWaiting } from "./useWaiting";
import "./requests.css";

/** Shows the open requests one at a time, over whatever else is open. */
export function RequestPopup() {
  const open = useWaiting();
  const online = useEngine((state) => state.link === "online");
  const below = useNavigation((state) => state.dialog?.name);
  const large = useLarge();
  const driving = useEngine((state) =>
    state.bots.some(({ id, status }) => id === large?.bot && status.taken_over === large.surface),
  );
  const queue = useQueue();
  const [request, ...behind] = inLine(open, queue);
  if (!request || !online || large?.taking) return null;
  // Unasked, it could catch a password in its box for a reason, which the model reads.
  if (driving && request.id !== queue.wanted) return null;
  return (
    <AtAPause
      // The modal that opened last is on top, so this opens again after any other.
      key={`${request.id} ${below} ${large !== null}`}
      request={request}
      behind={behind.length}
      onLater={() => postpone(open, request.id)}
    />
  );
}

interface Props {
  request: OpenAsk;
  behind: number;
  onLater(): void;
}

function AtAPause(props: Props) {
  return usePause() && <Popup {...props} />;
}

function Popup({ request: { id: request, bot, ask }, behind, onLater }: Props) {
  const id = useId();
  const passOn = useStrayKeys();
  const ref = useModal();
  useEffect(() => {
    // Left to Chromium, one Escape would also close a dialog below, and lose its form.
    function onKeyDown(event: KeyboardEvent) {
      if (event.key !== "Escape" || isForInputMethod(event)) return;
      event.preventDefault();
      onLater();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [onLater]);

  return (
    <dialog
      ref={ref}
      role="alertdialog"
      className="dialog confirm ask"
      aria-labelledby={id}
      aria-describedby={`${id}-particulars`}
      tabIndex={-1}
      onKeyDown={passOn}
      onClose={onLater}
    >
      <Question id={id} bot={bot} ask={ask} behind={behind} />
      <div id={`${id}-particulars`} className="particulars">
        <Particulars ask={ask} />
      </div>
      <Answers request={request} bot={bot} ask={ask} onLater={onLater} />
    </dialog>
  );
}
