import { makeFolder } from "@anu/test-kit";
import { expect, test } from "vitest";
import { findFolders } from "../src/detection/folders.ts";
import { findScriptCalls } from "../src/javascript/scripts.ts";

test.each([
  [{ test: "jest -w 2 --watchAll false --coverage true unit" }, [["unit"]]],
  [{ test: "jest a && jest b && jest b --coverage" }, [["a"], ["b"]]],
  [{ test: "npm run a && yarn b", a: "jest a", b: "jest b && npm test" }, [["a"], ["b"]]],
  [{ test: "npm run a --workspaces", a: "jest a" }, []],
  [{ test: "turbo test", "test:unit": "jest a", "test:ci": "jest b" }, [["a"]]],
])("the scripts %j start jest with %j", async (scripts, expected) => {
  const [folder] = await findFolders(
    {
      root: makeFolder({ "package.json": JSON.stringify({ scripts }) }),
    },
    [],
  );
  expect(findScriptCalls(folder, "jest").map(({ args }) => args)).toEqual(expected);
});
