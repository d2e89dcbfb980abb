// What `world.rs` can call. It joins these files into one script, without their imports.
import { aim, intoFrame, outOfFrame, scrollArea, scrolled } from "./aim.js";
import { choose, fileInput, focus, startTyping, takesMany } from "./fields.js";
import { byRef, learn, takeSuspects } from "./known.js";
import { outline } from "./outline.js";
import { drawn, quiet } from "./quiet.js";
import { guard, isSecret, mask, unmask } from "./secrets.js";
import { called, sending } from "./sending.js";
import { elementAt, focused } from "./tree.js";

export const calls = {
  aim,
  byRef,
  called,
  choose,
  drawn,
  elementAt,
  fileInput,
  focus,
  focused,
  guard,
  intoFrame,
  isSecret,
  learn,
  mask,
  outOfFrame,
  outline,
  quiet,
  scrollArea,
  scrolled,
  sending,
  startTyping,
  takeSuspects,
  takesMany,
  unmask,
  address: () => location.href,
  isShown: (/** @type {Document} */ known) => known === document,
  root: () => document.documentElement,
};
