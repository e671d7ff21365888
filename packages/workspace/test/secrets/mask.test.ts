import { generateKeyPairSync } from "node:crypto";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { maskedJson, maskSecrets, streamMasker, tailOf } from "../../src/index.ts";
import { FORMS } from "../../src/secrets/named.ts";
import { SHAPES } from "../../src/secrets/shapes.ts";
import { TOKEN_PREFIXES } from "../../src/secrets/tokens.ts";

// It looks like a hash, so only its place can give it away.
const SECRET = "9f3a61c07be2d5487a1cf06e";
const forms = readFileSync(new URL("forms.txt", import.meta.url), "utf8")
  .trim()
  .split("\n");
const examples = [...FORMS, ...SHAPES].flatMap((row) => row.examples);
const tokens = TOKEN_PREFIXES.map((prefix) => `got ${prefix}{S}`);

afterEach(() => vi.unstubAllEnvs());

test.each([...forms, ...examples, ...tokens])("hides the secret in %s", (form) => {
  const text = form.replaceAll("{S}", SECRET);
  const masked = maskSecrets(text);
  expect(masked).not.toContain(SECRET.slice(-8));
  expect(maskSecrets(masked)).toBe(masked);
  const inJson = maskSecrets(JSON.stringify({ text: `first\n${text}\nlast` }));
  expect(JSON.parse(inJson).text).not.toContain(SECRET.slice(-8));
});

test.each([
  ["echo ghs_EXAMPLEexample0000", "echo ghs_***"],
  ["DB_PASSWORD='two words' npm start", "DB_PASSWORD='***' npm start"],
  ["TOKEN=abc; make", "TOKEN=***; make"],
  ["password: swordfish", "password: ***"],
  ["curl -H 'Authorization: Bearer abc.def' x", "curl -H 'Authorization: Bearer ***' x"],
  ["curl -u me:hunter2 x", "curl -u me:*** x"],
  ["git clone https://me:hunter2@example.com/r", "git clone https://me:***@example.com/r"],
  ["cokacdir --key aaaaaaaaaaaaaaaa --once", "cokacdir --key *** --once"],
  ["mysql -h db -phunter2 shop", "mysql -h db -p*** shop"],
  ['{"api_key": "abc"}', '{"api_key": "***"}'],
  ["{ password: \u001B[32m'abc'\u001B[39m }", "{ password: \u001B[32m'***'\u001B[39m }"],
  ['os.environ["STRIPE_KEY"] = "zq12strp9911"', 'os.environ["STRIPE_KEY"] = "***"'],
  ["got Zk81QwpX3vB7nRt5LmC2yHd9", "got ***"],
])("masks %s", (text, masked) => {
  expect(maskSecrets(text)).toBe(masked);
});

test.each([
  'export GH_TOKEN="$CI_TOKEN"',
  "token: ${{ secrets.NPM_TOKEN }}",
  "git push -u origin task-12345678",
  "cokacdir --key-file keys/anu",
  "docker run -u 1000:1000 -p 8080:80 app",
  "commit 3f786850e387550fdab836ed7e6dc881de23001b",
  "session 123e4567-e89b-12d3-a456-426614174000",
  "/var/folders/Zk81QwpX3vB7nRt5LmC2yHd9/T/a.ts",
  "http://localhost:3000/@vite/client",
  "/usr/share/perl/5.36.0/I18N/LangTags/List.pm",
  "curl -F key=@$HOME/a.pem h",
  "const pass = times.p99_ms <= limit;",
  "TestParseRFC3339WithUTF8BOM2 convertUTF16LEToUTF8Buffer",
  'os.environ["API_KEY"] = saved_key',
  "const token = getToken()",
  "const password = req.body.password;",
  "connect(user=user, password=password)",
  "password: string",
  "password?: string;",
  'key: "name"',
  "max_tokens: 4096",
  "TOKEN_FILE=/run/token PWD=/home/me",
  'input("Password: ") + read("x")',
  "interface X25519KeyPairKeyObjectOptions",
  "--- PASS: TestVersion7Monotonicity (0.01s)",
  "PASS src/oauth2.test.ts",
  "SyntaxError: Unexpected token '}'",
  "error: invalid password: too short",
  "npm_config_cache and hf_hub_download",
  '"integrity": "sha512-Zk81QwpX3vB7nRt5LmC2yHd9+Zk81QwpX3vB7nRt5LmC2yHd9=="',
])("leaves %s readable", (text) => {
  expect(maskSecrets(text)).toBe(text);
});

