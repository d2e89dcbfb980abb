const HAS_SCHEME = /^[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$))/i;
const NEARBY = /^(localhost|\d+(\.\d+){3}|\[[\da-f:]+\])(?:[:/?#]|$)/i;

function webAddress(text: string): URL | null {
  const url = URL.canParse(text) ? new URL(text) : null;
  return url?.protocol === "http:" || url?.protocol === "https:" ? url : null;
}

/** What is typed in the address bar, as an `http` or `https` address. */
export function addressFrom(typed: string): string | null {
  const text = typed.trim();
  if (HAS_SCHEME.test(text)) return webAddress(text)?.href ?? null;
  if (/^[^/?#]*[\s@]/.test(text)) return null;
  return webAddress(`${NEARBY.test(text) ? "http" : "https"}://${text}`)?.href ?? null;
}

/** The part of an address that says whose page it is. Look-alike letters show as Punycode. */
export function siteOf(address: string): string {
  return webAddress(address)?.host ?? "";
}
