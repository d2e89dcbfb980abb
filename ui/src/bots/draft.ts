import { defaultAvatar, nthAvatar } from "../avatar/drawings";
import { numberOrNull } from "../design/numberOrNull";
import type { EngineState } from "../engine/state";
import type { Bot, BotSettings, ProviderId } from "../protocol";

/** A bot as it is being typed, so its numbers are still text. */
export type BotDraft = ReturnType<typeof draftOf>;

export interface DraftProps {
  draft: BotDraft;
  change(changes: Partial<BotDraft>): void;
}

export function draftOf({ settings, primary }: Pick<Bot, "settings" | "primary">) {
  const typed = (number: number | null | undefined) => String(number ?? "");
  const { name, provider, model, description, instructions, effort, fallback, pinned } = settings;
  return {
    name,
    provider,
    model,
    description,
    instructions,
    effort,
    fallback,
    pinned,
    primary,
    avatar: settings.avatar ?? defaultAvatar,
    computerTools: settings.computer_tools,
    defaultComputer: settings.default_computer,
    network: settings.network,
    contextTokens: typed(settings.context_tokens),
    stepLimit: typed(settings.step_limit),
    dailyTokens: typed(settings.daily_tokens),
    dailyDollars: typed(settings.daily_dollars),
    inputPrice: typed(settings.price?.input),
    cachedPrice: typed(settings.price?.cached),
    outputPrice: typed(settings.price?.output),
  };
}

export function settingsOf(draft: BotDraft): BotSettings {
  const { provider, description, instructions, avatar, effort, fallback, pinned } = draft;
  const input = numberOrNull(draft.inputPrice);
  const output = numberOrNull(draft.outputPrice);
  const cached = numberOrNull(draft.cachedPrice);
  return {
    name: draft.name.trim(),
    model: draft.model.trim(),
    provider,
    description,
    instructions,
    avatar,
    effort,
    pinned,
    computer_tools: draft.computerTools,
    default_computer: draft.defaultComputer,
    network: draft.network,
    fallback: fallback && { ...fallback, model: fallback.model.trim() },
    context_tokens: numberOrNull(draft.contextTokens),
    step_limit: numberOrNull(draft.stepLimit),
    daily_tokens: numberOrNull(draft.dailyTokens),
    daily_dollars: numberOrNull(draft.dailyDollars),
    price: input === null || output === null ? null : { input, output, cached: cached ?? input },
  };
}

export function newDraft(state: EngineState, provider: ProviderId): BotDraft {
  return draftOf({
    primary: state.bots.length === 0,
    settings: {
      name: "",
      provider,
      model: startingModel(state, provider),
      description: "",
      instructions: "",
      avatar: nthAvatar(state.bots.length),
      effort: null,
      context_tokens: null,
      step_limit: null,
      fallback: null,
      daily_tokens: null,
      daily_dollars: null,
      price: null,
      pinned: false,
      computer_tools: true,
      default_computer: null,
      network: true,
    },
  });
}

export function startingModel({ providers, presets }: EngineState, provider: ProviderId): string {
  const kind = providers.find(({ id }) => id === provider)?.kind;
  return presets.find((preset) => preset.kind === kind)?.model ?? "";
}
