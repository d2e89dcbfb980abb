import { common, createLowlight } from "lowlight";
import type { Coloured, Order } from "./highlight";

const lowlight = createLowlight(common);

type Tree = ReturnType<typeof lowlight.highlight>["children"];

/** The runs of a tree, each with the class of the innermost element around it. */
function runsOf(tree: Tree, kind = ""): Coloured {
  return tree.flatMap((node): Coloured => {
    if (node.type === "text") return [[node.value, kind]];
    if (node.type !== "element") return [];
    const { className } = node.properties;
    return runsOf(node.children, Array.isArray(className) ? String(className[0]) : kind);
  });
}

addEventListener("message", ({ data: { code, language } }: MessageEvent<Order>) => {
  const known = lowlight.registered(language);
  postMessage(known ? runsOf(lowlight.highlight(language, code).children) : null);
});
