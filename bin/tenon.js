#!/usr/bin/env node
import '../bundle/node_modules/@tenon/cli/dist/main.js';
