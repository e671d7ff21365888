import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import type { Runtime } from "../runtime/layout.ts";
import type { Review } from "../runtime/reviews.ts";

/** Names that mark a specialist in any project, such as `shop-security-reviewer`. */
const SPECIALIST = /^(?!(?:main|baseline|single|plain)-).+-(?:reviewer|auditor|sentinel)$/;

function projectAgents({ root }: Runtime): string[] {
  const folder = join(root, ".claude/agents");
  const files = existsSync(folder)
    ? readdirSync(folder, { recursive: true, encoding: "utf8" })
    : [];
  return files.filter((file) => file.endsWith(".md")).map((file) => basename(file, ".md"));
}

function namesIn({ reviewer = "", findings }: Review): string[] {
  const text = [reviewer, ...findings.map(({ agent }) => agent)].join(" ").toLowerCase();
  return [...new Set(text.match(/[\w-]+/g))];
}

/** Reasons to doubt that the baseline was one plain review, made without sight of the harness's. */
export function fairnessWarnings(runtime: Runtime, harness: Review, baseline: Review): string[] {
  const warnings: string[] = [];
  if (harness.ranAt && baseline.ranAt && baseline.ranAt > harness.ranAt) {
    warnings.push(
      "the baseline ran after the harness and may have seen its findings, so the lift may be too low",
    );
  }
  const known = new Set([
    ...projectAgents(runtime).map((name) => name.toLowerCase()),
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
