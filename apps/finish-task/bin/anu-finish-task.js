#!/usr/bin/env node
import "../dist/anu-finish-task.js";