describe("known values", () => {
  test("a value that the caller names is hidden wherever it stands", () => {
    expect(maskSecrets("hint: abc123", ["abc123", ""])).toBe("hint: ***");
  });

  test.each([
    ["MY_API_KEY", "plain-made-up", "plain-made-up"],
    ["STRIPE_KEY", "made-up-77", "made-up-77"],
    ["DB_PASS", 'a"b c/d-e', String.raw`a\"b c/d-e`],
    ["DB_PASS", "a@b c/d-e", "a%40b%20c%2Fd-e"],
    ["DATABASE_URL", "postgres://app:made-up-77@db/app", "made-up-77"],
  ])("%s=%s is hidden as %s", (name, value, printed) => {
    vi.stubEnv(name, value);
    expect(maskSecrets(`got ${printed}.`)).toBe("got ***.");
  });

  test.each([
    ["USE_TOKEN", "true"],
    ["SSH_KEY", "/home/me/.ssh/id_ed25519"],
    ["DB_PASSWORD", "postgres"],
    ["DB_PASSWORD", "margaretha"],
    ["SORT_KEY", "created_at"],
    ["GIT_AUTHOR_NAME", "margaretha2"],
    ["MAX_TOKENS", "1000000"],
  ])("%s=%s blanks out nothing", (name, value) => {
    vi.stubEnv("USER", "margaretha");
    vi.stubEnv(name, value);
    expect(maskSecrets(`got ${value}`)).toBe(`got ${value}`);
  });

  test("a record keeps the fields that programs read back", () => {
    vi.stubEnv("MY_SECRET", "made-up-77");
    const kept = { task_id: "made-up-77", cwd: "/a/made-up-77", owner_key: SECRET };
    const record = { ...kept, notes: [{ text: "got made-up-77", password: "abc" }] };
    const notes = [{ text: "got ***", password: "***" }];
    expect(JSON.parse(maskedJson(record))).toEqual({ ...kept, notes });
  });
});

describe("a private key", () => {
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const plain = privateKey.export({ type: "pkcs8", format: "pem" });
  const locked = privateKey.export({
    type: "sec1",
    format: "pem",
    cipher: "aes-128-cbc",
    passphrase: "x",
  });
  const eachLine = (change) => (pem) => pem.replace(/^.+$/gm, change);

  function expectHidden(pem, output) {
    const body = pem.split("\n").filter((line) => /^[\w+/=]+$/.test(line));
    expect(body.filter((line) => output.includes(line.slice(-8)))).toEqual([]);
  }

  test.each([
    ["as it is", (pem) => pem],
    ["with CRLF", (pem) => pem.replaceAll("\n", "\r\n")],
    ["behind a prefix", eachLine((line) => `web-1 | ${line}`)],
    ["in a JSON log", eachLine((line) => JSON.stringify({ log: `${line}\n`, level: 1 }))],
    ["in a JSON string", (pem) => JSON.stringify(pem)],
    ["on one line", (pem) => pem.replaceAll("\n", " ")],
    ["with no end", (pem) => pem.replace(/-----END.*/, "")],
  ])("is hidden %s, whole or line by line", (_, print) => {
    for (const pem of [plain, locked]) {
      const text = `${print(pem)}\nall done\n`;
      const inPieces = text
        .split(/(?<=\n)/)
        .map(streamMasker())
        .join("");
      for (const output of [maskSecrets(text), inPieces]) {
        expectHidden(pem, output);
        expect(output).toContain("all done");
      }
    }
  });

  test("is hidden when its start is cut off", () => {
    expectHidden(plain, tailOf(plain, { lines: 2 }));
    expectHidden(plain, maskSecrets(plain.split("\n").slice(-4).join("\n")));
  });

  test("that is only mentioned hides nothing", () => {
    const text =
      'if (line === "-----BEGIN PRIVATE KEY-----") {\n  return readPrivateKeyFromFile\n}\n';
    expect(maskSecrets(text)).toBe(text);
  });
});

test("a tail is plain text, and no cut leaves a part of a secret", () => {
  expect(tailOf("a\n\u001B[31mb\u001B[0m\r\nc\u0007d\n\n", { lines: 2 })).toBe("b\nc d");
  const limit = fc.integer({ min: 1, max: 60 });
  const hidesIt = (characters, width) =>
    !/\d/.test(tailOf(`one\npassword=${SECRET} two`, { characters, width }));
  fc.assert(fc.property(limit, limit, hidesIt), { seed: 1 });
});

test.each(["a", " ", "\\", "key=", "://a:", "curl ", "BEGIN PRIVATE KEY"])(
  "a long line of %j takes no undue time",
  (unit) => {
    const before = process.cpuUsage();
    maskSecrets(`password${unit.repeat(300_000 / unit.length)}`);
    expect(process.cpuUsage(before).user).toBeLessThan(3_000_000);
  },
);

test.each([
  ["assert 'zq40f3a9c1d2...b02f4e5d6c7b8' == 'x'", "assert '***...***' == 'x'"],
  ["expected 'zq40f3a9c1d27be84a65…' to be 'x'", "expected '***…' to be 'x'"],
  ["loading...finished", "loading...finished"],
])("hides what a runner leaves of a known secret in %s", (text, masked) => {
  vi.stubEnv("MY_API_KEY", "zq40f3a9c1d27be84a6590cc13de77ab02f4e5d6c7b8");
  expect(maskSecrets(text)).toBe(masked);
});
