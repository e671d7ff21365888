/** What a tool call does. Paths are as the agent gave them, so they may be relative to `cwd`. */
export type Action =
  | { kind: "shell"; command: string; background: boolean }
  | { kind: "read" | "write"; paths: string[] }
  | { kind: "other" };

/** One tool call, in the same shape for every agent. */
export type ToolCall = { tool: string; cwd: string; sessionId?: string } & Action;

/** Why the agent called the hook: it is about to use a tool, or to end its turn. */
export type HookEvent =
  | { kind: "tool"; call: ToolCall }
  | {
      kind: "stop";
      cwd: string;
      sessionId?: string;
      alreadyReminded: boolean;
      waitsOnBackground: boolean;
    };

/** What the hook tells the agent. `warn` lets the call run; `remind` answers a stop. */
export interface Decision {
  kind: "refuse" | "ask" | "warn" | "remind";
  reason: string;
}

/** The hook's answer. There is no "allow", which would skip the agent's own permission prompt. */
export interface Answer {
  decision?: Decision;
  /** A message for the user rather than the model. */
  notice?: string;
}

/** A made-up tool call for the hook to judge. Nothing runs it. */
export interface SampleCall {
  cwd: string;
  /** A shell command; without one, the call is of a tool that no rule looks at. */
  command?: string;
  background?: boolean;
  sessionId?: string;
}

/** How one agent talks to a hook. */
export interface Protocol {
  /** Whether the agent can put a question to the operator. If not, `ask` is a refusal. */
  canAsk(env: NodeJS.ProcessEnv): boolean;
  /** Reads a parsed payload. Gives `undefined` for one that is no event of ours. */
  readEvent(payload: unknown): HookEvent | undefined;
  /** The payload that the agent would send before a call, for trying the hook out. */
  samplePayload(call: SampleCall): unknown;
  /** The text for stdout, which is empty when there is nothing to say. */
  answer(answer: Answer): string;
}
