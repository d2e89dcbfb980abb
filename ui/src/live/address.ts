const HAS_SCHEME = /^[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$))/i;
const NEARBY = /^(localhost|\d+(\.\d+){3}|\[[\da-f:]+\])(:\d+)?([/?#]|$)/i;
const SITE = /^([\p{L}\p{M}\d_-]+[.。])+([\p{L}\p{M}]{2,}|xn--[a-z\d-]+)\.?(:\d+)?([/?#]|$)/iu;

function webAddress(text: string): URL | null {
  const url = URL.canParse(text) ? new URL(text) : null;
  return url?.protocol === "http:" || url?.protocol === "https:" ? url : null;
}

/**
 * What is typed in the address bar, as an `http` or `https` address. With no scheme it must look
 * like a site, or a password typed there by mistake would go to a name server.
 */
export function addressFrom(typed: string): string | null {
  const text = typed.trim();
  if (HAS_SCHEME.test(text)) return webAddress(text)?.href ?? null;
  const scheme = NEARBY.test(text) ? "http" : SITE.test(text) && "https";
  return (scheme && webAddress(`${scheme}://${text}`)?.href) || null;
}

/** The part of an address that says whose page it is. Look-alike letters show as Punycode. */
export function siteOf(address: string): string {
  return webAddress(address)?.host ?? "";
}
