const TOKEN_KEY = "anybot.token";

let unspentCode: string | null = null;

/** Moves a one-time code out of the address, so that it stays out of the history. */
export function takeCodeFromAddress(): boolean {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (code === null) return false;
  unspentCode = code;
  history.replaceState(null, "", location.pathname);
  return true;
}

/** A token that the engine accepts, or null when signed out. Throws when the engine is down. */
export async function signIn(): Promise<string | null> {
  if (unspentCode !== null) {
    const response = await ask("/api/session", {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ code: unspentCode }),
    });
    unspentCode = null;
    if (response) {
      const { token }: { token: string } = await response.json();
      localStorage.setItem(TOKEN_KEY, token);
      return token;
    }
  }
  const token = storedToken();
  const headers = { authorization: authorization() };
  return token !== null && (await ask("/api/session", { headers })) ? token : null;
}

export function storedToken(): string | null {
  return localStorage.getItem(TOKEN_KEY);
}

export function authorization(): string {
  return `Bearer ${storedToken()}`;
}

/** Null means that the engine answered and refused the credentials. */
async function ask(path: string, request: RequestInit): Promise<Response | null> {
  const response = await fetch(path, { ...request, cache: "no-store" });
  if (response.status === 401) return null;
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response;
}
