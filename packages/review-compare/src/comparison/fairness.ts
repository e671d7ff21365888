import { basename } from "node:path";
import type { Runtime } from "../runtime/layout.ts";
import type { Review } from "../runtime/reviews.ts";

/** Names that mark a specialist in any project, such as `shop-security-reviewer`. */
const SPECIALIST = /^(?!(?:main|baseline|single|plain)-).+-(?:reviewer|auditor|sentinel)$/;

async function projectAgents({ root }: Runtime): Promise<string[]> {
  // Loaded here, since the scorecard and the status page walk no folder.
  const { globby } = await import("globby");
  const files = await globby(".claude/agents/**/*.md", { cwd: root });
  return files.map((file) => basename(file, ".md"));
}

function namesIn({ reviewer = "", findings }: Review): string[] {
  const text = [reviewer, ...findings.map(({ agent }) => agent)].join(" ").toLowerCase();
  return [...new Set(text.match(/[\w-]+/g))];
}

/** Reasons to doubt that the baseline was one plain review, made without sight of the harness's. */
export async function fairnessWarnings(
  runtime: Runtime,
  harness: Review,
  baseline: Review,
): Promise<string[]> {
  const warnings: string[] = [];
  if (harness.ranAt && baseline.ranAt && baseline.ranAt > harness.ranAt) {
    warnings.push(
      "the baseline ran after the harness and may have seen its findings, so the lift may be too low",
    );
  }
  const defined = await projectAgents(runtime);
  const known = new Set([
    ...defined.map((name) => name.toLowerCase()),
    // An Agent column may hold plain words too, such as "main".
    ...harness.findings
      .map(({ agent }) => agent.toLowerCase())
      .filter((name) => name.includes("-")),
  ]);
  const agents = namesIn(baseline).filter((name) => known.has(name) || SPECIALIST.test(name));
  if (agents.length > 0) {
    const names = agents.slice(0, 3).join(", ");
    warnings.push(`the baseline names project agents (${names}), so it was no plain review`);
  }
  return warnings;
}
