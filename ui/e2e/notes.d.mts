export function answerTo(message: unknown): object | null;
