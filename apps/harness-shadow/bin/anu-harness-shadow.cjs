#!/usr/bin/env node
require("../dist/start.cjs").start("anu-harness-shadow");
