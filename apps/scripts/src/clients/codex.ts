import { type Client, sendEvents, type Turn, USAGE } from "./client.ts";

function itemOf(turn: Turn, call_id: string): object {
  if ("text" in turn) {
    const content = [{ type: "output_text", text: turn.text }];
    return { type: "message", role: "assistant", content };
  }
  const { tool: name, input } = turn;
  return typeof input === "string"
    ? { type: "custom_tool_call", call_id, name, input }
    : { type: "function_call", call_id, name, arguments: JSON.stringify(input) };
}

/** Codex, against the Responses API. */
export const codex: Client = {
  pinned: "@openai/codex@0.177.4",
  // A login shell would reset the PATH, and lose the stand-in programs on it.
  // A script cannot come back for the output of a slow command, so it waits as long as it may.
  shell: (cmd) => ({ tool: "exec_command", input: { cmd, login: false, yield_time_ms: 30_000 } }),
  connect: (url) => ({
    env: { MOCK_API_KEY: "dummy" },
    files: {
      ".codex/config.toml": `model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false
features.apps = false

[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
env_key = "MOCK_API_KEY"
`,
    },
  }),
  isTurn: ({ url }) => url === "/v1/responses",
  reply(turn, id, response) {
    const usage = {
      input_tokens: USAGE.input,
      output_tokens: USAGE.output,
      total_tokens: USAGE.input + USAGE.output,
    };
    sendEvents(response, [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item: itemOf(turn, `call_${id}`) },
      { type: "response.completed", response: { id, usage } },
    ]);
  },
};
