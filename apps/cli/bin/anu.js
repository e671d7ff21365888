#!/usr/bin/env node
import "../dist/anu.js";
