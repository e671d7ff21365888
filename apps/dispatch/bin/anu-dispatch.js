#!/usr/bin/env node
import "../dist/anu-dispatch.js";
