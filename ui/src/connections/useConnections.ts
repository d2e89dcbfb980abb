import { call } from "../engine/client";
import type { EngineState } from "../engine/state";
import { useEngine } from "../engine/store";
import { useKept } from "../engine/useKept";

const load = () => Promise.all([call("list-servers", {}), call("list-skills", {})]);

function merge(state: EngineState, [servers, skills]: Awaited<ReturnType<typeof load>>) {
  return { ...state, servers, skills };
}

export function useConnections() {
  const servers = useEngine((state) => state.servers);
  const skills = useEngine((state) => state.skills);
  return { servers, skills, ...useKept(load, merge) };
}
