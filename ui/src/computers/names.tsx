import { Box, Laptop, Server } from "lucide-react";
import type { Words } from "../i18n/catalogue";

export function wordComputer(t: Words, computer: string): string {
  return computer === "bot" || computer === "host" ? t(`computer-${computer}`) : computer;
}

export function ComputerIcon({ computer }: { computer: string }) {
  if (computer === "bot") return <Box />;
  return computer === "host" ? <Laptop /> : <Server />;
}
