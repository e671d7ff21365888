#!/usr/bin/env node
require("../dist/anu-hook.cjs");
