#!/usr/bin/env node
// pnpm links a package's commands at install time, before dist/ exists, so the link points here.
import '../../../dist/reef.js';
