#!/usr/bin/env node
require("../dist/hook/start.cjs");
