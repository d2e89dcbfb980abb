import { type ReactNode, useId } from "react";

interface Props {
  title: string;
  hint?: string;
  /** A button beside the title. */
  action?: ReactNode;
  children: ReactNode;
}

export function Section({ title, hint, action, children }: Props) {
  const id = useId();
  return (
    <section className="section" aria-labelledby={id}>
      <div className="setting">
        <div>
          <h3 id={id}>{title}</h3>
          {hint && <p className="hint">{hint}</p>}
        </div>
        {action}
      </div>
      {children}
    </section>
  );
}
