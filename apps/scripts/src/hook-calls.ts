/** What Claude Code sends the hook before it runs a shell command. */
export function bashPayload(command: string, cwd: string, background = false): string {
  return JSON.stringify({
    session_id: "3f2a9c1e",
    cwd,
    hook_event_name: "PreToolUse",
    permission_mode: "default",
    tool_name: "Bash",
    tool_input: { command, run_in_background: background },
  });
}
