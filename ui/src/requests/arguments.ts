export const ONE_LINE = /^.{0,120}$/;

/** A trigger becomes an argument for each of its fields, so that it does not read as JSON. */
export function spread([name, value]: [string, string]): [string, string][] {
  const fields = name === "trigger" ? fieldsOf(value) : [];
  if (fields.length === 0) return [[name, value]];
  const isWords = (field: unknown): field is string[] =>
    Array.isArray(field) && field.length > 0 && field.every((word) => typeof word === "string");
  return fields.map(([key, field]) => [
    `${name}_${key}`,
    typeof field === "string" ? field : isWords(field) ? field.join(", ") : JSON.stringify(field),
  ]);
}

function fieldsOf(json: string): [string, unknown][] {
  try {
    const parsed: unknown = JSON.parse(json);
    return parsed && typeof parsed === "object" && !Array.isArray(parsed)
      ? Object.entries(parsed)
      : [];
  } catch {
    return [];
  }
}
