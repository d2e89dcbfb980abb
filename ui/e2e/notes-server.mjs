// An MCP server over stdio.
import { createInterface } from "node:readline";
import { answerTo } from "./notes.mjs";

for await (const line of createInterface(process.stdin)) {
  const answer = answerTo(JSON.parse(line));
  if (answer) console.log(JSON.stringify(answer));
}
