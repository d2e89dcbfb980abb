import { ChevronDown, ChevronRight } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";
import { useWords } from "../i18n/useWords";

interface Labelled {
  label: string;
  hint?: string;
}

interface Controlled<Value> {
  value: Value;
  onChange(value: Value): void;
}

type Options<Value> = readonly (readonly [value: Value, label: string])[];

/** Ties a label and a hint to whatever control the child function makes. */
export function Field({
  label,
  hint,
  children,
}: Labelled & { children(control: { id: string; "aria-describedby"?: string }): ReactNode }) {
  const id = useId();
  const hintId = hint && `${id}-hint`;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, "aria-describedby": hintId })}
      {hint && (
        <p id={hintId} className="hint">
          {hint}
        </p>
      )}
    </div>
  );
}

type InputProps = Controlled<string> & Omit<ComponentProps<"input">, "value" | "onChange">;

export function Input({ onChange, ...input }: InputProps) {
  return (
    <input
      className="input"
      autoComplete="off"
      autoCapitalize="off"
      autoCorrect="off"
      spellCheck={false}
      onChange={(event) => onChange(event.target.value)}
      {...input}
    />
  );
}

export function TextField({ label, hint, ...input }: Labelled & InputProps) {
  return (
    <Field label={label} hint={hint}>
      {(control) => <Input {...control} {...input} />}
    </Field>
  );
}

type AreaProps = Controlled<string> & Omit<ComponentProps<"textarea">, "value" | "onChange">;

/** `code` is for a command, which no keyboard may correct. */
export function TextArea({
  label,
  hint,
  code,
  onChange,
  ...area
}: Labelled & AreaProps & { code?: boolean }) {
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <textarea
          {...control}
          className={code ? "input area code-area" : "input area"}
          rows={code ? 2 : 3}
          {...(code && { autoCapitalize: "off", autoCorrect: "off", spellCheck: false })}
          onChange={(event) => onChange(event.target.value)}
          {...area}
        />
      )}
    </Field>
  );
}

const WHOLE = /^\d+$/;
const DECIMAL = /^(\d+\.?\d*|\.\d+)(e-\d+)?$/;

interface Numeric {
  decimal?: boolean;
  /** The engine knows each setting's real range. This only keeps the number within its type. */
  max?: number;
}

/** Plain text, since Chromium's number input drops keys as they are typed: 1,5 becomes 15. */
export function NumberField({
  decimal,
  max = 2 ** 32 - 1,
  ...field
}: Labelled & InputProps & Numeric) {
  const t = useWords();
  const typed = field.value.trim();
  const valid = typed ? (decimal ? DECIMAL : WHOLE).test(typed) : !field.required;
  const wanted = decimal ? t("enter-number") : t("enter-whole-number");
  const tooLarge = Number(typed) > max ? t("number-too-large", { max }) : "";
  return (
    <TextField
      ref={(input) => input?.setCustomValidity(valid ? tooLarge : wanted)}
      inputMode={decimal ? "decimal" : "numeric"}
      {...field}
    />
  );
}

type Choice<Value> = Controlled<Value> & { options: Options<Value> };
type Plain = string | number | null;

export function Select<Value extends Plain>({
  options,
  value,
  onChange,
  ...control
}: Choice<Value> & { id: string }) {
  return (
    <div className="select">
      <select
        {...control}
        className="input"
        value={String(value)}
        onChange={(event) => {
          const chosen = options[event.target.selectedIndex];
          if (chosen) onChange(chosen[0]);
        }}
      >
        {options.map(([option, text]) => (
          <option key={option} value={String(option)}>
            {text}
          </option>
        ))}
      </select>
      <ChevronDown />
    </div>
  );
}

export function SelectField<Value extends Plain>({
  label,
  hint,
  ...choice
}: Labelled & Choice<Value>) {
  return (
    <Field label={label} hint={hint}>
      {(control) => <Select {...control} {...choice} />}
    </Field>
  );
}

export function Segments<Value extends Plain>({
  label,
  options,
  value,
  onChange,
}: Labelled & Choice<Value>) {
  const name = useId();
  return (
    <div className="segmented" role="radiogroup" aria-label={label}>
      {options.map(([option, text]) => (
        <label key={option} className="choice">
          <input
            type="radio"
            name={name}
            checked={option === value}
            onChange={() => onChange(option)}
          />
          {text}
        </label>
      ))}
    </div>
  );
}

/** Segments, with their label beside them. */
export function Segmented<Value extends Plain>(props: Labelled & Choice<Value>) {
  return (
    <div className="setting">
      {props.label}
      <Segments {...props} />
    </div>
  );
}

export function Switch({
  label,
  hint,
  value,
  onChange,
  disabled,
}: Labelled & Controlled<boolean> & { disabled?: boolean }) {
  return (
    <label className="setting">
      <span>
        {label}
        {hint && <span className="hint">{hint}</span>}
      </span>
      <input
        type="checkbox"
        className="switch"
        checked={value}
        disabled={disabled}
        onChange={(event) => onChange(event.target.checked)}
      />
    </label>
  );
}

export function Fold({ label, children }: Labelled & { children: ReactNode }) {
  return (
    <details
      className="fold"
      // The browser cannot point at a wrong value that is folded away.
      onInvalid={(event) => event.currentTarget.setAttribute("open", "")}
    >
      <summary>
        <ChevronRight />
        {label}
      </summary>
      <div className="fields">{children}</div>
    </details>
  );
}
