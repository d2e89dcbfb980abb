import { Info } from "lucide-react";
import { BotAvatar } from "../avatar/BotAvatar";
import { SkillFiles } from "../connections/SkillFiles";
import { Exact } from "../design/Exact";
import { useWords } from "../i18n/useWords";
import type { TemplatePreview } from "../protocol";
import { Exhibit } from "../requests/Exhibit";
import { RoutineFacts } from "../routines/RoutineFacts";
import { wordWhen } from "../routines/words";

/** All that a template holds, with no character hidden. */
export function TemplateContents({ preview }: { preview: TemplatePreview }) {
  const t = useWords();
  const { name, description, instructions, avatar, skills, routines } = preview;
  return (
    <>
      <div className="template-bot">
        <BotAvatar avatar={avatar} size={44} />
        <Named name={name} about={description} />
      </div>
      <div className="note">
        <Info />
        <p>{t("template-help")}</p>
      </div>
      {instructions && (
        <section className="template-part words">
          <h3 className="template-heading">{t("instructions")}</h3>
          <Exhibit text={instructions} block />
        </section>
      )}
      {skills.length > 0 && <h3 className="template-heading">{t("skills")}</h3>}
      {skills.map((skill) => (
        <div key={skill.imported_as} className="template-part">
          <Named name={skill.name} becomes={skill.imported_as} about={skill.description} />
          <SkillFiles files={skill.files} />
        </div>
      ))}
      {routines.length > 0 && <h3 className="template-heading">{t("routines")}</h3>}
      {routines.map((routine) => (
        <div key={routine.imported_as} className="template-part">
          <Named
            name={routine.settings.name}
            becomes={routine.imported_as}
            about={wordWhen(t, routine)}
          />
          <RoutineFacts settings={routine.settings} foreign />
        </div>
      ))}
    </>
  );
}

function Named({ name, becomes = name, about }: { name: string; becomes?: string; about: string }) {
  const t = useWords();
  return (
    <div className="template-name">
      <strong>
        <Exact text={name} />
      </strong>
      {about && (
        <p className="hint">
          <Exact text={about} block />
        </p>
      )}
      {becomes !== name && <p className="hint">{t("imported-as", { name: becomes })}</p>}
    </div>
  );
}
