#!/usr/bin/env node
require("../dist/dispatch/start.cjs");
