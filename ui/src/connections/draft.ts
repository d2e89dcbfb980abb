import type { Server, ServerTarget, ServerValue, Transport } from "../protocol";

export interface ValueRow {
  key: number;
  name: string;
  value: string;
  /** The engine holds a value under this name, which it never gives back. */
  saved: boolean;
}

/** A server as it is being typed. */
export type ServerDraft = ReturnType<typeof draftOf>;

export function draftOf(transport: Transport, server?: Pick<Server, "name" | "value_names">) {
  const rows = (server?.value_names ?? []).map(
    (name, key): ValueRow => ({ key, name, value: "", saved: true }),
  );
  const blank = { place: "", cwd: "", clientId: "", clientSecret: "" };
  return { ...blank, transport, name: server?.name ?? "", rows };
}

export function targetOf(draft: ServerDraft): ServerTarget {
  const given = (typed: string) => typed.trim() || null;
  const place = draft.place.trim();
  if (draft.transport === "stdio") return { type: "stdio", line: place, cwd: given(draft.cwd) };
  const client = { client_id: given(draft.clientId), client_secret: given(draft.clientSecret) };
  return { type: "http", url: place, ...client };
}

/** A saved value that was left empty stays as it is, and a row that was never filled in is dropped. */
export function valuesOf(rows: ValueRow[]): ServerValue[] {
  return rows
    .map(({ name, value, saved }) => ({
      name: name.trim(),
      value: saved ? value.trim() || null : value.trim(),
    }))
    .filter(({ name, value }) => name || value);
}
