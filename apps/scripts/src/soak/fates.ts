/** What a fate can do to one task. */
export interface Actor {
  /** Has the agent run a line of shell, and then exit. */
  tell(script: string): Promise<void>;
  signal(whom: "agent" | "supervisor", signal: NodeJS.Signals): void;
  anu(...args: string[]): Promise<void>;
  id: string;
}

/** What happens to an agent partway through the soak. */
export interface Fate {
  name: string;
  /** Whether it must raise an alarm. */
  dies: boolean;
  /** Its status in the end, where that is not `running`. */
  status?: string;
  /** The agent is registered without a pid, so only its heartbeat shows it. */
  byHeartbeat?: true;
  act(actor: Actor): unknown;
}

const MEMORY = '"$ANU_WORKSPACE/memory"';
const DELIVER = `echo work > work.txt && git add work.txt && git commit -qm Work && mkdir -p ${MEMORY}/reports && echo 'Wrote work.txt.' > ${MEMORY}/reports/$ANU_TASK_ID.md`;

/** Every fate; the soak deals them out in turn. */
export const FATES: Fate[] = [
  { name: "works quietly", dies: false, act: () => {} },
  {
    name: "finishes",
    status: "completed",
    dies: false,
    act: ({ tell }) => tell(`${DELIVER} && anu finish $ANU_TASK_ID`),
  },
  { name: "delivers without finishing", dies: false, act: ({ tell }) => tell(DELIVER) },
  {
    name: "escalates",
    dies: false,
    act: ({ tell }) => tell("anu task escalate --reason 'No access.'"),
  },
  {
    name: "is superseded, then killed",
    status: "escalated",
    dies: false,
    act: async ({ anu, id, signal }) => {
      await anu("task", "supersede", id, "--by", `${id}+1`);
      signal("agent", "SIGKILL");
    },
  },
  {
    name: "leaves a progress marker",
    dies: false,
    act: ({ tell }) => tell(`: > ${MEMORY}/events/$ANU_TASK_ID.external-running`),
  },
  {
    name: "loses its supervisor and works on",
    dies: false,
    act: ({ signal }) => signal("supervisor", "SIGKILL"),
  },
  { name: "keeps its heartbeat", dies: false, byHeartbeat: true, act: () => {} },
  { name: "is killed", dies: true, act: ({ signal }) => signal("agent", "SIGKILL") },
  { name: "exits without a word", dies: true, act: ({ tell }) => tell("exit 0") },
  {
    name: "becomes a zombie",
    dies: true,
    act: ({ signal }) => {
      signal("supervisor", "SIGSTOP");
      signal("agent", "SIGKILL");
    },
  },
  {
    name: "loses its supervisor, then is killed",
    dies: true,
    act: ({ signal }) => {
      signal("supervisor", "SIGKILL");
      signal("agent", "SIGKILL");
    },
  },
  {
    name: "loses its heartbeat",
    dies: true,
    byHeartbeat: true,
    act: ({ signal }) => signal("agent", "SIGKILL"),
  },
];
