export function numberOrNull(typed: string): number | null {
  return typed.trim() === "" ? null : Number(typed);
}
