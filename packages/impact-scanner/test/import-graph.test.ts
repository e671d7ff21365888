import { makeFolder } from "@anu/test-kit";
import { expect, test } from "vitest";
import { findImporters } from "../src/index.ts";

const root = makeFolder({
  "shop/__init__.py": "",
  "shop/rates.py": "from . import cart",
  "shop/cart.py": "from .rates import RATE",
  "shop/order.py": "def place():\n  from shop import cart",
  "shop/mail.py": "import shop.gone",
  "tests/test_order.py": "import shop.order as order",
  "tests/test_mail.py": 'patch("shop.mail.send")',
  "web/prices.json": "{}",
  "web/prices.ts": 'import prices from "./prices.json";',
  "web/prices.test.ts": 'await import("./prices");',
});

test.each([
  ["shop/rates.py", ["shop/cart.py", "shop/order.py", "shop/rates.py", "tests/test_order.py"]],
  ["shop/gone.py", ["shop/mail.py", "tests/test_mail.py"]],
  ["web/prices.json", ["web/prices.test.ts", "web/prices.ts"]],
  ["tests/test_mail.py", []],
])("finds what imports %s, directly or not", async (file, files) => {
  expect(await findImporters(root, [file])).toMatchObject({ files, incomplete: [] });
});

test("whatever imports a module runs its package's __init__.py", async () => {
  const { files } = await findImporters(root, ["shop/__init__.py"]);
  expect(files).toEqual(expect.arrayContaining(["tests/test_mail.py", "tests/test_order.py"]));
});

test("tells who imports each file directly", async () => {
  const { direct } = await findImporters(root, ["web/prices.json"]);
  expect(Object.fromEntries(direct)).toEqual({
    "web/prices.json": ["web/prices.ts"],
    "web/prices.ts": ["web/prices.test.ts"],
    "web/prices.test.ts": [],
  });
});
