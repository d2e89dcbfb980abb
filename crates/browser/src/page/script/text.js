// Whatever a page wrote leaves between these marks, and `markup.rs` makes it harmless.
const QUOTED = "\x01";
const PLAIN = "\x03";
const END = "\x02";
export const FRAME = "\x04";

const UNSEEN = /[^\P{Cc}\n\t]|[\u00ad\u200b\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;

/** @param {string} text */
const clean = (text) => text.replace(UNSEEN, "").toWellFormed();

/** @param {string} text @param {number} limit */
export const cut = (text, limit) => clean(text.length > limit ? `${text.slice(0, limit)}…` : text);

/** @param {string} text */
export const quoted = (text, limit = 300) => QUOTED + cut(text, limit) + END;

/** @param {string} text */
export const plain = (text) => PLAIN + clean(text) + END;

/** @param {string | null | undefined} text */
export const oneLine = (text) => (text ?? "").replace(/\s+/g, " ").trim();
