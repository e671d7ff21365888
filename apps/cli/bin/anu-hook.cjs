#!/usr/bin/env node
require(`${__dirname}/../dist/hook/anu-hook.cjs`);
