import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { SymbolName } from "@anu/impact-scanner";
import { cleanEnvironment } from "@anu/test-kit";
import { createMessageConnection } from "vscode-jsonrpc/node";

const DECLARES = "(?:export (?:const|function|class|interface|type)|(?:async )?def|class) ";

function positionOf(text: string, symbol: string): { line: number; character: number } {
  const lines = text.split("\n");
  const declaration = new RegExp(`^(${DECLARES}|(?=\\w+( =|:)))(?=${symbol}\\b)`);
  const line = lines.findIndex((each) => declaration.test(each));
  if (line < 0) throw new Error(`found no declaration of ${symbol}`);
  return { line, character: declaration.exec(lines[line] ?? "")?.[0].length ?? 0 };
}

/** Starts a language server, asks it which files refer to each symbol, and ends it. */
export async function askLanguageServer(
  [program = "", ...args]: string[],
  root: string,
  symbols: SymbolName[],
  settleMs = 0,
): Promise<string[][]> {
  const server = spawn(program, args, { cwd: root, env: cleanEnvironment() });
  const connection = createMessageConnection(server.stdout, server.stdin);
  connection.onRequest(() => null);
  connection.listen();
  try {
    const rootUri = pathToFileURL(root).href;
    const workspaceFolders = [{ uri: rootUri, name: "root" }];
    await connection.sendRequest("initialize", {
      processId: process.pid,
      rootUri,
      workspaceFolders,
      capabilities: {},
    });
    await connection.sendNotification("initialized", {});
    if (settleMs > 0) await setTimeout(settleMs);
    const opened = new Set<string>();
    const answers = symbols.map(async ({ file, symbol }) => {
      const text = readFileSync(join(root, file), "utf8");
      const uri = pathToFileURL(join(root, file)).href;
      const languageId = file.endsWith(".py") ? "python" : "typescript";
      const textDocument = { uri, languageId, version: 1, text };
      if (!opened.has(uri))
        void connection.sendNotification("textDocument/didOpen", { textDocument });
      opened.add(uri);
      const places = await connection.sendRequest<{ uri: string }[] | null>(
        "textDocument/references",
        {
          textDocument: { uri },
          position: positionOf(text, symbol),
          context: { includeDeclaration: false },
        },
      );
      const files = new Set(places?.map((place) => relative(root, fileURLToPath(place.uri))));
      return [...files].filter((each) => each !== file);
    });
    return await Promise.all(answers);
  } finally {
    connection.dispose();
    server.kill("SIGKILL");
  }
}
