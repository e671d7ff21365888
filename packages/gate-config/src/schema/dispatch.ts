import * as z from "zod";
import { seconds, section } from "./section.ts";

const COMMON_WORDS =
  "data result config props state error value item items list name path type id key index event options test utils";

/** The `dispatch` section. */
export const dispatch = section({
  common_words: z
    .array(z.string())
    .default(COMMON_WORDS.split(" "))
    .describe("Words in backticks that are too common to search for."),
  max_tokens: z.int().positive().default(10).describe("How many code tokens are searched for."),
  max_files: z.int().positive().default(20).describe("How many affected files may be added."),
  worktrees: z
    .string()
    .min(1)
    .optional()
    .describe(
      "The folder for worktrees, from the main checkout. Unset: `../<checkout>.worktrees`.",
    ),
  setup: z
    .string()
    .min(1)
    .optional()
    .describe("A shell command that prepares a task's worktree. Unset: install from the lockfile."),
  setup_timeout: seconds(900, "How long the setup command may take."),
});
