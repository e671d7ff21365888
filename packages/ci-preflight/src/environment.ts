import { WITHOUT_GIT_VARIABLES } from "@anu/git-changes";

/** What a project's own commands run with. Under `CI`, runners neither watch nor write snapshots. */
export const CHECK_ENVIRONMENT: NodeJS.ProcessEnv = {
  ...WITHOUT_GIT_VARIABLES,
  ANU_ORCHESTRATOR_KEY: undefined,
  CI: "true",
};
