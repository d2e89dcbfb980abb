import { BookMarked, ChevronRight, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { FailureNote } from "../design/FailureNote";
import { call } from "../engine/client";
import { useEngine } from "../engine/store";
import { useAction } from "../engine/useAction";
import { wordFailure } from "../i18n/catalogue";
import { useFormats, useWords } from "../i18n/useWords";
import type { BotId, Server, ServerId, Skill } from "../protocol";
import { Section } from "../settings/Section";
import { AddServer } from "./AddServer";
import { AddSkills } from "./AddSkills";
import { ServerDialog } from "./ServerDialog";
import { ServerIcon } from "./ServerIcon";
import { ServerTag } from "./ServerTag";
import { SkillDialog } from "./SkillDialog";
import { useConnections } from "./useConnections";
import "./connections.css";

/** Given a bot, each row has that bot's switch, and whatever is added starts out on for it. */
export function ConnectionSettings({ bot }: { bot?: BotId }) {
  const { servers, skills, loaded, failure } = useConnections();
  return (
    <div className="dialog-body sections">
      <FailureNote failure={failure} />
      {loaded && <Servers servers={servers} bot={bot} />}
      {loaded && <Skills skills={skills} bot={bot} />}
    </div>
  );
}

function Servers({ servers, bot }: { servers: Server[]; bot?: BotId }) {
  const t = useWords();
  const [open, setOpen] = useState<ServerId | "new" | null>(null);
  const shown = servers.find(({ id }) => id === open);
  const close = () => setOpen(null);
  return (
    <Section
      title={t("servers")}
      hint={t("servers-hint")}
      action={<AddButton label={t("add-server")} onClick={() => setOpen("new")} />}
    >
      <List empty={t("no-servers")}>
        {servers.map((server) => (
          <Row
            key={server.id}
            {...server}
            icon={<ServerIcon transport={server.transport} />}
            tag={<ServerTag server={server} />}
            about={
              server.state.type === "failed" ? wordFailure(t, server.state.problem) : server.summary
            }
            bot={bot}
            onOpen={() => setOpen(server.id)}
            onSwitch={(bot, on) => call("switch-server", { server: server.id, bot, on })}
          />
        ))}
      </List>
      {open === "new" && <AddServer bot={bot} onClose={close} />}
      {shown && <ServerDialog server={shown} onClose={close} />}
    </Section>
  );
}

function Skills({ skills, bot }: { skills: Skill[]; bot?: BotId }) {
  const t = useWords();
  const [adding, setAdding] = useState(false);
  const [open, setOpen] = useState<string | null>(null);
  const shown = skills.find(({ name }) => name === open);
  return (
    <Section
      title={t("skills")}
      hint={t("skills-hint")}
      action={<AddButton label={t("add-skills")} onClick={() => setAdding(true)} />}
    >
      <List empty={t("no-skills")}>
        {skills.map((skill) => (
          <Row
            key={skill.name}
            {...skill}
            icon={<BookMarked />}
            about={skill.description}
            bot={bot}
            onOpen={() => setOpen(skill.name)}
            onSwitch={(bot, on) => call("switch-skill", { name: skill.name, bot, on })}
          />
        ))}
      </List>
      {adding && <AddSkills bot={bot} onClose={() => setAdding(false)} />}
      {shown && <SkillDialog skill={shown} onClose={() => setOpen(null)} />}
    </Section>
  );
}

function AddButton({ label, onClick }: { label: string; onClick(): void }) {
  return (
    <button type="button" className="button" aria-haspopup="dialog" onClick={onClick}>
      <Plus />
      {label}
    </button>
  );
}

function List({ empty, children }: { empty: string; children: ReactNode[] }) {
  if (children.length === 0) return <p className="setting-group nothing">{empty}</p>;
  return <ul className="setting-group connections">{children}</ul>;
}

interface RowProps {
  name: string;
  icon: ReactNode;
  tag?: ReactNode;
  about: string;
  /** Those that have it switched on. */
  bots: BotId[];
  bot?: BotId;
  onOpen(): void;
  onSwitch(bot: BotId, on: boolean): Promise<unknown>;
}

function Row({ name, icon, tag, about, bots, bot, onOpen, onSwitch }: RowProps) {
  const t = useWords();
  const { run, failure } = useAction();
  return (
    <li>
      <div className="connection">
        <button type="button" aria-haspopup="dialog" onClick={onOpen}>
          <span className="file-icon">{icon}</span>
          <span className="connection-text">
            <span className="connection-name">
              <strong className="ellipsis">{name}</strong>
              {tag}
            </span>
            <span className="hint ellipsis">{about}</span>
          </span>
          {bot === undefined && <Users bots={bots} />}
          {bot === undefined && <ChevronRight />}
        </button>
        {bot !== undefined && (
          <input
            type="checkbox"
            className="switch"
            aria-label={t("use-connection", { name })}
            checked={bots.includes(bot)}
            onChange={({ target }) => run(() => onSwitch(bot, target.checked))}
          />
        )}
      </div>
      <FailureNote failure={failure} />
    </li>
  );
}

function Users({ bots }: { bots: BotId[] }) {
  const t = useWords();
  const formats = useFormats();
  const names = useEngine((state) => state.bots)
    .filter(({ id }) => bots.includes(id))
    .map(({ settings }) => settings.name);
  const words = names.length > 2 ? t("bot-count", { count: names.length }) : formats.list(names);
  return <span className="hint ellipsis users">{words || t("profile-unused")}</span>;
}
