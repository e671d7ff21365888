#!/usr/bin/env node
import "../dist/anu-harness-shadow.js";
