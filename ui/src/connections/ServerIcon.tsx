import { Globe, SquareTerminal } from "lucide-react";
import type { Transport } from "../protocol";

export function ServerIcon({ transport }: { transport: Transport }) {
  return transport === "stdio" ? <SquareTerminal /> : <Globe />;
}
