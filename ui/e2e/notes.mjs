// What the test MCP servers answer: one tool that reads and one that writes.

const inputSchema = { type: "object", properties: { title: { type: "string" } } };
const tools = [
  { name: "add_note", description: "Adds a <b>note</b> to the notebook.", inputSchema },
  {
    name: "find_note",
    description: "Finds a note by its title.",
    inputSchema,
    annotations: { readOnlyHint: true },
  },
];
const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "notes", version: "1" },
  }),
  "tools/list": () => ({ tools }),
  "tools/call": ({ arguments: { title } }) => ({
    content: [{ type: "text", text: `<i>${title}</i> is in ${process.env.NOTEBOOK}` }],
  }),
};

export function answerTo({ id, method, params }) {
  if (id === undefined) return null;
  const result = methods[method]?.(params);
  const answer = result ? { result } : { error: { code: -32601, message: "Unknown method" } };
  return { jsonrpc: "2.0", id, ...answer };
}
